"""The launcher and the pause menu in a real window, worked by the keyboard and the mouse."""

import numpy as np
from PIL import Image

from support import LiveTest
from rig.display import Display
from rig.process import wait_until

WIDTH, HEIGHT = 480, 270
ACCENT = (244, 190, 110)
MENU, WORLD = "the menu is drawn", "the first frame of the world"
SETTINGS = {"log_level": "info", "viewing_range": 32, "far_cell_pixels": 64, "fps_max": 15}


class MenuTest(LiveTest):
    def open_menu(self):
        self.display = self.enterContext(Display(self.folder / "x", WIDTH, HEIGHT))
        self.data = self.folder / "data"
        self.client = self.start(["--data-dir", self.data], SETTINGS,
                                 environment=self.display.environment)
        self.client.expect(MENU)
        self.display.xdotool("search", "--sync", "--name", "Goanna", "windowfocus", "--sync")

    def keys(self, names):
        """Words in quotes are typed."""
        for name in names.split():
            if name.startswith("'"):
                self.display.xdotool("type", name.strip("'"))
            else:
                self.display.xdotool("key", name)

    def keys_lead_to(self, names, logged):
        first_line = len(self.client.lines)
        self.keys(names)
        self.client.expect(logged, first_line)

    def await_dialog(self):
        """Its last button is the only accent in the middle of the frame."""
        def accented():
            part = np.asarray(self.display.picture())[HEIGHT // 2:HEIGHT * 2 // 3, WIDTH * 2 // 3:]
            return (part == ACCENT).all(axis=2).sum() > 400
        wait_until(accented, "a dialog")

    def test_a_new_world_is_played_left_and_entered_again(self):
        self.open_menu()
        self.keys("Return 'Isle' Tab Tab Tab Right Right Tab Tab '5' Tab Right")
        first_line = len(self.client.lines)
        self.display.xdotool("mousemove", 408, 240, "click", 1)  # Create
        self.client.expect(WORLD, first_line)
        world = self.data / "worlds/Isle"
        self.assertIn("goanna_distance = 2048", (world / "world.mt").read_text())

        self.keys("F12")
        shot, = wait_until(lambda: list(self.data.glob("screenshots/*.png")), "the screenshot")
        with Image.open(shot) as picture:
            self.assertEqual(picture.size, (WIDTH, HEIGHT))

        self.keys("Escape Down Return Down Down Tab ctrl+a '90' Return")
        conf = self.data / "goanna.conf"
        wait_until(conf.exists, "the setting to be saved")
        self.assertEqual(conf.read_text(), "fov = 90\n")

        self.keys_lead_to("Escape Down Down Return", MENU)
        with Image.open(world / "goanna_view.png") as picture:
            self.assertIsNone(picture.getcolors(100), "the preview is blank")
        self.keys_lead_to("Return", WORLD)
        self.keys("Escape Down Down Down Return")  # Quit
        self.client.succeed()
        self.assertEqual(self.client.matches("warning"), [])

    def test_an_account_is_made_changed_and_guarded(self):
        self.make_world()
        server = self.serve()
        self.open_menu()
        self.keys(f"Down Down Return '127.0.0.1:{server.port}' Tab 'ann' Tab Right Tab")
        self.keys_lead_to("'first-secret' Tab 'first-secre' Return 't' Return", WORLD)
        reconnect = "Escape Down Down Down Return"
        self.keys_lead_to(reconnect, WORLD)

        self.keys("Escape Down Down Return 'first-secret' Tab 'next-secret' Tab 'next-secret'")
        self.keys("Return")
        server.expect("ann changes password")
        self.keys_lead_to("Return Down Down Down Return", WORLD)
        self.keys_lead_to("Escape Down Down Down Down Return", MENU)

        self.keys_lead_to("'first-secret' Return", "wrong password for 'ann'")
        self.await_dialog()
        self.keys_lead_to("Return 'next-secret' Return", WORLD)

        server.stop()
        self.await_dialog()
        server = self.serve(port=server.port)
        self.keys_lead_to("Return", WORLD)

        self.assertIn(f"ann@127.0.0.1:{server.port}", (self.data / "favourites.conf").read_text())
        kept = b"".join(file.read_bytes() for file in self.data.rglob("*") if file.is_file())
        self.assertNotIn(b"-secret", kept + "".join(self.client.lines).encode())
