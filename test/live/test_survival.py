"""A first day in Minetest Game, played with keys and mouse in a real window.

The mod in homestead/ builds the yard and tells what the server sees. Slots are found by Luanti's
own layout, so the forms must be where that client would put them.
"""

import json
import shutil
from pathlib import Path

import numpy as np

from support import LiveTest
from rig.client import joining
from rig.display import Display
from rig.process import Failure, wait_until
from rig.server import Server

WIDTH, HEIGHT = 480, 400
PATIENCE_S = 60
FLOOR, EYE_HEIGHT = 0.5, 1.625
SERVER = {"mg_name": "singlenode", "default_privs": "interact, shout", "enable_damage": True,
          "static_spawnpoint": "0, 0.6, 0", "bones_mode": "keep", "dedicated_server_step": 0.02,
          "max_block_send_distance": 3, "max_block_generate_distance": 3,
          "disable_anticheat": False, "anticheat_flags": "digging,interaction,nomovement"}
LEFT, RIGHT = 1, 3


class Form:
    """Of 8 columns in the old coordinates, and too high for the window, to which it is fitted."""

    def __init__(self, height, **lists):
        self.lists = lists
        self.slot = 0.9 * HEIGHT / (15 / 13 * (0.85 + height))
        self.step = self.slot * np.array([5 / 4, 15 / 13])
        span = self.step * (7, height - 1) + (0, self.step[1] * 0.35 * 2 / 3)
        self.first_centre = (np.array([WIDTH, HEIGHT]) - span) / 2

    def centre(self, name, number):
        x, y, columns = self.lists[name]
        row, column = divmod(number - 1, columns)
        return np.rint(self.first_centre + self.step * (x + column, y + row)).astype(int)


INVENTORY = Form(9.1, main=(0, 5.2, 8), craft=(1.75, 0.5, 3), preview=(5.75, 1.5, 1))
CHEST = Form(9, main=(0, 4.85, 8), chest=(0, 0.3, 8))
FURNACE = Form(8.5, main=(0, 4.25, 8), src=(2.75, 0.5, 1), fuel=(2.75, 2.5, 1), dst=(4.75, 0.96, 2))


