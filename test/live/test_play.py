"""`goanna play` owns its server, and works with nothing given."""

import signal

from PIL import Image

from support import LiveTest, alive, children
from rig.client import Goanna
from rig.process import wait_until
from rig.programs import write_config


class PlayTest(LiveTest):
    def server_log(self):
        logs = self.folder.glob("client/.cache/goanna/servers/*/server.log")
        return "".join(log.read_text() for log in logs)

    def await_server(self, run):
        wait_until(lambda: "joins game" in self.server_log() or not run.running(), "the player")
        self.assertTrue(run.running(), run.account())
        servers = children(run.child.pid)
        self.assertTrue(servers)
        return servers

    def start_playing(self):
        self.make_world()
        run = self.start([*self.playing(512), "--offscreen", "--size=64x36"])
        return run, self.await_server(run)

    def test_with_no_display_and_no_options_a_picture_is_written_and_named(self):
        home = self.folder / "client"
        self.world = home / "world"
        self.make_world()
        # Only to spare the processor: the frame is full size.
        (home / ".config/goanna").mkdir(parents=True)
        write_config(home / ".config/goanna/goanna.conf",
                     {"viewing_range": 32, "far_distance": 512, "far_cell_pixels": 64})
        run = self.enterContext(Goanna(home, ["play", "world"]))
        servers = self.await_server(run)
        run.succeed()
        self.assertEqual(len(run.lines), 1, run.account())
        with Image.open(run.lines[0].rpartition(": ")[2]) as picture:
            self.assertEqual((picture.format, picture.size), ("PNG", (1280, 720)))
            self.assertIsNone(picture.getcolors(100), "the picture is blank")
        self.assertFalse(any(map(alive, servers)))
        self.assertFalse((home / ".minetest").exists())

    def test_ctrl_c_stops_the_server_cleanly(self):
        run, servers = self.start_playing()
        run.child.send_signal(signal.SIGINT)
        run.succeed()
        self.assertEqual(run.lines, [])
        self.assertFalse(any(map(alive, servers)))
        self.assertIn("Shutting down", self.server_log())

    def test_the_server_ends_when_the_client_is_killed(self):
        run, servers = self.start_playing()
        run.child.kill()
        wait_until(lambda: not any(map(alive, servers)), "the server to end", 60)
        self.assertIn("Shutting down", self.server_log())

    def test_wrong_usage_gives_status_2(self):
        for arguments, named in [
                (["play", "--size=wide"], "--size"), (["play", "--camera=1,2,3"], "--camera"),
                (["play", "--fov=500"], "fov"), (["play", "--set=nonsense=1"], "nonsense"),
                (["play", "--distance=-1"], "--distance"), (["play", "--speed=0"], "--speed"),
                (["play", "--unheard-of"], "--unheard-of"), (["join"], "required")]:
            with self.subTest(arguments):
                self.assert_fails(self.start(arguments), named, status=2)
