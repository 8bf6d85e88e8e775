#!/usr/bin/python3
"""Measures what an open, full inventory adds to the main thread's processor time for a frame.

That is the whole frame, the driver's share of the draw calls included, in an empty world at
1280x720. The client joins in turn with the inventory closed and open; each figure is a median.
GOANNA_SERVER chooses the server, MINETEST_GAME_PATH its games, and GOANNA_BINARIES goanna's folder.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from rig.client import Goanna, joining
from rig.process import Failure
from rig.server import Server

STAGE = Path(__file__).parent / "inventory_stage"
WORLD = {"mg_name": "singlenode", "static_spawnpoint": "0,60,0", "max_block_send_distance": 2,
         "mobs_spawn": False, "enable_weather": False, "mcl_doWeatherCycle": False}
FIGURES = {"main_thread_median_ms": "Whole frame", "interface_median_ms": "Before the draw calls"}
# Luanti 5.6 refuses a name for a moment after its player has left.
REJOIN_S = 1
# A form covers more of the frame than this, and nothing else changes as much.
LEAST_COVER = 0.15


def measure(server: Server, folder: Path, picture: Path, is_open: bool) -> dict[str, float]:
    time.sleep(REJOIN_S)
    server.order("inventory", open=is_open)
    run = Goanna(folder, [*joining(server.port), "--offscreen", "--report=report.json",
                          f"--screenshot={picture}", "--set=enable_clouds=false"])
    return dict(run.report()["frames"])


def require_form(closed: Path, opened: Path) -> None:
    before, after = (np.asarray(Image.open(path).convert("L"), int) for path in (closed, opened))
    if (abs(before - after) > 8).mean() < LEAST_COVER:
        raise Failure(f"the inventory did not open; see {opened}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="minetest_game", metavar="ID")
    parser.add_argument("--creative", action="store_true", help="use the creative inventory")
    parser.add_argument("--runs", type=int, default=3, help="of each kind")
    parser.add_argument("--out", type=Path, help="a folder to keep the last two pictures in")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        out = (options.out or scratch).resolve()
        out.mkdir(parents=True, exist_ok=True)
        pictures = {False: out / "closed.png", True: out / "open.png"}
        shutil.copytree(STAGE, scratch / "world/worldmods" / STAGE.name)
        settings = {**WORLD, "creative_mode": options.creative}
        runs: dict[bool, list[dict[str, float]]] = {False: [], True: []}
        with Server(scratch / "world", settings, game=options.game) as server:
            for _ in range(options.runs):
                for is_open, picture in pictures.items():
                    runs[is_open].append(measure(server, scratch / "client", picture, is_open))
                require_form(*pictures.values())

    print(f"{options.game} on {server.version}, ms     closed    open   added")
    for key, label in FIGURES.items():
        closed, opened = (statistics.median(run[key] for run in kind) for kind in runs.values())
        print(f"{label:<28}{closed:8.2f}{opened:8.2f}{opened - closed:8.2f}")


if __name__ == "__main__":
    main()
