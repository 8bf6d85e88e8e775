#!/usr/bin/python3
"""Times `goanna` from its start to the first frame of the menu, at 1280x720 under Xvfb."""

import tempfile
from pathlib import Path

from rig.client import Goanna
from rig.display import Display
from rig.process import engine_clock

RUNS = 5


def main() -> None:
    with tempfile.TemporaryDirectory() as name, Display(Path(name) / "x", 1280, 720) as display:
        print("wall_s  main_thread_cpu_s  waiting_for_a_core_s  (the first run has cold caches)")
        for _ in range(RUNS):
            start = engine_clock()
            with Goanna(Path(name), ["--set", "log_level=info"], display.environment) as run:
                line = run.expect("the menu is drawn").string
                ran, waited, _slices = Path(f"/proc/{run.child.pid}/schedstat").read_text().split()
                wall = run.line_times[run.lines.index(line)] - start
                print(f"{wall:6.2f}  {int(ran) / 1e9:17.2f}  {int(waited) / 1e9:20.2f}")


if __name__ == "__main__":
    main()
