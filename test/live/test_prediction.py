"""A stock generator's predicted land and forests, against what the server generates."""

from support import LiveTest
from rig.prediction import compare

GAME = "minetest_game"
# A seed that a double cannot hold.
V7 = {"mg_name": "v7", "fixed_map_seed": 2**64 - 2**32 + 1}


class PredictionTest(LiveTest):
    def test_v7_is_predicted_with_its_forests(self):
        report = compare(self.world, GAME, V7, chunks=10)
        self.assertEqual(report["faults"], 0)
        self.assertGreater(report["near"], 0.95)
        self.assertGreater(report["right_top"], 0.9)
        self.assertGreater(report["real_share"], 0.03)
        self.assertAlmostEqual(report["share"] / report["real_share"], 1, delta=0.25)
        self.assertAlmostEqual(report["crown"], report["real_crown"], delta=2)
