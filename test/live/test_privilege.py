"""A grant that depends on a privilege, and the status that the operator reads."""

from support import LiveTest
from rig.camera import Camera
from rig.server import granting

LESSER, FULL = 600, 2048
# High above the land, so that no blocks are waited for.
CAMERA = Camera((0, 400, 0), 0, -25, width=160, height=90)


class PrivilegeTest(LiveTest):
    def test_the_grant_follows_the_privilege(self):
        self.make_world()
        server = self.serve({**granting(FULL), "tdl_far_unprivileged_distance": LESSER})

        def reach_seen(grant):
            view = self.visit(server, CAMERA)
            self.assertEqual(view.report["server"]["grant"], grant)
            status = server.order("command", name="tdl_far", text="status")
            self.assertIn("Provider: the bake.", status)
            self.assertRegex(status, r"Cache hits: \d+ of [1-9]\d* tiles.* Refused: 0\.")
            return view.points[view.depth > 0][:, 2].max()

        self.assertLessEqual(reach_seen(LESSER), LESSER)
        server.order("grant", player="tester", privilege="far_terrain")
        self.assertGreater(reach_seen(FULL), FULL * 0.9)
