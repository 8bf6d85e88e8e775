"""Things that a height map cannot hold, and what the server allows to be seen."""

import numpy as np

from support import PLAIN_HEIGHT, VIEWING_RANGE, LiveTest
from rig.camera import Camera
from rig.server import granting

EYE = (0, PLAIN_HEIGHT + 20, 0)
# A block is sent if any of it is in range.
BLOCK_DIAGONAL = 28


def sharpest_edge(colours, where):
    """The largest step in colour between neighbouring pixels that are both in `where`."""
    steps = [abs(np.diff(colours, axis=axis)).max(axis=2)[both] for axis, both in
             enumerate([where[1:] & where[:-1], where[:, 1:] & where[:, :-1]])]
    return np.concatenate(steps).max()


class SceneTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world()

    def test_a_floating_slab_has_sky_under_it(self):
        server = self.serve(granting(512))
        server.order("fill", low=(-32, 112, 300), high=(31, 119, 331), node="horizon:stone")
        view = self.visit(server, Camera(EYE, fov=50))
        for x in (-24, 0, 24):
            self.assertAlmostEqual(view.depth_toward((x, 116, 300)), 310, delta=20)
            for y in range(50, 100, 5):
                self.assertEqual(view.depth_toward((x, y, 300)), 0, (x, y))
            self.assertAlmostEqual(view.depth_toward((x, PLAIN_HEIGHT, 316)), 316, delta=30)

    def test_a_visited_tower_stands_after_a_restart_but_only_under_a_grant(self):
        # Without the real map, only the block store can know of the tower.
        settings = {**granting(2048), "tdl_far_real_map": False}
        top = (0, PLAIN_HEIGHT + 60, 1500)
        from_afar = Camera(EYE, fov=20)
        with self.serve(settings) as server:
            server.order("fill", low=(-16, PLAIN_HEIGHT, 1500), high=(15, 95, 1515),
                         node="horizon:wood")
            near = self.visit(server, Camera((0, 60, 1445)))
            self.assertAlmostEqual(near.depth_toward(top), 58, delta=2)
        with self.serve(settings, server.port) as server:
            self.assertAlmostEqual(self.visit(server, from_afar).depth_toward(top), 1500, delta=20)
            self.assertEqual(self.visit(server, from_afar, home="stranger").depth_toward(top), 0)
        with self.serve({}, server.port) as server:
            view = self.visit(server, Camera((0, PLAIN_HEIGHT + 20, 1250)))
        self.assertEqual(view.report["server"]["transport"], "none")
        self.assertEqual((view.report["server"]["grant"], view.report["far"]["tiles"]), (0, 0))
        self.assertGreater((view.depth > 0).mean(), 0.2)
        self.assertLess(view.depth.max(), VIEWING_RANGE + BLOCK_DIAGONAL)

    def test_a_cave_shows_only_its_walls(self):
        # By default a server keeps unlit blocks to itself from 64 nodes on.
        server = self.serve({**granting(1024), "block_send_optimize_distance": 12})
        # Under a hillside, and long enough to reach from full detail into the voxels.
        low, high = np.array([280, 30, -8]), np.array([303, 45, 79])
        server.order("fill", low=low.tolist(), high=high.tolist(), node="air")
        camera = Camera((290, 37, 0), yaw=-5, pitch=8, fov=90)
        view = self.visit(server, camera)
        rays = camera.rays()
        walls = (np.where(rays > 0, high + 0.5, low - 0.5) - camera.eye) / rays
        expected = walls.min(axis=2)
        self.assertEqual((view.depth == 0).sum(), 0)
        np.testing.assert_allclose(view.depth[expected < 30], expected[expected < 30], rtol=0.02)
        np.testing.assert_allclose(view.depth, expected, rtol=0.3)

    def test_a_cave_beyond_the_blocks_ends_in_darkness(self):
        server = self.serve(granting(1024))
        server.order("fill", low=(280, 20, -8), high=(311, 45, 200), node="air")
        view = self.visit(server, Camera((296, 33, 0), fov=40))
        self.assertGreater((view.depth > 50).sum(), 1000)
        self.assertLess(view.colours[view.depth > 50].max(), 40)

    def test_summaries_alone_draw_the_land(self):
        server = self.serve({**granting(640), "tdl_far_surface_tiles": False})
        view = self.visit(server, Camera((0, 80, 0), yaw=30))
        self.assertEqual(view.report["server"]["transport"], "summaries")
        self.assertEqual(view.report["far"]["tiles"], 0)
        self.assertGreater((view.depth > 300).sum(), 1000)
        self.assert_no_holes(view, reach=550)

    def test_a_fog_distance_hides_far_terrain(self):
        server = self.serve(granting(1024))
        if tuple(map(int, server.version.split(".")[:2])) < (5, 8):
            self.skipTest(f"mods set a fog distance from 5.8 on, and this is {server.version}")
        camera = Camera(EYE, yaw=30)
        clear = self.visit(server, camera)
        server.order("fog", distance=150)
        foggy = self.visit(server, camera)
        beyond = (clear.depth > 170) | (clear.depth == 0)
        self.assertGreater((clear.depth > 170).sum(), 2000)
        self.assertGreater(sharpest_edge(clear.colours, beyond), 30)
        self.assertLess(sharpest_edge(foggy.colours, beyond), 8)
        self.assertGreater((foggy.depth > 0).mean(), 0.2)
