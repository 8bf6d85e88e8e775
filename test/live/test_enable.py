"""Servers that `goanna-world enable` has set up, alone and beside other projects' mods."""

import numpy as np

from support import LiveTest
from rig.camera import Camera
from rig.client import Goanna
from rig.prediction import install
from rig.server import Server

GROUND_TOP, CROWN_TOP = 10.5, 27.5
EMPTY_MAP = {"mg_name": "singlenode", "dedicated_server_step": 0.02}


class EnableTest(LiveTest):
    def serve_enabled(self, settings, distance):
        """With a configuration from Windows, which Luanti reads only in part."""
        def enable(config):
            text = f'enable_mod_channels = true\n{config.read_text()}motd = """\nhello\n"""\n'
            config.write_text(text, encoding="utf-8-sig", newline="\r\n")
            Goanna(self.folder, ["enable", self.world, "--config", config, "--distance", distance],
                   program="goanna-world").succeed()
        return self.enterContext(Server(self.world, settings, game="minetest_game", prepare=enable))

    def assert_east_is_wooded(self, server, transport):
        view = self.visit(server, Camera((0, 240, 0), 0, -50))
        self.assertEqual(view.report["server"]["transport"], transport)
        self.assertEqual(view.report["far"]["rejected"], 0)
        x, y, z = np.moveaxis(view.points, 2, 0)
        inside = (view.depth > 0) & (np.hypot(x, z) < 400)
        for side, height in ((x < -20, GROUND_TOP), (x > 20, CROWN_TOP)):
            self.assertGreater((inside & side).mean(), 0.2)
            self.assertLess(np.abs(y[inside & side] - height).max(), 0.5)
        red, green, _ = view.colours[inside & (x > 20)].mean(axis=0)
        self.assertGreater(green, red * 1.1)

    def test_an_unexplored_stock_world_gets_a_horizon(self):
        server = self.serve_enabled({"mg_name": "v7", "fixed_map_seed": 2**64 - 2**32 + 1}, 4096)
        view = self.visit(server, Camera((0, 600, 0), 0, -10))
        self.assertEqual(view.report["server"]["transport"], "pack")
        self.assertEqual(view.report["far"]["rejected"], 0)
        self.assert_no_holes(view, 3500)

    def test_a_provider_for_the_reference_mod_shows_its_forest(self):
        install(self.world, "test/live/provider_stage")
        self.assert_east_is_wooded(self.serve_enabled(EMPTY_MAP, 512), "pack")

    def test_the_reference_mod_is_left_to_serve_forests_in_parts(self):
        install(self.world, "test/live/reference_stage")
        server = self.serve_enabled(EMPTY_MAP, 512)
        self.assertFalse((self.world / "worldmods/tdl_far").exists())
        self.assert_east_is_wooded(server, "surface")
        self.assertTrue(server.matches("sent a tile in parts"))
