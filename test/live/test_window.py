"""A real window, driven by real key and mouse events, as the server sees it."""

import numpy as np

from support import LiveTest
from rig.camera import Camera
from rig.client import joining
from rig.display import Display
from rig.process import wait_until
from rig.server import granting

CAMERA = Camera((0, 60, 0), width=480, height=270)
PATIENCE_S = 30


class WindowTest(LiveTest):
    def brightness(self, left, top, right, bottom):
        return np.mean(self.display.picture().crop((left, top, right, bottom)))

    def await_pose(self, accepts, what):
        def accepted():
            pose = self.server.order("pose")
            return pose if accepts(pose) else None
        return wait_until(accepted, what, PATIENCE_S)

    def test_keys_and_mouse(self):
        self.make_world()
        self.server = self.serve(granting(512))
        self.server.order("hold", **CAMERA.pose())
        self.display = self.enterContext(Display(self.folder / "x", CAMERA.width, CAMERA.height))
        xdotool = self.display.xdotool
        run = self.start([*joining(self.server.port), *CAMERA.lens_options()],
                         {"viewing_range": 48}, environment=self.display.environment)
        self.server.await_player()
        corner = (0, 0, 8, 100)
        wait_until(lambda: self.brightness(*corner) > 120, "the sky", PATIENCE_S)
        xdotool("search", "--sync", "--name", "Goanna", "windowfocus", "--sync")

        xdotool("key", "k", "keydown", "w")
        pose = self.await_pose(lambda pose: pose["eye"][2] > 3, "W to move the player along +Z")
        xdotool("keyup", "w")
        self.assertAlmostEqual(pose["eye"][0], 0, delta=0.5)

        for _ in range(10):
            xdotool("mousemove_relative", 20, 5)
        # 0.2 degrees a pixel; a turn to the right lowers the yaw.
        self.await_pose(lambda pose: abs(pose["yaw"] % 360 - 320) < 5
                        and abs(pose["pitch"] + 10) < 2, "the mouse to turn the player")

        corner = (0, 0, 8, 60)
        sky = self.brightness(*corner)
        xdotool("key", "F5")
        wait_until(lambda: self.brightness(*corner) < 0.7 * sky, "F5's panel", PATIENCE_S)

        xdotool("key", "Escape", *["Down"] * 5, "Return")  # Quit
        run.succeed(PATIENCE_S)
        self.server.expect("tester leaves game")
