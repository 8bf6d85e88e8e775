"""What the live tests share.

To run some by hand, from this folder: /usr/bin/python3 -m unittest -v test_join

GOANNA_BINARIES  the folder of goanna and goanna-world; build/ by default
GOANNA_SERVER    the server, as for `goanna play`
GOANNA_KEEP=1    keeps each test's worlds and pictures, and says where
"""

import os
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "tools/bench"))

from rig.bake import write_dry_bake  # noqa: E402
from rig.client import Goanna, joining  # noqa: E402
from rig.programs import setting_options  # noqa: E402
from rig.server import Server  # noqa: E402

VIEWING_RANGE = 96
FAR_CELL_PIXELS = 3
# With these, a 320x180 frame has full detail to 60 nodes, then voxels, then the surface.
SMALL_FRAME = {"viewing_range": VIEWING_RANGE, "near_node_pixels": 2, "voxel_cell_pixels": 4,
               "far_cell_pixels": FAR_CELL_PIXELS, "enable_clouds": False}
# Ground that is the bake and nothing else: tree crowns and cave mouths have sky under them.
BARE_LAND = {"tdl_place_decorations": False, "tdl_cave_amount": 0, "tdl_detail_metres": 0}
QUICK_SERVER = {**BARE_LAND, "dedicated_server_step": 0.02, "tdl_far_step_columns": 1024,
                "server_side_occlusion_culling": False}
PLAIN_HEIGHT = 20

long_test = unittest.skipUnless(os.environ.get("GOANNA_LONG_TESTS"),
                                "set GOANNA_LONG_TESTS=1 to run this")


def valley(x, z):
    """A level floor, 200 nodes wide along x = 0, between uneven hills."""
    hills = 70 + 40 * np.sin(x / 170 + 1) * np.cos(z / 230) + 12 * np.sin(x / 41 + z / 59)
    return PLAIN_HEIGHT + hills * np.clip((np.abs(x) - 100) / 250, 0, 1)


def read_depth(path):
    """Top row first."""
    kind, size, scale, values = Path(path).read_bytes().split(b"\n", 3)
    assert kind == b"Pf" and float(scale) < 0, "not a greyscale little-endian PFM"
    width, height = map(int, size.split())
    return np.frombuffer(values, "<f4").reshape(height, width)[::-1]


def contents(folder):
    """Each file's bytes, and None for each folder, by its path within `folder`."""
    return {str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None
            for path in folder.rglob("*")}


def children(pid):
    """Found through each process's parent, as not every kernel lists children."""
    return [int(folder.name) for folder in Path("/proc").glob("[0-9]*")
            if status(folder.name)[1:2] == [str(pid)]]


def status(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []


def alive(pid):
    return status(pid)[:1] not in ([], ["Z"])


def holes(depth):
    """Sky that has land above it. A level camera over bare land must see none."""
    return (depth == 0) & np.logical_or.accumulate(depth > 0, axis=0)


def must_meet_land(camera, reach):
    """The pixels whose rays come down to sea level within `reach`."""
    return camera.rays()[..., 1] * reach < -camera.eye[1]


class View:
    """What one run wrote."""

    OPTIONS = ["--offscreen", "--screenshot=view.png", "--depth=view.pfm", "--report=report.json"]

    def __init__(self, run, camera):
        self.camera = camera
        self.report = run.report()
        self.depth = read_depth(run.folder / "view.pfm")
        with Image.open(run.folder / "view.png") as picture:
            self.colours = np.asarray(picture.convert("RGB")).astype(int)
        self.points = np.array(camera.eye) + camera.rays() * self.depth[..., None]

    def depth_toward(self, place):
        alignment = self.camera.rays() @ (np.array(place) - self.camera.eye)
        return self.depth.flat[alignment.argmax()]


class LiveTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="goanna-live-"))
        self.world = self.folder / "world"
        if os.environ.get("GOANNA_KEEP"):
            print(f"keeping {self.folder}", file=sys.stderr)
        else:
            self.addCleanup(shutil.rmtree, self.folder)

    def make_world(self, height=valley):
        write_dry_bake(self.world, height, edge=256)

    def serve(self, settings={}, port=0):
        return self.enterContext(Server(self.world, {**QUICK_SERVER, **settings}, port))

    def start(self, arguments, settings={}, home="client", environment={}):
        options = setting_options("--set", {**SMALL_FRAME, **settings})
        return self.enterContext(Goanna(self.folder / home, [*arguments, *options], environment))

    def playing(self, distance, server_settings={}):
        return ["play", self.world, "--distance", distance,
                *setting_options("--server-set", {**QUICK_SERVER, **server_settings})]

    def view(self, command, camera, **keywords):
        return View(self.start([*command, *camera.options(), *View.OPTIONS], **keywords), camera)

    def visit(self, server, camera, **keywords):
        return self.view(joining(server.port), camera, **keywords)

    def assert_fails(self, run, pattern, status=1):
        self.assertEqual(run.wait(), status, run.account())
        self.assertEqual(len(run.lines), 1, run.account())
        self.assertRegex(run.lines[0], f"^goanna: .*{pattern}")

    def assert_no_holes(self, view, reach):
        self.assertEqual(holes(view.depth).sum(), 0, "sky below the skyline")
        below = must_meet_land(view.camera, reach)
        self.assertGreater(below.mean(), 0.2)
        self.assertEqual((view.depth[below] == 0).sum(), 0, "sky where there must be land")