class SurvivalTest(LiveTest):
    def seen(self):
        reports = self.server.matches(r"\[homestead\] sees (.*)")
        return json.loads(reports[-1][1]) if reports else {}

    def wait(self, what, find):
        try:
            wait_until(find, what, PATIENCE_S)
        except Failure as failure:
            self.display.picture().save(self.folder / "failure.png")
            self.fail(f"{failure}; the server sees {self.seen()}; {self.client.account()}")

    def expect(self, facts):
        self.wait(facts, lambda: facts == {key: self.seen().get(key) for key in facts})

    def input(self, words):
        self.display.xdotool(*words.split())

    def enter(self, text):
        self.display.xdotool("type", text)
        self.input("key Return")

    def await_form(self, shown=True):
        """A form dims the white sky, and so does the chat."""
        self.wait(f"a form to be {'shown' if shown else 'closed'}",
                  lambda: (min(self.display.picture().getpixel((WIDTH - 2, 2))) < 150) == shown)

    def open(self, form, words):
        self.form = form
        self.input(words)
        self.await_form()

    def close(self):
        self.input("key Escape")
        self.await_form(False)

    def at(self, name, number=1):
        return "mousemove {} {}".format(*self.form.centre(name, number))

    def click(self, name, number=1, button=LEFT):
        self.input(f"{self.at(name, number)} click {button}")

    def await_icon(self, name, number=1):
        """Slots are dark, and the pointer is black and white."""
        centre = self.form.centre(name, number)

        def shows():
            pixels = np.asarray(self.display.picture().crop((*centre - 8, *centre + 8)))
            return np.any((pixels > 100) & (pixels < 250))
        self.wait(f"an icon in {name} {number}", shows)

    def take(self, name, number=1, button=LEFT):
        self.await_icon(name, number)
        self.click(name, number, button)

    def shift_click(self, name, number=1):
        self.await_icon(name, number)
        self.input(f"{self.at(name, number)} keydown shift click {LEFT} keyup shift")

    def stand(self, x, pitch, drop=0.5):
        """The landing shows that the client has taken the place and the view."""
        first_line = len(self.server.lines)
        self.server.order("teleport", eye=[x, FLOOR + EYE_HEIGHT + drop, 0], yaw=0, pitch=pitch)
        self.wait("the fall", lambda: self.server.matches(r"\[homestead\] sees", first_line))
        self.expect({"height": FLOOR})

    def join(self):
        self.client = self.start([*joining(self.server.port), "--size", f"{WIDTH}x{HEIGHT}"],
                                 {"viewing_range": 32, "fps_max": 30},
                                 environment=self.display.environment)
        self.server.await_player()
        self.await_form(False)
        self.input("search --sync --name Goanna windowfocus --sync")

    def chop_a_tree(self):
        for logs, pitch in enumerate((0, -35), 1):
            self.stand(0, pitch)
            self.input(f"mousedown {LEFT}")
            self.expect({"player.main.1": f"tree {logs}"})
            self.input(f"mouseup {LEFT}")

    def craft_planks(self):
        self.open(INVENTORY, "key i")
        self.take("main", 1)
        self.click("craft", 5)
        self.shift_click("preview")
        self.expect({"player.main.1": "wood 8", "player.craft.5": None})

    def craft_a_pickaxe(self):
        self.take("main", 1)
        self.click("craft", 1, RIGHT)
        self.click("main", 1)
        self.take("preview")
        self.input(self.at("main", 2))
        self.await_icon("main", 2)
        self.click("main", 2)
        self.expect({"player.main.1": "wood 7", "player.main.2": "stick 4"})

        self.take("main", 1, RIGHT)
        self.input(f"{self.at('craft', 1)} mousedown {LEFT}")
        for number in (2, 3):
            self.input(self.at("craft", number))
            self.await_icon("craft", number - 1)
        self.input(f"mouseup {LEFT}")
        self.click("main", 1)
        self.take("main", 2)
        self.click("craft", 5, RIGHT)
        self.click("craft", 8, RIGHT)
        self.click("main", 2)
        self.shift_click("preview")
        self.expect({"player.main.1": "wood 4", "player.main.2": "stick 2",
                     "player.main.3": "pick_wood 1"})
        self.close()

    def use_a_chest(self):
        self.stand(2, -30)
        self.open(CHEST, f"click {RIGHT}")
        self.take("chest", 1, RIGHT)
        self.click("main", 2)
        self.expect({"chest.main.1": "stick 2", "player.main.2": "sand 9"})
        self.click("chest", 10, RIGHT)
        self.input(f"mousemove 4 {HEIGHT // 2} click {LEFT}")
        self.expect({"chest.main.1": None, "chest.main.10": "stick 1", "dropped": "default:stick"})
        self.close()

    def use_a_furnace(self):
        self.stand(4, -30)
        self.open(FURNACE, f"click {RIGHT}")
        self.take("main", 1)
        self.click("fuel")
        self.take("main", 2)
        self.click("src", 1, RIGHT)
        self.click("main", 2)
        self.expect({"furnace.dst.1": "glass 1", "furnace.fuel.1": "wood 3"})
        self.shift_click("dst")
        self.expect({"player.main.1": "glass 1", "player.main.2": "sand 8"})
        self.close()

    def write_on_a_sign(self):
        """With glass in hand, which must not be built against the sign."""
        self.stand(9, 0)
        self.open(None, f"click {RIGHT}")
        self.enter("Home; [sweet] home")
        self.expect({"sign": "Home; [sweet] home", "player.main.1": "glass 1"})
        self.await_form(False)

    def chat(self):
        self.open(None, "key t")
        self.enter("Good night")
        self.expect({"said": "Good night"})
        self.await_form(False)

    def die_and_respawn(self):
        self.server.order("teleport", eye=[8, 36, 0], yaw=0, pitch=0)
        self.expect({"deaths": 1})
        self.await_form()
        self.wait("the respawn", lambda: self.input("key Return") or self.seen()["hp"] == 20)

    def quit_and_come_back(self):
        self.client.stop()
        self.server.expect("tester leaves game")
        self.join()
        self.stand(2, -30)
        self.open(CHEST, f"click {RIGHT}")
        self.shift_click("chest", 10)
        self.expect({"player.main.3": "pick_wood 1", "player.main.4": "stick 1"})
        self.close()

    def build_against_the_chest(self):
        self.input(f"keydown shift click {RIGHT}")
        self.expect({"player.main.1": None, "cheat": None})

    def test_first_day(self):
        shutil.copytree(Path(__file__).parent / "homestead", self.world / "worldmods/homestead")
        self.server = self.enterContext(Server(self.world, SERVER, game="minetest_game"))
        self.display = self.enterContext(Display(self.folder / "x", WIDTH, HEIGHT))
        self.server.expect(r"\[homestead\] built")
        self.join()
        self.chop_a_tree()
        self.craft_planks()
        self.craft_a_pickaxe()
        self.use_a_chest()
        self.use_a_furnace()
        self.write_on_a_sign()
        self.chat()
        self.die_and_respawn()
        self.quit_and_come_back()
        self.build_against_the_chest()
