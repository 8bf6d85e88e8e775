"""Forms are filled in, in a real window. The mod in forms_stage/ logs what the server receives."""

import json
import shutil
from pathlib import Path

from support import LiveTest
from rig.client import joining
from rig.display import Display
from rig.process import wait_until

WIDTH, HEIGHT = 240, 160
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
# Within every form, and clear of its widgets.
BARE_SPOT = (210, 95)


class FormsTest(LiveTest):
    def join(self, settings, options, environment={}):
        self.make_world()
        shutil.copytree(Path(__file__).parent / "forms_stage", self.world / "worldmods/forms_stage")
        self.server = self.serve({"enable_damage": True, **settings})
        return self.start([*joining(self.server.port), "--size", f"{WIDTH}x{HEIGHT}", *options],
                          {"viewing_range": 32, "fps_max": 20}, environment=environment)

    def colour(self):
        return self.display.picture().getpixel(BARE_SPOT)

    def repeat_until(self, words, done):
        def attempt():
            if not done():
                self.display.xdotool(*words.split(), "sleep", 0.5)
            return done()
        wait_until(attempt, f"an effect of '{words}'")

    def assert_sends(self, words, form, fields):
        line = len(self.server.lines)
        self.display.xdotool(*words.split())
        heard = self.server.expect(r"\[forms\] (.*?) (\{.*\})", line)
        self.assertEqual((heard[1], json.loads(heard[2])), (form, fields))

    def await_colour(self, colour):
        wait_until(lambda: self.colour() == colour, f"a form of {colour}")

    def test_each_kind_of_form(self):
        self.display = self.enterContext(Display(self.folder / "x", WIDTH, HEIGHT))
        client = self.join({}, ["--set", "log_level=info"], self.display.environment)
        client.expect("first frame of the world")
        self.display.xdotool("search", "--sync", "--name", "Goanna", "windowfocus", "--sync")

        self.display.xdotool("key", "i")
        self.await_colour(RED)
        self.assert_sends("key i", "form ''", {"quit": "true"})
        wait_until(lambda: self.colour() != RED, "the inventory to close")
        self.assert_sends("key i Return", "form ''", {"next": "Next"})

        self.await_colour(GREEN)
        client.expect(r"skipped in a form: button\[broken\]")
        self.assert_sends("key i o Tab a Return b Tab Down", "form 'survey'",
                          {"who": "io", "story": "a\nb", "pet": "dog"})
        self.assert_sends("mousemove 120 134 click 1", "form 'survey'",
                          {"who": "io", "story": "a\nb", "pet": "dog", "done": "Done"})

        self.await_colour(BLUE)
        self.assert_sends("key space", "form ''", {"last": "Last"})
        wait_until(lambda: self.colour() != BLUE, "the server to close its form")

        self.repeat_until("click 3", lambda: self.colour() == YELLOW)
        self.assert_sends("key e r Return", "node", {
            "text": "older", "key_enter": "true", "key_enter_field": "text", "quit": "true"})

        self.repeat_until("key Return", lambda: self.server.matches("respawned"))
        width = "unmeasured" if self.server.version.startswith("5.6.") else str(WIDTH)
        self.assertEqual(self.server.expect(r"respawned (\S+)")[1], width)

    def test_a_scripted_run_respawns_by_itself(self):
        self.join({"forms_stage_kills": True}, ["--offscreen", "--screenshot=view.png"])
        self.server.expect(r"\[forms\] respawned")
