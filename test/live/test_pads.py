"""Terrain pads on a real server: the map, the far terrain and the people on them."""

import itertools
import shutil
from pathlib import Path

import numpy as np

from support import LiveTest, read_depth
from rig.camera import Camera
from rig.client import joining
from rig.display import Display
from rig.process import wait_until
from rig.server import granting

# Two mapchunks wide and long, meeting at 48.
LOW, HIGH = (8, 48, 8), (87, 127, 87)
WOODED = {"tdl_place_decorations": True}
MESA = {"id": "mesa", "x": 48, "z": 2000, "half_x": 60, "half_z": 60, "height_offset": 30}
MESA_TOP = (48, 305.5, 2000)
FROM_AFAR = Camera((48, 900, 1000), pitch=-31, fov=12, width=160, height=90)


def hillside(x, z):
    return np.clip(80 + 0.25 * (x - 48) + 0.1 * (z - 48), 20, 400)


class Survey:
    """The columns of a box; index its arrays with `at`."""

    def __init__(self, server, low=LOW, high=HIGH):
        self.low = low
        for name, values in server.order("survey", low=low, high=high).items():
            setattr(self, name, np.reshape(values, (-1, high[0] - low[0] + 1)))

    def at(self, x, z, reach=0):
        x, z = x - self.low[0], z - self.low[2]
        return np.s_[z - reach:z + reach + 1, x - reach:x + reach + 1]


class PadsTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world(hillside)
        shutil.copytree(Path(__file__).parent / "pads_stage", self.world / "worldmods/pads_stage")

    def call(self, server, function, argument):
        answer = server.order("pads", call=function, argument=argument)
        self.assertTrue(answer["result"], answer)
        return answer["result"]

    def command(self, server, text):
        ok, reply = server.order("command", text=text)
        self.assertTrue(ok, reply)
        return reply

    def probe(self, server, name):
        """Waits until the land has been reshaped."""
        def attempt():
            first_line = len(server.lines)
            self.command(server, f"probe {name}")
            result = server.expect(r"\[chat\] Probe of .*", first_line)[0]
            return "still being reshaped" not in result and result
        return wait_until(attempt, "the reshaping to end")

    def assert_probe_passes(self, server, name):
        self.assertRegex(self.probe(server, name), "passed.*Generated nodes agree at all"
                         ".*Mapchunks meet at all.*Far tiles agree at all")

    def await_survey(self, server, is_done):
        return wait_until(lambda: is_done(found := Survey(server)) and found, "the land to move")

    def test_new_land_and_old_land_get_the_same_pad_notch_and_road(self):
        with self.serve({**granting(512), **WOODED}) as server:
            server.order("emerge", low=LOW, high=(47, *HIGH[1:]))
            self.command(server, "route lane 10,44 86,44 width=3")
            self.command(server, "add yard 12 20 x=48 z=48 yaw=30 apron=4")
            self.command(server, "notch well 3 3 9 x=48 z=50")
            y = self.call(server, "get", "yard")["y"]
        with self.serve({**granting(512), **WOODED}) as server:
            self.assertEqual(self.call(server, "get", "yard")["y"], y)
            server.order("emerge", low=LOW, high=HIGH)
            for name in ("lane", "yard", "well"):
                self.probe(server, name)
            self.assert_probe_passes(server, "yard")
            land = Survey(server)
            np.testing.assert_array_equal(land.map, land.planned)
            self.assertEqual(y, 80)
            self.assertTrue((land.map[land.at(48, 50, 1)] == y - 9).all())
            self.assertTrue((land.map[land.at(48, 44, 4)] == y).all())
            self.assertEqual(land.top[land.at(20, 44)], "horizon:gravel")
            self.assertRegex(land.top[land.at(48, 44)].item(), "dirt_with")
            self.assertLessEqual(abs(np.diff(land.map[land.at(48, 44)[0]])).max(), 1)
            self.assertEqual(server.order("node", at=(52, y + 1, 44))["param1"] % 16, 15)

            for name in ("lane", "yard", "well"):
                self.command(server, f"remove {name}")
            self.await_survey(server, lambda land: (land.map == land.natural).all())
            self.assertEqual(server.matches("ERROR|WARNING.*tdl"), [])

    def test_builders_keep_their_work_and_their_footing(self):
        server = self.serve({"default_privs": "interact, pads"})
        server.order("emerge", low=LOW, high=HIGH)
        before = Survey(server)
        ground = int(before.map[before.at(56, 40)].item())
        server.order("place", at=(56, ground + 1, 40), node="horizon:dirt")
        server.order("protect", x=(30, 33), owner="neighbour")
        display = self.enterContext(Display(self.folder / "x", 160, 96))
        self.start([*joining(server.port), "--size=160x96"], {"viewing_range": 32},
                   environment=display.environment)
        server.await_player()
        server.order("teleport", eye=(40, 80.2, 48), yaw=0, pitch=0)
        server.order("mark", first=(38, 78, 40), second=(58, 82, 56))
        server.expect(r"\[chat\] pad preview: 21 x 17 at \(48, 48\).*platform at y = 80")
        self.assertEqual(self.command(server, "list"), "There are no pads.")

        self.command(server, "add yard height_offset=4")
        self.assertIn("FAILED", self.probe(server, "yard"))
        server.expect(r"\[chat\] \d+ columns were left as they are")
        land = Survey(server)
        spared = np.zeros(land.map.shape, bool)
        spared[land.at(56, 40)] = spared[:, 30 - LOW[0]:34 - LOW[0]] = True
        before.map[before.at(56, 40)] += 1
        np.testing.assert_array_equal(land.map, np.where(spared, before.map, land.planned))

        def stands_at(y):
            return abs(server.order("pose")["eye"][1] - 1.625 - (y + 0.5)) < 0.05
        wait_until(lambda: stands_at(84), "the player to stand on the platform")
        self.command(server, "move yard height_offset=-5")
        wait_until(lambda: stands_at(75), "the player to come down with it")

    def test_a_house_stands_on_its_pad_and_outlasts_it(self):
        server = self.serve({**granting(512), **WOODED})
        [pad] = server.order("village", plots=[
            {"id": "home", "x": 48, "z": 48, "width": 7, "length": 11, "rotation": 90}])
        self.assertEqual((pad["half_x"], pad["half_z"]), (5.5, 3.5))
        corner = (44, pad["y"] + 1, 46)
        self.assertEqual(server.order("node", at=corner)["name"], "horizon:trunk")
        server.order("emerge", low=LOW, high=HIGH)
        self.assert_probe_passes(server, "home")
        self.call(server, "remove", "home")
        self.await_survey(server, lambda land: (land.map != land.natural).sum() <= 7 * 11)
        self.assertEqual(server.order("node", at=corner)["name"], "horizon:trunk")

    def is_mesa_shown(self, depth):
        points = FROM_AFAR.eye + FROM_AFAR.rays() * depth[..., None]
        heights = points[(abs(points - MESA_TOP)[..., ::2] < 50).all(axis=2)][:, 1]
        self.assertGreater(len(heights), 500)
        return abs(heights - MESA_TOP[1]).max() < 0.4

    def test_a_pack_client_sees_a_distant_pad_come_and_go_without_a_hole(self):
        server = self.serve(granting(1500))
        # A flight too slow to matter keeps the frames coming.
        run = self.start([*joining(server.port), *FROM_AFAR.options(), "--offscreen",
                          "--fly-to=148,900,1000", "--speed=0.001", "--depth=%05d.pfm"])
        frames = (run.folder / f"{number:05}.pfm" for number in itertools.count(1))

        def await_frame(shown):
            def look():
                file = next(frames)
                wait_until(file.exists, "a frame")
                depth = read_depth(file)
                file.unlink()
                self.assertEqual((depth == 0).sum(), 0, f"a hole in {file.name}")
                return self.is_mesa_shown(depth) == shown
            wait_until(look, "the far terrain to change")

        await_frame(shown=False)
        self.call(server, "register", MESA)
        await_frame(shown=True)
        self.call(server, "remove", "mesa")
        await_frame(shown=False)

    def test_a_version_1_client_gets_a_distant_pad_when_it_next_asks(self):
        server = self.serve({**granting(1200), "tdl_far_packs": False})
        self.assertFalse(self.is_mesa_shown(self.visit(server, FROM_AFAR).depth))
        self.call(server, "register", MESA)
        self.assertTrue(self.is_mesa_shown(self.visit(server, FROM_AFAR).depth))
