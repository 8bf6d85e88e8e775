#!/usr/bin/python3
"""Shoots every node of a game with Goanna and with Luanti's own client, from the same camera.

Each picture has Luanti's view above Goanna's. Shapes, orientations and textures should agree;
light and the frames of animations differ. The server is disposable and listens on 127.0.0.1.
GOANNA_SERVER chooses it, and GOANNA_BINARIES the folder of goanna.
"""

import argparse
import json
import math
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from review import luanti
from rig.camera import Camera
from rig.client import Goanna, joining
from rig.display import Display
from rig.link import Link
from rig.process import Failure, wait_until
from rig.programs import BINARIES, setting_options
from rig.server import Server

WIDTH, HEIGHT, FOV = 1600, 800, 24
# The camera sees the top, the south side and the west side of each node.
YAW, PITCH, DISTANCE = -math.degrees(math.atan(0.5)), -20, 40
VIEWING_RANGE = 64
# Luanti's client counts as done when it has drawn this many frames and heard next to nothing.
QUIET_FRAMES, QUIET_S, QUIET_BYTES = 6, 2.5, 1000
# Nothing may flow, grow, burn or decay.
STILL_WORLD = {
    "mg_name": "singlenode", "abm_interval": 1e6, "nodetimer_interval": 1e6, "liquid_update": 1e6,
    "active_block_mgmt_interval": 1e6, "server_side_occlusion_culling": False,
    "block_send_optimize_distance": 9, "max_block_send_distance": 5,
    "max_block_generate_distance": 1, "enable_weather": False,
    "world_start_time": 10000, "static_spawnpoint": "0,0,0", "gallery_fov": FOV,
    "server_unload_unused_data_timeout": 1e6,
}
GOANNA = {"viewing_range": 3 * VIEWING_RANGE, "far_distance": 0, "store_size": 0, "haze": 0,
          "enable_clouds": False}
LUANTI = {"enable_fog": False, "fps_max": 5, "fps_max_unfocused": 5, "chat_font_size": 5}


@dataclass
class Page:
    title: str
    centre: list[float]
    labels: list[tuple[str, float, float, float]]

    def camera(self) -> Camera:
        ahead = Camera((0, 0, 0), YAW, PITCH, width=1, height=1).rays()[0, 0]
        x, y, z = np.round(np.array(self.centre) - ahead * DISTANCE, 2)
        return Camera((x, y, z), YAW, PITCH, FOV, WIDTH, HEIGHT)


def shoot_luanti(server: Server, pages: list[Page], folder: Path, out: Path) -> None:
    with (Link(server.port) as link, Display(folder, WIDTH, HEIGHT) as display,
          luanti.start_client(folder, display, link.port, pages[0].camera(), VIEWING_RANGE,
                              LUANTI) as client):
        def has_settled() -> bool:
            carried, first_line = link.down.bytes_carried, len(client.lines)
            time.sleep(QUIET_S)
            wait_until(lambda: len(client.matches(luanti.FRAME_LINE, first_line)) >= QUIET_FRAMES,
                       "Luanti's client to draw")
            return link.down.bytes_carried - carried < QUIET_BYTES

        server.await_player()
        client.expect(luanti.FRAME_LINE)
        for page in pages:
            server.order("teleport", **page.camera().pose())
            wait_until(has_settled, f"Luanti's client to load {page.title}")
            display.picture().save(out / f"luanti/{page.title}.png")


def shoot_goanna(server: Server, page: Page, folder: Path, out: Path) -> None:
    server.order("hold", **page.camera().pose())
    run = Goanna(folder, [*joining(server.port, "goanna"), *page.camera().options(), "--offscreen",
                          f"--screenshot={out}/goanna/{page.title}.png",
                          *setting_options("--set", GOANNA)])
    run.succeed()
    for line in run.lines:
        print(f"{page.title}: {line}")


def label(picture: Image.Image, page: Page) -> None:
    camera = page.camera()
    rays, pen = camera.rays().reshape(-1, 3), ImageDraw.Draw(picture)
    for text, x, y, z in page.labels:
        row, column = divmod(int((rays @ (np.array([x, y - 0.8, z]) - camera.eye)).argmax()), WIDTH)
        short = text.split(":")[-1][-17:]
        pen.text((column - pen.textlength(short) / 2, row), short, fill="black")


def join_pair(page: Page, out: Path) -> None:
    pair = Image.new("RGB", (WIDTH, 2 * HEIGHT))
    for place, client in enumerate(("luanti", "goanna")):
        with Image.open(out / f"{client}/{page.title}.png") as picture:
            pair.paste(picture, (0, place * HEIGHT))
    label(pair, page)
    pair.save(out / f"{page.title}.png")
    print(out / f"{page.title}.png", flush=True)


def shoot_game(game: str, scratch: Path, out: Path, arguments: argparse.Namespace) -> None:
    for client in ("luanti", "goanna"):
        (out / client).mkdir(parents=True, exist_ok=True)
    world = scratch / "world"
    shutil.copytree(Path(__file__).parent / "gallery", world / "worldmods/gallery")
    with Server(world, STILL_WORLD, game=game) as server:
        server.expect(r"\[gallery\] built")
        pages = [Page(**json.loads(line[1])) for line in server.matches(r"\[gallery\] page (.*)")]
        pages = [page for page in pages if re.search(arguments.pages, page.title)]
        if not pages:
            raise Failure(f"no page of {game} matches '{arguments.pages}'")
        if arguments.client != "goanna":
            server.order("hold", **pages[0].camera().pose())
            shoot_luanti(server, pages, scratch / "luanti", out)
        for page in pages if arguments.client != "luanti" else []:
            shoot_goanna(server, page, scratch / "goanna", out)
            join_pair(page, out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["devtest", "minetest_game"], metavar="GAME")
    parser.add_argument("--out", type=Path, default=BINARIES / "node-gallery", metavar="DIR")
    parser.add_argument("--pages", default="", metavar="REGEX",
                        help="only those whose titles match: nodes-1, param2-1, joined-1, ...")
    parser.add_argument("--client", choices=("goanna", "luanti"),
                        help="run only this one, and keep the other's pictures")
    arguments = parser.parse_args()
    try:
        for game in arguments.games:
            with tempfile.TemporaryDirectory(prefix="goanna-gallery-") as scratch:
                shoot_game(game, Path(scratch), arguments.out.resolve() / game, arguments)
    except (Failure, OSError, subprocess.SubprocessError) as fault:
        sys.exit(f"node-gallery: {fault}")


if __name__ == "__main__":
    main()
