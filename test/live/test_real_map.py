"""What is built 1,000 nodes away, as the server records it and as a scan does."""

import shutil
import struct
import sys
import time
import zlib

import numpy as np

from support import PLAIN_HEIGHT, LiveTest, read_depth
from rig.camera import Camera
from rig.client import Goanna, joining
from rig.process import wait_until
from rig.server import granting

CAMERA = Camera((0, 60, 0), fov=12, width=160, height=90)
# The player's own surroundings are of no interest.
SETTINGS = {**granting(1280), "max_block_generate_distance": 1, "tdl_place_decorations": True,
            "tdl_cave_amount": 0.3}
TOWER = {"low": (1, PLAIN_HEIGHT, 1003), "high": (1, 110, 1003)}
BRIDGE = {"low": (-16, 80, 1010), "high": (24, 83, 1012)}
# In the middle of a pixel.
TOWER_TOP = (1, 100, 1003)


def tiles_of(sheet):
    """Inflated, as doc/real-map.md lays them out."""
    rest, tiles = sheet.read_bytes()[12:], []
    while rest:
        (length,) = struct.unpack_from(">H", rest)
        tiles.append(zlib.decompress(rest[2:2 + length]) if length else b"")
        rest = rest[2 + length:]
    return tiles


def is_land_toward(depth, place):
    return depth.flat[(CAMERA.rays() @ (np.array(place) - CAMERA.eye)).argmax()] > 900


def has_bridge(depth):
    """Its ends are in two sheets."""
    return all(is_land_toward(depth, (x, 82, 1010)) and not is_land_toward(depth, (x, 68, 1010))
               for x in (-12, 20))


class RealMapTest(LiveTest):
    def await_view(self, watcher, what, is_right):
        def look():
            self.assertTrue(watcher.running(), watcher.account())
            frames = sorted(watcher.folder.glob("*.pfm"))[:-1]  # The last may be half written.
            found = frames and is_right(read_depth(frames[-1]))
            for frame in frames:
                frame.unlink()
            return found

        began = time.monotonic()
        wait_until(look, what)
        print(f"{what} after {time.monotonic() - began:.1f} s", file=sys.stderr)

    def test_buildings_come_and_go_and_a_scan_agrees(self):
        self.make_world(lambda x, z: PLAIN_HEIGHT + 0 * x)
        with self.serve(SETTINGS) as server:
            watcher = self.start([*joining(server.port), *CAMERA.options(), "--offscreen",
                                  "--fly-to=0,60,1", "--speed=0.002", "--depth=%05d.pfm"],
                                 {"fps_max": 10, "viewing_range": 20})
            server.order("generate", low=(-32, 0, 980), high=(47, 127, 1030))
            server.order("fill", **BRIDGE, node="horizon:wood")
            self.await_view(watcher, "a bridge on new land", has_bridge)
            for node, stands in (("horizon:stone", True), ("air", False), ("horizon:lamp", True)):
                server.order("fill", **TOWER, node=node)
                self.await_view(watcher, f"a tower of {node}",
                                lambda depth: is_land_toward(depth, TOWER_TOP) == stands)
            watcher.stop()

        real = self.world / "tdl_far/real"
        recorded = {name: tiles_of(real / name) for name in ("0/0_7", "0/-1_7")}
        for level in "048":
            shutil.rmtree(real / level)
        Goanna(self.folder, ["scan", self.world], program="goanna-world").succeed()
        for name, tiles in recorded.items():
            self.assertGreater(sum(map(bool, tiles)), 4)
            differing = [slot for slot, tile in enumerate(tiles_of(real / name))
                         if tile != tiles[slot]]
            self.assertEqual(differing, [], name)

        with self.serve(SETTINGS, server.port) as server:
            view = self.visit(server, CAMERA, settings={"viewing_range": 20})
        self.assertTrue(is_land_toward(view.depth, TOWER_TOP))
        self.assertTrue(has_bridge(view.depth))
