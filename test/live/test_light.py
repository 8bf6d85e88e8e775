"""Cast shadows, and the exposure."""

import math
import shutil
from pathlib import Path

import numpy as np

from support import LiveTest
from rig.camera import Camera
from rig.client import joining

FLOOR = 40
# How far north of a thing its shadow lies at noon, for each node of its height.
NOON_SLANT = math.tan(math.radians(32))
NEAR_ONLY = {"viewing_range": 32, "fps_max": 5}


class LightTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world()
        mod = self.world / "worldmods/light_stage"
        shutil.copytree(Path(__file__).parent / mod.name, mod)
        self.server = self.serve({"world_start_time": 12000})
        self.server.order("fill", low=[-8, FLOOR, -4], high=[8, FLOOR, 4], node="light_stage:floor")

    def test_nodes_and_objects_out_of_view_cast_shadows(self):
        rise = 10
        y, z = FLOOR + rise, -round(rise * NOON_SLANT)
        self.server.order("fill", low=[-5, y, z - 1], high=[-3, y, z + 1], node="light_stage:shade")
        self.server.order("cube", place=[4, y, z])
        camera = Camera((0, FLOOR + 6, 0), pitch=-89, width=160, height=90)
        view = self.visit(self.server, camera,
                          settings={**NEAR_ONLY, "enable_dynamic_shadows": True})

        def brightness(x):
            ray = np.array([x, FLOOR + 0.5, 0]) - camera.eye
            return view.colours.reshape(-1, 3)[(camera.rays() @ ray).argmax()].mean()

        self.assertLess(brightness(-4), 0.8 * brightness(0))
        self.assertLess(brightness(4), 0.8 * brightness(0))
        self.assertLess(np.ptp(view.colours[40:, 70:90, 1]), 4, "the floor shades itself")

    def test_a_weighted_exposure_follows_the_centre(self):
        if self.server.version.startswith("5.6."):
            self.skipTest("exposure came with 5.7")
        self.server.order("fill", low=[0, 200, 4], high=[0, 200, 4], node="light_stage:floor")
        even, weighted = (
            self.view(joining(self.server.port, f"weight{weight}"), Camera((0, 200, 0)),
                      settings={**NEAR_ONLY, "post_effects": True}).colours[0, 0].mean()
            for weight in (1, 8))
        self.assertGreater(even, 2 * 0x22)
        self.assertLess(weighted, 0.7 * even)
