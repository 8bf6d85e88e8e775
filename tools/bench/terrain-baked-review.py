#!/usr/bin/python3
"""Measures far terrain against its targets, version 1 and Luanti's own client.

Every run has a disposable world and a server on 127.0.0.1 at the default server step. A cold
client joins as soon as that server is up. GOANNA_SERVER chooses the server, and GOANNA_BINARIES
the folder of goanna and goanna-world. Compare figures only within one run of this script.
"""

import argparse
import dataclasses
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Iterator

from review import results
from review.bench import QUICK, Bench, Plan
from review.sections import REPEATED, SECTIONS
from rig.process import Failure
from rig.programs import BINARIES

FAULTS = (Failure, RuntimeError, OSError, subprocess.SubprocessError)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=list(SECTIONS),
                        metavar="SECTION", help="any of: " + ", ".join(SECTIONS))
    parser.add_argument("--out", type=Path, default=BINARIES / "terrain-review", metavar="DIR",
                        help="for figures.json, figures.md, frames.png and the screenshots")
    parser.add_argument("--bake", type=Path, metavar="WORLD",
                        help="copy this world's bake instead of generating one")
    parser.add_argument("--minutes", type=float, default=Plan.minutes,
                        help="start no repeat that would end later (default %(default)s)")
    parser.add_argument("--quick", action="store_true",
                        help="small frames and short runs, only to see that the script works")
    return parser.parse_args()


def write_results(bench: Bench, runs: results.Runs, failures: list[str]) -> str:
    machine = {**bench.versions, "cores": str(os.cpu_count())}
    notes = ["; ".join(f"{key}: {value}" for key, value in machine.items()), *failures]
    if bench.plan.frame_scale != 1:
        notes.append("A quick run: its sizes are not those of the titles and targets.")
    (bench.output / "figures.json").write_text(json.dumps({
        "machine": machine, "plan": dataclasses.asdict(bench.plan), "failures": failures,
        "figures": results.figures(runs), "runs": runs}, indent=1) + "\n")
    table = results.markdown(runs, notes)
    (bench.output / "figures.md").write_text(table, encoding="utf-8")
    results.plot_frames(runs, bench.output / "frames.png")
    return table


def schedule(sections: list[str], plan: Plan) -> Iterator[str]:
    """Each section once, and then those repeats that should end in time."""
    deadline = time.monotonic() + 60 * plan.minutes
    repeats = [section for section in REPEATED if section in sections] * (plan.rounds - 1)
    took_s: dict[str, float] = {}
    for section in sections + repeats:
        start = time.monotonic()
        if section not in took_s or start + took_s[section] < deadline:
            yield section
            took_s[section] = time.monotonic() - start


def review(bench: Bench, sections: list[str]) -> bool:
    """Returns whether every section ran. One that fails does not cost the others."""
    runs: results.Runs = {}
    failures: list[str] = []
    started = time.monotonic()
    for section in schedule(sections, bench.plan):
        try:
            for name, report in SECTIONS[section](bench):
                runs.setdefault(name, []).append(report)
                print(f"{time.monotonic() - started:4.0f} s  {name}", file=sys.stderr)
        except FAULTS as fault:
            print(f"{section} failed: {fault}", file=sys.stderr)
            failures.append(f"The section {section} failed: {str(fault).splitlines()[-1]}")
        table = write_results(bench, runs, failures)
    print(f"{table}\nWritten to {bench.output}")
    return not failures


def main() -> int:
    arguments = parse_arguments()
    plan = dataclasses.replace(QUICK if arguments.quick else Plan(), minutes=arguments.minutes)
    # Leaving by an exception stops the servers.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="goanna-review-") as scratch:
            bench = Bench(plan, Path(scratch), arguments.out.resolve(), arguments.bake)
            return 0 if review(bench, arguments.only) else 1
    except (*FAULTS, KeyboardInterrupt) as fault:
        print(f"terrain-baked-review: {str(fault) or 'interrupted'}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
