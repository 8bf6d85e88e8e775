#!/usr/bin/python3
"""Builds a village on pads in a copy of a bake, and photographs it from 50 and 2,000 nodes."""

import argparse
import math
import shutil
import tempfile
from pathlib import Path

from rig.camera import Camera
from rig.client import Goanna, joining
from rig.programs import SOURCE, setting_options
from rig.server import Server, granting

# Across and along the street, then width, length, storeys and rotation.
HOUSES = [(0, 22, 13, 21, 2, 90), (-22, 22, 9, 11, 1, 0), (22, 22, 9, 11, 1, 0),
          (-20, -18, 7, 11, 1, 90), (8, -18, 7, 11, 1, 90), (-50, 20, 7, 9, 1, 0),
          (50, 20, 7, 9, 2, 0), (-48, -18, 7, 9, 1, 0), (-28, 56, 9, 13, 1, 90),
          (22, 62, 7, 7, 4, 0)]
STREET = [(-260, -40), (-110, 0), (110, 0), (240, -50)]
# Each is a name, a distance, a height and a field of view.
SHOTS = [("near", 50, 24, 64), ("far", 2000, 400, 9)]
DETAIL = {"viewing_range": 160, "near_node_pixels": 3, "voxel_cell_pixels": 4,
          "far_cell_pixels": 5, "enable_clouds": False}


def build(server: Server, x: int, z: int) -> int:
    """Returns the height of the largest platform."""
    server.order("pads", call="register_route", argument={
        "id": "street", "points": [{"x": x + dx, "z": z + dz} for dx, dz in STREET]})
    pads = server.order("village", plots=[
        {"id": f"house{number}", "x": x + dx, "z": z + dz, "width": width, "length": length,
         "storeys": storeys, "rotation": rotation, "apron": 4}
        for number, (dx, dz, width, length, storeys, rotation) in enumerate(HOUSES)])
    return int(pads[0]["y"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("world", type=Path, help="a world with a bake; it is not changed")
    parser.add_argument("x", type=int)
    parser.add_argument("z", type=int, help="a place on a slope that faces -z")
    parser.add_argument("pictures", type=Path, help="the folder for near.png and far.png")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="goanna-village-") as scratch:
        world = Path(scratch) / "world"
        shutil.copytree(options.world / "terrain_diffusion", world / "terrain_diffusion")
        shutil.copytree(SOURCE / "test/live/pads_stage", world / "worldmods/pads_stage")
        options.pictures.mkdir(parents=True, exist_ok=True)
        with Server(world, granting(6144)) as server:
            y = build(server, options.x, options.z)
            print(server.order("command", text="list")[1])
            for name, distance, height, fov in SHOTS:
                yaw = math.radians(20)
                eye = (options.x + distance * math.sin(yaw), y + height,
                       options.z - distance * math.cos(yaw))
                camera = Camera(eye, 20, -math.degrees(math.atan2(height - 8, distance)),
                                fov, 960, 540)
                Goanna(Path(scratch) / "client", [
                    *joining(server.port), *camera.options(), "--offscreen", "--timeout=600",
                    f"--screenshot={options.pictures.resolve() / name}.png",
                    *setting_options("--set", DETAIL),
                ]).succeed(patience_s=700)


if __name__ == "__main__":
    main()
