"""Forms are filled in, in a real window. The mod in forms_stage/ logs what the server receives."""

import json
import shutil
from pathlib import Path

import numpy as np

from devices import Browser, Speakers, write_tone
from support import LiveTest
from rig.client import joining
from rig.display import Display
from rig.process import wait_until

WIDTH, HEIGHT = 240, 160
RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
# Within every form, and clear of its widgets.
BARE_SPOT = (210, 95)
FRAME = "formspec_version[4]size[6,4]bgcolor[;neither]box[0,0;6,4;{}]"
ADDRESS = "https://example.invalid/a?b=$(c)&d"


class FormsTest(LiveTest):
    def join(self, settings, options, environment={}):
        self.make_world()
        shutil.copytree(Path(__file__).parent / "forms_stage", self.world / "worldmods/forms_stage")
        write_tone(self.world / "worldmods/forms_stage/sounds/tone.ogg")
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

    def show(self, name, colour, body, frame=FRAME):
        self.server.order("show_form", name=name,
                          text=frame.format("#%02x%02x%02xff" % colour) + body)
        self.await_colour(colour)

    def check_each_kind_of_form(self):
        self.display.xdotool("key", "i")
        self.await_colour(RED)
        self.assert_sends("key i", "form ''", {"quit": "true"})
        wait_until(lambda: self.colour() != RED, "the inventory to close")
        self.assert_sends("key i Return", "form ''", {"next": "Next"})

        self.await_colour(GREEN)
        self.client.expect(r"skipped in a form: button\[broken\]")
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

    def check_invsize_and_clipboard(self):
        self.show("old", RED, "field_enter_after_edit[a;true]field[1,1;4,1;a;;x]",
                  "invsize[8,4;]bgcolor[{};false]")
        self.assertNotEqual(self.display.picture().getpixel((WIDTH // 2, 4)), RED)
        with self.display.offer_clipboard("Grüße 日本"):
            self.display.xdotool("key", "ctrl+v", "ctrl+a", "ctrl+c")
            wait_until(lambda: self.display.clipboard() == "xGrüße 日本", "the copy")
        self.assert_sends("key Return", "form 'old'", {
            "a": "xGrüße 日本", "key_enter": "true", "key_enter_field": "a", "quit": "true"})

    def check_focus_closing_and_sound(self):
        self.show("firm", GREEN, "allow_close[false]set_focus[b]style[ring;sound=tone]"
                  "field[0,0;3,1;a;;]field[3,0;3,1;b;;x]button[0,3;6,1;ring;Ring]")
        self.assert_sends("key y Escape", "form 'firm'", {"a": "", "b": "xy", "try_quit": "true"})
        self.assertFalse((self.speakers.heard() > 2000).any())
        self.assert_sends("mousemove 120 134 click 1", "form 'firm'",
                          {"a": "", "b": "xy", "ring": "Ring"})
        wait_until(lambda: (self.speakers.heard() > 2000).any(), "the button's sound")

    def check_turned_items(self):
        item = "<item name=forms_stage:card width=40 height=40 {}>"
        self.show("items", BLUE, "hypertext[0,0;6,2;text;"
                  + "".join(map(item.format, ("", "angle=0,60,0", "rotate=yes"))) + "]")

        def widths():
            red, _, blue = np.asarray(self.display.picture().crop((15, 20, 135, 40))).T
            return tuple((red > blue).any(axis=1).reshape(3, 40).sum(axis=1))
        wait_until(lambda: widths()[0] == 40 and 18 < widths()[1] < 26, "a card at an angle")
        wait_until(lambda: widths()[2] > 30, "a spinning card to show its face")
        wait_until(lambda: widths()[2] < 20, "its edge")

    def check_link(self):
        self.show("link", YELLOW, f"button_url[0,0;6,1;site;Site;{ADDRESS}]")
        for answer, opened in (("152 115", []), ("88 115", [ADDRESS])):
            self.assert_sends("mousemove 120 26 click 1", "form 'link'", {"site": "Site"})
            wait_until(lambda: self.colour() != YELLOW, "the question")
            self.repeat_until(f"mousemove {answer} click 1", lambda: self.colour() == YELLOW)
            wait_until(lambda: self.browser.opened() == opened, f"a browser for {opened}")

    def test_forms_in_a_window(self):
        self.display = self.enterContext(Display(self.folder / "x", WIDTH, HEIGHT))
        self.browser, self.speakers = Browser(self.folder / "bin"), Speakers(self.folder)
        self.client = self.join({}, ["--set", "log_level=info"],
                                self.display.environment | self.browser.environment
                                | self.speakers.environment)
        self.client.expect("first frame of the world")
        self.display.xdotool("search", "--sync", "--name", "Goanna", "windowfocus", "--sync")
        self.check_each_kind_of_form()
        self.check_invsize_and_clipboard()
        self.check_focus_closing_and_sound()
        self.check_turned_items()
        self.check_link()
        self.assertEqual(len(self.client.matches("skipped in a form")), 1)

    def test_a_scripted_run_respawns_by_itself(self):
        self.join({"forms_stage_kills": True}, ["--offscreen", "--screenshot=view.png"])
        self.server.expect(r"\[forms\] respawned")
