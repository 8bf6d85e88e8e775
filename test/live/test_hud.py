"""The HUD, the chat and the maps in a real window, with the server as witness."""

import shutil
from pathlib import Path

import numpy as np
from PIL import Image

from devices import Browser
from support import LiveTest
from rig.camera import Camera
from rig.client import joining
from rig.display import Display
from rig.process import wait_until
from rig.server import granting

CAMERA = Camera((0, 60, 0), width=480, height=270)
PATIENCE_S = 90
MAGENTA = "#ff00ff"
ADDRESS = "https://example.invalid/wiki/Goanna_(lizard)"


def magenta(red, green, blue):
    return (red > 180) & (blue > 180) & (green < 90)


def grassy(red, green, blue):
    return (green > red) & (green > blue + 15)


def radar_green(red, green, blue):
    return (green > 150) & (red < 90) & (blue < 130)


def link_blue(red, green, blue):
    return (red == 140) & (green == 190) & (blue == 255)


def write_textures(folder):
    """Bubbles of a colour that can be found, and a square minimap that lacks its upper half."""
    folder.mkdir()
    Image.new("RGB", (4, 4), MAGENTA).save(folder / "bubble.png")
    mask = Image.new("RGBA", (512, 512))
    mask.paste("white", (0, 256, 512, 512))
    mask.save(folder / "minimap_mask_square.png")


class HudTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world()
        shutil.copytree(Path(__file__).parent / "hud_stage", self.world / "worldmods/hud_stage")
        write_textures(self.world / "worldmods/hud_stage/textures")
        self.browser = Browser(self.folder / "bin")
        self.server = self.serve({**granting(2048), "enable_damage": True})
        self.server.order("hold", **CAMERA.pose())
        self.display = self.enterContext(Display(self.folder / "x", CAMERA.width, CAMERA.height))
        run = self.start([*joining(self.server.port), *CAMERA.lens_options()],
                         {"viewing_range": 32, "far_cell_pixels": 16, "fps_max": 20,
                          "language": "de", "log_level": "info"},
                         environment=self.display.environment | self.browser.environment)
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

    def check_breath(self):
        self.server.order("hold_breath")
        self.await_count(magenta, None, bool, "the bubbles")
        self.server.order("hud_flags", flags={"breathbar": False})
        self.await_count(magenta, None, lambda n: n == 0, "the server to hide them")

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
        wait_until(lambda: self.display.clipboard() == "Grüß dich, tester!", "the copy")
        with self.display.offer_clipboard("Привет"):
            self.press("ctrl+v", "Return")
            self.await_heard("hi tester", "hi testerhi tester", "Привет")

    def check_scrolling_and_a_link(self):
        log = (0, 0, 480, 150)
        self.server.order("say", lines=["..."] * 6 + [f"(See {ADDRESS}.)"])
        self.await_count(link_blue, log, bool, "the link")
        self.await_count(magenta, log, lambda n: n == 0, "the greeting to have left the console")
        self.press("Page_Up")
        self.await_count(magenta, log, bool, "Page Up to bring it back")
        self.await_count(link_blue, log, lambda n: n == 0, "the link to have left")
        self.display.xdotool("click", "--repeat", 3, "--delay", 0, 5)
        self.await_count(link_blue, (0, 120, 480, 140), bool, "the wheel to bring that back")

        self.display.xdotool("mousemove", 100, 130, "click", 1)
        self.await_count(link_blue, log, lambda n: n == 0, "the question")
        self.assertEqual(self.browser.opened(), [])
        self.display.xdotool("mousemove", 175, 204)  # Open, which is deaf at first
        wait_until(lambda: self.browser.opened() or self.display.xdotool("click", 1, "sleep", 0.2),
                   "the browser", PATIENCE_S)
        self.assertEqual(self.browser.opened(), [ADDRESS])

    def check_maps(self):
        corner, sky = (420, 25, 455, 60), (0, 0, 480, 80)
        self.await_count(grassy, corner, lambda n: n == 0, "the sky")
        self.server.order("minimap_modes", modes=[{"type": "surface", "size": 128}])
        self.await_count(grassy, corner, lambda n: n > 600, "land on the minimap")
        self.press("shift+v")
        self.await_count(grassy, (403, 11, 469, 42), lambda n: n == 0, "the mask's clear half")
        self.await_count(grassy, (403, 46, 469, 77), lambda n: n > 1500, "its solid half")
        self.press("m")
        self.await_count(grassy, sky, lambda n: n > 8000, "land on the world map")
        self.server.order("hud_flags", flags={"minimap": False})
        self.await_count(grassy, sky, lambda n: n == 0, "the server to forbid both maps")

    def check_radar(self):
        corner = (403, 46, 469, 77)
        self.server.order("minimap_modes", modes=[{"type": "radar", "size": 32}])
        self.server.order("hud_flags", flags={"minimap": True, "minimap_radar": True})
        self.await_count(radar_green, corner, lambda n: n > 500, "the radar")
        self.server.order("hud_flags", flags={"minimap_radar": False})
        self.await_count(radar_green, corner, lambda n: n == 0, "the server to forbid it")

    def test_hud_chat_and_maps(self):
        self.check_elements()
        self.check_breath()
        self.check_translated_infotext()
        self.check_chat()
        self.check_scrolling_and_a_link()
        self.check_maps()
        self.check_radar()
