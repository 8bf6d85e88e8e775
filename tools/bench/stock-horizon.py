#!/usr/bin/python3
"""Times the horizon of `goanna play` in new worlds of a stock generator, with nothing cached."""

import argparse
import os
import statistics
import tempfile
from pathlib import Path

from rig.client import Goanna, Report

DISTANCE = 8192
PATIENCE_S = 600


def play(game: str, seed: int, options: argparse.Namespace) -> Report:
    arguments = ["play", "new", "--game", game, "--mapgen", options.mapgen, "--seed", seed,
                 "--distance", DISTANCE, f"--server-set=dedicated_server_step={options.step}",
                 "--offscreen", "--size", options.size, "--timeout", PATIENCE_S / 2,
                 "--report=report.json"]
    games = {name: value for name, value in os.environ.items() if name.endswith("_GAME_PATH")}
    with tempfile.TemporaryDirectory() as folder:
        report = Goanna(Path(folder), arguments, games).report(PATIENCE_S)
    if report["server"]["transport"] != "pack" or not report["loading"]["horizon_s"]:
        raise SystemExit(f"{game} with {options.mapgen} has no horizon")
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["minetest_game"])
    parser.add_argument("--mapgen", default="v7")
    parser.add_argument("--runs", type=int, default=3, help="each has another seed")
    parser.add_argument("--size", default="1280x720")
    parser.add_argument("--step", default="0.09", help="the server's; this default is Luanti's")
    options = parser.parse_args()
    for game in options.games:
        reports = [play(game, seed, options) for seed in range(1, options.runs + 1)]
        for key in ("horizon_s", "settled_s"):
            times = [report["loading"][key] for report in reports]
            print(f"{game}, {options.mapgen}: {key} {statistics.median(times):.2f} "
                  f"({min(times):.2f} to {max(times):.2f})", flush=True)


if __name__ == "__main__":
    main()
