"""The map generator on a real server, against the column function and the engine's light."""

import json
import os
import shutil
import unittest

import numpy as np

from support import LiveTest
from rig.mapgen import probe
from rig.process import Failure

# A stack of mapchunks, as x, z and depth under the ground, and one beside it.
STACK = [(0, 0, depth) for depth in (-80, 0, 80, 160)] + [(80, 0, 0)]
MORE_GAMES = os.environ.get("GOANNA_TEST_GAMES", "").split()


def highland(x, z):
    """Wooded, 1,100 nodes up, with a cliff from x = 60."""
    return 1100 + 14 * np.sin(x / 50) * np.cos(z / 70) + np.clip(1.6 * (x - 60), 0, 96)


class MapgenTest(LiveTest):
    def generate(self, places, game="horizon", settings={}, **job):
        return probe(self.world, game, settings, places=places, inspect=True, **job)

    def assert_true_to_columns(self, report):
        self.assertGreater(report["columns"]["equal"], 6000)
        self.assertLess(report["columns"].get("mouth", 0), 300)
        self.assertNotIn("different", report["columns"])

    def check_game(self, game):
        self.make_world(highland)
        report = self.generate(STACK, game, light=STACK[1:3])
        self.assert_true_to_columns(report)
        self.assertNotIn("wrong", report["light"])
        self.assertGreater(report["light"]["partial"], 500)
        for content in ("trunk|tree", "leaves|needles", "tuft|fern|grass_|tallgrass", "coal"):
            self.assertRegex(" ".join(report["nodes"]), content)
        return report

    def test_land_is_the_column_functions_and_is_lit_in_any_order(self):
        forwards = self.check_game("horizon")
        (self.world / "map.sqlite").unlink()
        backwards = self.generate(STACK[::-1], settings={"num_emerge_threads": 2},
                                  light=STACK[1:3])
        self.assertEqual(backwards["digests"], forwards["digests"])
        self.assertNotIn("wrong", backwards["light"])

    @unittest.skipUnless(MORE_GAMES, "GOANNA_TEST_GAMES names no game")
    def test_other_games_get_their_own_content(self):
        for game in MORE_GAMES:
            with self.subTest(game):
                shutil.rmtree(self.world, ignore_errors=True)
                self.check_game(game)

    def test_a_world_keeps_its_settings_until_its_record_is_deleted(self):
        self.make_world(highland)
        record = self.world / "tdl_generator.json"
        first = self.generate(STACK[1:2], settings={"tdl_sea_level": 40})
        self.assertEqual(json.loads(record.read_text())["settings"]["sea_level"], 40)
        (self.world / "map.sqlite").unlink()
        changed = {"tdl_sea_level": 0, "tdl_detail_metres": 90}
        self.assertEqual(self.generate(STACK[1:2], settings=changed)["digests"], first["digests"])
        record.unlink()
        self.generate(STACK[1:2], settings=changed)
        self.assertEqual(json.loads(record.read_text())["settings"]["detail_metres"], 90)

    def test_a_flawed_rule_stops_the_server_by_name(self):
        self.make_world(highland)
        rule = self.world / "tdl_worldgen/surface_rule/soil.json"
        rule.parent.mkdir(parents=True)
        rule.write_text('{"type": "sequence", "sequence": [{"type": "blok"}]}')
        with self.assertRaisesRegex(Failure, r'soil\.json: \$\.sequence\[0\]\.type: "blok" is not'):
            self.generate(STACK)
        self.assertFalse((self.world / "tdl_generator.json").exists())
