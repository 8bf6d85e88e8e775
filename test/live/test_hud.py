"""The HUD, the chat and the maps in a real window, with the server as witness."""

import shutil
from pathlib import Path

import numpy as np

from support import LiveTest
from rig.camera import Camera
from rig.client import joining
from rig.display import Display
from rig.process import wait_until
from rig.server import granting

CAMERA = Camera((0, 60, 0), width=480, height=270)
PATIENCE_S = 90
MAGENTA = "#ff00ff"


def magenta(red, green, blue):
    return (red > 180) & (blue > 180) & (green < 90)


def grassy(red, green, blue):
    return (green > red) & (green > blue + 15)


class HudTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world()
        shutil.copytree(Path(__file__).parent / "hud_stage", self.world / "worldmods/hud_stage")
        self.server = self.serve(granting(2048))
        self.server.order("hold", **CAMERA.pose())
        self.display = self.enterContext(Display(self.folder / "x", CAMERA.width, CAMERA.height))
        run = self.start([*joining(self.server.port), *CAMERA.lens_options()],
                         {"viewing_range": 32, "far_cell_pixels": 16, "fps_max": 20,
                          "language": "de", "log_level": "info"},
                         environment=self.display.environment)
        run.expect("first frame")
        self.display.xdotool("search", "--sync", "--name", "Goanna", "windowfocus", "--sync")

    def where(self, colour, box=None):
        """The columns and rows of such pixels."""
        pixels = np.asarray(self.display.picture().crop(box)).astype(int)
        return np.nonzero(colour(*pixels.transpose(2, 1, 0)))

    def await_count(self, colour, box, accepts, what):
        wait_until(lambda: accepts(len(self.where(colour, box)[0])), what, PATIENCE_S)

    def press(self, *keys):
        self.display.xdotool("key", *keys)

    def await_heard(self, *lines):
        wait_until(lambda: self.server.order("heard") == "\n".join(lines), f"{lines}", PATIENCE_S)

    def check_elements(self):
        square = self.server.order("hud_add", kind="image", element={
            "text": f"[combine:4x4^[noalpha^[colorize:{MAGENTA}:255", "scale": {"x": 5, "y": 5},
            "position": {"x": 0.5, "y": 0.5}, "alignment": {"x": -1, "y": 1}})
        self.server.order("hud_change", id=square, field="offset", value={"x": -100, "y": 7})
        self.await_count(magenta, (120, 142, 140, 162), lambda n: n == 400, "the image in place")
        self.press("F1")
        self.await_count(magenta, None, lambda n: n == 0, "F1 to hide it")
        self.press("F1")
        self.await_count(magenta, None, lambda n: n == 400, "F1 to bring it back")
        self.server.order("hud_change", id=square, field="text", value="")

    def check_translated_infotext(self):
        self.server.order("fill", low=(0, 60, 3), high=(0, 60, 3), node="horizon:stone")
        self.server.order("label", at=(0, 60, 3), colour=MAGENTA)
        below_crosshair = (140, 170, 340, 200)
        self.await_count(magenta, below_crosshair, bool, "the infotext")
        # "Eine Kiste" is 70 pixels wide, and "A crate" 50.
        self.assertGreater(np.ptp(self.where(magenta, below_crosshair)[0]), 60)

    def check_chat(self):
        self.server.order("greet", colour=MAGENTA)
        chat = (0, 0, 340, 120)
        self.await_count(magenta, chat, bool, "the greeting")
        self.press("F2")
        self.await_count(magenta, chat, lambda n: n == 0, "F2 to hide it")
        self.press("F10")
        self.await_count(magenta, (0, 110, 130, 170), bool, "the console's last line")

        self.display.xdotool("type", "hi TES")
        self.press("Tab", "Return", "Up", "ctrl+a", "ctrl+c", "End", "ctrl+v", "Return")
        self.await_heard("hi tester", "hi testerhi tester")
        two_lines_up = (0, 0, 130, 95)
        self.await_count(magenta, two_lines_up, bool, "both lines to come back")
        self.display.xdotool("mousemove", 20, self.where(magenta, chat)[1].min() + 3, "click", 3)
        self.press("ctrl+v", "Return", "Escape")
        self.await_heard("hi tester", "hi testerhi tester", "Grüß dich, tester!")

    def check_maps(self):
        corner, sky = (420, 25, 455, 60), (0, 0, 480, 80)
        self.await_count(grassy, corner, lambda n: n == 0, "the sky")
        self.server.order("minimap_modes", modes=[{"type": "surface", "size": 128}])
        self.await_count(grassy, corner, lambda n: n > 600, "land on the minimap")
        self.press("m")
        self.await_count(grassy, sky, lambda n: n > 8000, "land on the world map")
        self.server.order("hud_flags", flags={"minimap": False})
        self.await_count(grassy, sky, lambda n: n == 0, "the server to forbid both maps")

    def test_hud_chat_and_maps(self):
        self.check_elements()
        self.check_translated_infotext()
        self.check_chat()
        self.check_maps()
