"""An old world of Luanti's under `goanna play`. The mod in own_world_stage/ writes what it sees."""

import json
import shutil
import time
from pathlib import Path

from support import LiveTest
from rig.display import Display
from rig.process import wait_until
from rig.programs import setting_options, write_config

WIDTH, HEIGHT = 320, 180
WORLD = "the first frame of the world"
# The slowest thing to happen is the loss of a breath, every 2 s.
PAUSE_S = 2.3
BUSY_SERVER = {"abm_interval": 0.1, "liquid_update": 0.5, "max_block_send_distance": 2}
# As Luanti writes it, with places in tenths of a node.
CHARACTER = """breath = 10
extended_attributes = {"motto":"Mind the gap"}
hp = 17
name = singleplayer
pitch = 0
position = (50,10,30)
version = 1
yaw = 0
PlayerArgsEnd
List main 1
Width 0
Item default:pick_steel 1 700
EndInventoryList
EndInventory
"""


class OwnWorldTest(LiveTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(Path(__file__).parent / "own_world_stage", self.world / "worldmods/stage")
        write_config(self.world / "world.mt", {"gameid": "minetest_game", "backend": "sqlite3",
                                               "player_backend": "files", "auth_backend": "files"})
        (self.world / "map_meta.txt").write_text("mg_name = singlenode\n[end_of_params]\n")
        (self.world / "auth.txt").write_text("singleplayer::interact,fly:0\n")
        (self.world / "players").mkdir()
        (self.world / "players/singleplayer").write_text(CHARACTER)
        self.display = self.enterContext(Display(self.folder / "x", WIDTH, HEIGHT))
        self.client = self.start(
            ["play", self.world, "--distance", 0, "--size", f"{WIDTH}x{HEIGHT}", "--data-dir",
             self.folder, *setting_options("--server-set", BUSY_SERVER)],
            {"log_level": "info", "fps_max": 15}, environment=self.display.environment)
        self.client.expect(WORLD)
        self.display.xdotool("search", "--sync", "--name", "Goanna", "windowfocus", "--sync")

    def written(self, name):
        file = self.world / f"{name}.json"
        wait_until(file.exists, file.name)
        return json.loads(file.read_text())

    def check_character(self):
        self.assertEqual(self.written("joined"), {
            "name": "goanna", "place": {"x": 5, "y": 1, "z": 3}, "hp": 17, "may_fly": True,
            "item": "default:pick_steel 1 700", "motto": "Mind the gap"})
        self.assertEqual((self.world / "players/singleplayer").read_text(), CHARACTER)

    def check_pause(self):
        wait_until(lambda: all(self.written("latest").values()), "everything to start")
        self.display.xdotool("key", "Escape")
        before = self.written("pause")
        time.sleep(PAUSE_S)
        self.display.xdotool("key", "Escape")
        self.assertEqual(self.written("resume"), before)
        wait_until(lambda: not self.written("latest").items() & before.items(),
                   f"everything to go on from {before}", 60)

    def check_presets(self):
        conf = self.folder / "goanna.conf"
        self.display.xdotool("key", "Escape", "Down", "Return", "Down")
        for preset, viewing_range in (("Low", 96), ("Medium", 128)):
            self.display.xdotool("key", "Right")
            wait_until(lambda: conf.exists() and f"viewing_range = {viewing_range}\n"
                       in conf.read_text(), f"{preset} to be saved")

    def test_the_character_comes_along_and_the_world_pauses(self):
        self.check_character()
        self.check_pause()
        self.check_presets()
