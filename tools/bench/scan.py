#!/usr/bin/python3
"""Times `goanna-world scan` and minetestmapper on a map that is repeated to several sizes."""

import argparse
import itertools
import math
import os
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Iterator, Sequence

from rig.programs import BINARIES

SPAN = 4096
ORIGIN = (SPAN // 2) * (1 + SPAN + SPAN**2)
COLOURS = "/usr/share/minetest/colors.txt"

Block = tuple[int, int, int, bytes]


def read_blocks(world: Path) -> list[Block]:
    with closing(sqlite3.connect(f"{(world / 'map.sqlite').resolve().as_uri()}?mode=ro",
                                 uri=True)) as source:
        if ("x",) in source.execute("SELECT name FROM pragma_table_info('blocks')").fetchall():
            return source.execute("SELECT x, y, z, data FROM blocks").fetchall()
        axes = ", ".join(f"(pos + {ORIGIN}) / {SPAN**axis} % {SPAN} - {SPAN // 2}"
                         for axis in range(3))
        return source.execute(f"SELECT {axes}, data FROM blocks").fetchall()


def repeated(blocks: list[Block], count: int) -> Iterator[tuple[int, bytes]]:
    """Copies side by side, under the older key, which every minetestmapper reads."""
    width, depth = (max(axis) - min(axis) + 1 for axis in
                    ([block[0] for block in blocks], [block[2] for block in blocks]))
    across = math.ceil(math.sqrt(count / len(blocks)))
    for row, column in itertools.product(range(-across // 2, across // 2), repeat=2):
        for x, y, z, data in blocks:
            yield ((z + row * depth) * SPAN + y) * SPAN + x + column * width, data


def write_world(world: Path, blocks: list[Block], count: int) -> None:
    world.mkdir()
    (world / "world.mt").write_text("backend = sqlite3\n")
    with closing(sqlite3.connect(world / "map.sqlite")) as copy, copy:
        copy.execute("CREATE TABLE blocks (pos INT PRIMARY KEY, data BLOB)")
        copy.executemany("INSERT INTO blocks VALUES (?, ?)",
                         itertools.islice(repeated(blocks, count), count))


def measure(name: str, blocks: int, command: Sequence[object]) -> None:
    began, peak_kb = time.monotonic(), 0
    child = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL,
                             stderr=subprocess.DEVNULL)
    # The peak that wait4 gives would include this script's own.
    while not (ended := os.wait4(child.pid, os.WNOHANG))[0]:
        for line in Path(f"/proc/{child.pid}/status").read_text().splitlines():
            peak_kb = int(line.split()[1]) if line.startswith("VmHWM") else peak_kb
        time.sleep(0.01)
    seconds, cpu = time.monotonic() - began, ended[2].ru_utime + ended[2].ru_stime
    child.returncode = os.waitstatus_to_exitcode(ended[1])
    if child.returncode != 0:
        raise SystemExit(f"{name} failed with status {child.returncode}")
    print(f"{name:16}{blocks:10,}{seconds:9.2f}{cpu:9.2f}{blocks / seconds:12,.0f}"
          f"{peak_kb / 1024:9.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path, help="its map.sqlite is only read")
    parser.add_argument("--blocks", type=int, nargs="+", default=[50_000, 500_000])
    options = parser.parse_args()
    blocks = read_blocks(options.world)
    mapper = shutil.which("minetestmapper", path=os.environ["PATH"] + ":/usr/games")
    print(f"{'':16}{'blocks':>10}{'wall s':>9}{'CPU s':>9}{'blocks/s':>12}{'peak MB':>9}")
    for count in options.blocks:
        with tempfile.TemporaryDirectory() as scratch:
            world = Path(scratch, "world")
            write_world(world, blocks, count)
            for name in ("scan", "scan again"):
                measure(name, count, [BINARIES / "goanna-world", "scan", world])
            if mapper:
                measure("minetestmapper", count, [mapper, "-i", world, "--colors", COLOURS,
                                                  "-o", Path(scratch, "map.png")])
    if not mapper:
        print("To compare, install Debian's minetestmapper.")


if __name__ == "__main__":
    main()
