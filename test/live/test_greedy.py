"""A greedy client and a forger, beside players on the same server."""

import re

from support import LiveTest
from rig.camera import Camera
from rig.crowd import Crowd
from rig.process import wait_until
from rig.server import granting

GRANT = 1024
# High above the land, so that no blocks are waited for.
CAMERA = Camera((0, 400, 0), 0, -25, width=160, height=90)
SERVER = {**granting(GRANT), "static_spawnpoint": "0,400,0", "max_block_generate_distance": 1}
HIGHEST_LAND = 150


class GreedyTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world()

    def crowd(self, server, *arguments):
        return self.enterContext(Crowd(self.folder / "crowd", server.port, *arguments))

    def status_tells(self, server, pattern):
        def find():
            return re.search(pattern, server.order("command", name="tdl_far", text="status"))
        wait_until(find, f"'{pattern}' in the status")

    def test_a_greedy_client_gets_only_its_grant_and_others_their_horizon(self):
        server = self.serve(SERVER)
        greedy = self.crowd(server, "greedy", "flood,deaf,wild,huge,channels")
        self.status_tells(server, r"Refused: [1-9][^|]*Lines closed: [1-9]")
        view = self.visit(server, CAMERA)
        self.assertEqual(view.report["server"]["transport"], "pack")
        self.assertGreater(view.points[view.depth > 0][:, 2].max(), GRANT * 0.9)
        figures = greedy.leave()[0]
        self.assertGreater(figures["tiles"], 0)
        self.assertGreater(figures["refusals"], 0)
        self.assertEqual(figures["leaks"], 0)
        self.assertEqual(server.matches("ERROR"), [])

    def test_a_player_cannot_forge_a_grant_or_a_tile(self):
        server = self.serve({**SERVER, "tdl_far_packs": False})
        forger = self.crowd(server, "greedy", "forge")
        self.status_tells(server, r"Cache hits: [1-9]")
        view = self.visit(server, CAMERA)
        self.assertGreater(forger.leave()[0]["forgeries"], 0)
        self.assertEqual(view.report["server"]["grant"], GRANT)
        land = view.points[view.depth > 0]
        self.assertGreater(land[:, 2].max(), GRANT * 0.9)
        self.assertLess(land[:, 1].max(), HIGHEST_LAND)
