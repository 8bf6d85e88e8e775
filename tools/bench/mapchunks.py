#!/usr/bin/python3
"""Times surface mapchunks on a real server: tdl over a bake, and the engine's v7 beside it."""

import argparse
import shutil
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rig.mapgen import probe

# The first chunks also pay for compiling the generator.
WARM_UP = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path, help="only its bake is read")
    parser.add_argument("--game", default="minetest_game")
    parser.add_argument("--chunks", type=int, default=40)
    parser.add_argument("--depth", type=int, default=0, help="nodes under the ground")
    options = parser.parse_args()
    places = [(n % 10 * 400 - 2000, n // 10 * 400 - 1000, options.depth)
              for n in range(WARM_UP + options.chunks)]
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(options.world / "terrain_diffusion",
                        Path(scratch, "tdl/terrain_diffusion"))
        # Both at once, so that whatever else the machine does weighs on them alike.
        with ThreadPoolExecutor(2) as pool:
            runs = {name: pool.submit(probe, Path(scratch, name), options.game,
                                      {"mg_name": generator}, places=places)
                    for name, generator in (("v7", "v7"), ("tdl", "singlenode"))}
    for name, run in runs.items():
        times = run.result()["cpu_ms"]
        print(f"{name:4}{statistics.mean(times[WARM_UP:]):6.1f} ms of CPU a mapchunk; "
              f"{statistics.mean(times[:WARM_UP]):.1f} for the first {WARM_UP}")


if __name__ == "__main__":
    main()
