"""A server that fails, dawdles, was cut off, or comes back with other land."""

import shutil
import sqlite3
from contextlib import closing

import numpy as np

from support import LiveTest, View, long_test, read_depth, valley
from rig.camera import Camera, commas
from rig.client import joining
from rig.process import wait_until
from rig.server import granting

GRANT = 1024
CAMERA = Camera((0, 150, 0), pitch=-20, width=160, height=90)
SETTINGS = {"viewing_range": 32, "cross_fade": False}

FAILS_ON_JOINING = 'core.register_on_joinplayer(function() error("no sheep") end)'
DAWDLER = """
core.log("action", "[fault] counting sheep")
local finish = os.time() + 20
while os.time() < finish do end
"""
LEVELLER = """
function stage.actions.level(order)
    goanna_register_far_surface(function() return order.height, "mapgen_stone" end,
        {revision = "level " .. order.height})
    stage.answer(true)
end
"""


class ServerFaultTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world()

    def add_mod(self, code, depends=""):
        mod = self.world / "worldmods/fault"
        mod.mkdir(parents=True, exist_ok=True)
        (mod / "mod.conf").write_text(f"name = fault\ndepends = {depends}\n")
        (mod / "init.lua").write_text(code)

    def play(self, *options):
        return self.start([*self.playing(512), "--offscreen", "--size=64x36", *options], SETTINGS)

    def await_flight(self, server, run, z):
        def has_passed():
            self.assertTrue(run.running(), run.account())
            place = server.order("last_place")
            return place and place[2] > z
        wait_until(has_passed, "the flight")

    def test_a_failing_mod_is_quoted(self):
        for code in ('error("no sheep")', FAILS_ON_JOINING):
            with self.subTest(code):
                self.add_mod(code)
                self.assert_fails(self.play(), "the server stopped: .*init.lua:1: no sheep.*\\.log")

    def test_databases_that_the_server_had_only_begun_are_made_again(self):
        (self.world / "map.sqlite").touch()
        (self.world / "mod_storage.sqlite").touch()
        with closing(sqlite3.connect(self.world / "auth.sqlite")) as database:
            database.execute("CREATE TABLE auth (id, name, password, last_login)")
        self.add_mod(FAILS_ON_JOINING)
        self.assert_fails(self.play(), "no sheep")

    @long_test
    def test_a_slow_server_is_quoted(self):
        self.add_mod(DAWDLER)
        self.assert_fails(self.play("--depth=view.pfm", "--timeout=15"),
                          r"slow to start; it last said: \[fault\] counting sheep")

    @long_test
    def test_killed_in_flight_and_restarted_with_other_land(self):
        server = self.serve(granting(GRANT))
        end = (0, CAMERA.eye[1], 5000)
        run = self.start([*joining(server.port), *CAMERA.options(), *View.OPTIONS,
                          f"--fly-to={commas(end)}", "--speed=40"], SETTINGS)
        self.await_flight(server, run, 100)
        server.child.kill()
        self.assert_fails(run, "stopped without warning")
        self.assertFalse((run.folder / "view.pfm").exists())
        old_tiles = list(run.folder.rglob("*.tiles"))
        self.assertEqual(len(old_tiles), 1)

        shutil.rmtree(self.world / "terrain_diffusion")
        self.make_world(lambda x, z: valley(z, x))
        server = self.serve({**granting(GRANT), "tdl_surface_revision": "turned"}, server.port)
        returning = self.visit(server, CAMERA, settings=SETTINGS)
        new = self.view(joining(server.port, "new"), CAMERA, settings=SETTINGS, home="new")
        self.assert_no_holes(returning, 0.9 * GRANT)
        # The one who returns also remembers real land, which is as it was.
        far = np.hypot(new.points[..., 0], new.points[..., 2]) > 600
        self.assertGreater(far.mean(), 0.05)
        np.testing.assert_allclose(returning.depth[far], new.depth[far], atol=0.001)
        self.assertFalse(old_tiles[0].exists())

    @long_test
    def test_the_horizon_stays_through_a_new_revision(self):
        self.add_mod(LEVELLER, "stage, tdl_far")
        server = self.serve(granting(GRANT))
        camera = Camera((0, 400, 0), pitch=-45, width=96, height=54)
        run = self.start([*joining(server.port), *camera.options(), "--offscreen",
                          "--depth=%05d.pfm", "--fly-to=0,400,5000", "--speed=30"], SETTINGS)

        def frames():
            return sorted(run.folder.glob("*.pfm"))

        def is_level(file):
            height = camera.eye[1] + camera.rays()[..., 1] * read_depth(file)
            return np.allclose(height[camera.height // 2:], 200, atol=2)

        self.await_flight(server, run, 10)
        first = len(frames())
        server.order("delay_channels", seconds=0.5)
        server.order("level", height=200)
        wait_until(lambda: is_level(frames()[-1]), "the new land")
        run.stop()
        self.assertFalse(is_level(frames()[first]))
        for file in frames()[first:]:
            self.assertTrue(read_depth(file)[camera.height // 2:].all(), f"a hole in {file.name}")
