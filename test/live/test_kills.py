"""Each program is killed at 50 seeded moments, and all that it has stored opens afterwards.

A moment is a number of write calls, not a time, so that the kills fall where harm can be done.
"""

import hashlib
import os
import random
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import numpy as np

from support import LiveTest, View, alive, children, contents, long_test
from rig.camera import Camera
from rig.client import Goanna
from rig.process import wait_until

KILLS, KILLS_PER_WORLD = 50, 10
POLL_S = 0.0005
# Later runs find much stored already, and may never write as often as the first.
LONGEST_LULL_S = 3
CAMERA = Camera((0, 40, 0), yaw=-60, pitch=-15, width=96, height=54)
SETTINGS = {"viewing_range": 32, "cross_fade": False}
SERVER_SETTINGS = {"server_map_save_interval": 0.3, "chunksize": 2, "fixed_map_seed": 1}


def writes(pid):
    try:
        return int(Path(f"/proc/{pid}/io").read_text().split("syscw:")[1].split()[0])
    except OSError:
        return 0


def await_writes(pid, count):
    """Returns early if the process ends or has stopped writing."""
    last, since = 0, time.monotonic()
    while alive(pid) and (now := writes(pid)) < count:
        if now != last or now == 0:
            last, since = now, time.monotonic()
        elif time.monotonic() > since + LONGEST_LULL_S:
            return
        time.sleep(POLL_S)


def server_of(run):
    """The child of the launcher's keeper."""
    def find():
        assert run.running(), run.account()
        return [pid for keeper in children(run.child.pid) for pid in children(keeper)]
    return wait_until(find, "the server")[0]


@long_test
class KillTest(LiveTest):
    def setUp(self):
        if not Path("/proc/self/io").exists():
            self.skipTest("this kernel does not count write calls")
        super().setUp()
        self.chance = random.Random(1)

    def assert_stores_open(self):
        for path in list(self.folder.rglob("*")):
            self.assertNotRegex(path.name, r"\d\.tmp$|\.damaged$")
            if path.parent.name == "sha1-v1":
                self.assertEqual(hashlib.sha1(path.read_bytes()).hexdigest(), path.name)
            if path.suffix in (".sqlite", ".tiles", ".blocks"):
                self.assert_database_opens(path)

    def assert_database_opens(self, path):
        """A copy, so that the program itself is left to roll the journal back."""
        for suffix in ("", "-journal"):
            Path(f"{self.folder}/copy{suffix}").unlink(missing_ok=True)
            if os.path.exists(f"{path}{suffix}"):
                shutil.copy(f"{path}{suffix}", f"{self.folder}/copy{suffix}")
        with closing(sqlite3.connect(self.folder / "copy")) as database:
            self.assertEqual(database.execute("PRAGMA integrity_check").fetchall(), [("ok",)], path)

    def start_afresh(self):
        for folder in (self.world, self.folder / "client"):
            shutil.rmtree(folder, ignore_errors=True)
        self.make_world()

    def play(self, *options):
        return self.start([*self.playing(512, SERVER_SETTINGS), *CAMERA.options(), "--offscreen",
                           *options], SETTINGS)

    def look(self, victim):
        """Returns the depths, and how often the victim wrote."""
        run = self.play(*View.OPTIONS)
        pid, count = victim(run), 0
        while run.running() and not (run.folder / "report.json").exists():
            count = max(count, writes(pid))
            time.sleep(0.05)
        depth = View(run, CAMERA).depth
        (run.folder / "report.json").unlink()
        self.assertEqual(run.lines, [])
        return depth, count

    def kill_in_play(self, victim, check_ending):
        self.start_afresh()
        expected, total = self.look(victim)
        for _ in range(KILLS // KILLS_PER_WORLD):
            self.start_afresh()
            # Many are early, when files are first made.
            for moment in sorted(total ** self.chance.random() for _ in range(KILLS_PER_WORLD)):
                run = self.play()
                pid = victim(run)
                await_writes(pid, moment)
                keepers = children(run.child.pid)
                self.assertTrue(alive(pid), run.account())
                os.kill(pid, signal.SIGKILL)
                check_ending(run)
                wait_until(lambda: not any(map(alive, keepers)), "the server to end")
                self.assert_stores_open()
            # Even with no kill, a second visit knows more real land in the middle distance.
            np.testing.assert_allclose(self.look(victim)[0], expected, rtol=0.1)
            self.assertEqual(list(self.world.rglob(".goanna-*")), [])

    def test_the_client(self):
        self.kill_in_play(lambda run: run.child.pid,
                          lambda run: self.assertEqual((run.wait(), run.lines), (-9, [])))

    def test_the_server(self):
        self.kill_in_play(
            server_of, lambda run: self.assert_fails(run, "the server stopped: signal 9"))

    def tool(self, *arguments):
        return self.enterContext(Goanna(self.folder, arguments, program="goanna-world"))

    def kill_tool(self, kills, arguments, check=lambda before, killed, after: None):
        """Each kill starts from the world as it is now. Running again must finish the job."""
        original = self.folder / "original"
        self.world.mkdir(exist_ok=True)
        shutil.rmtree(original, ignore_errors=True)
        shutil.copytree(self.world, original)
        before = contents(self.world)
        run = self.tool(*arguments)
        os.waitid(os.P_PID, run.child.pid, os.WEXITED | os.WNOWAIT)
        total = writes(run.child.pid)
        run.succeed()
        after = contents(self.world)

        for _ in range(10 * kills):
            shutil.rmtree(self.world)
            shutil.copytree(original, self.world)
            run = self.tool(*arguments)
            await_writes(run.child.pid, self.chance.randint(1, total - 1))
            run.child.kill()
            if run.wait() == 0:
                continue
            self.assert_stores_open()
            check(before, contents(self.world), after)
            self.tool(*arguments).succeed()
            again = contents(self.world)
            differing = {name for name, _ in again.items() ^ after.items()}
            self.assertEqual(differing - {"tdl_far/real/scanned"}, set())  # a random mark
            if (kills := kills - 1) == 0:
                return
        self.fail("it keeps finishing before the kill")

    def whole(self, folder, *other_states):
        """A check that `folder` is as it was, as it will be, or in one of `other_states`."""
        def check(*states):
            before, killed, after = ({name: data for name, data in state.items()
                                      if name.startswith(folder + "/")} for state in states)
            self.assertTrue(killed in (before, after, *other_states), f"half of {folder}")
        return check

    def test_goanna_world(self):
        for seed in (1, 2):  # a first bake, and one that replaces it
            self.kill_tool(10, ["new", self.world, "--size=4000", f"--seed={seed}"],
                           self.whole("terrain_diffusion"))

        with self.serve() as server:
            server.order("generate", low=(-150, 0, -150), high=(150, 40, 150))
        self.kill_tool(15, ["scan", self.world])

        (self.world / "worldmods/tdl_far/init.lua").write_text("-- an older version\n")
        self.kill_tool(15, ["enable", self.world, "--config", self.world / "server.conf"],
                       self.whole("worldmods/tdl_far", {}))
