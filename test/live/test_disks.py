"""Full and read-only disks: one clear line, and nothing is lost."""

import subprocess
from pathlib import Path

from support import QUICK_SERVER, LiveTest, contents, long_test
from rig.bake import write_dry_bake
from rig.camera import Camera
from rig.client import joining
from rig.process import Failure, Process, wait_until
from rig.programs import BINARIES, scratch_environment, setting_options
from rig.server import granting

MOUNT = 'mount -t tmpfs -o size=24m none "$0" && echo mounted && exec sleep 3600'
TINY_VIEW = ["--offscreen", "--size=64x36", "--set=viewing_range=16"]


class SmallDisk(Process):
    """A file system that only the programs started by `run` have at `path`. We see it at `seen`."""

    def __init__(self, path):
        path.mkdir()
        self.path = path
        self.environment = scratch_environment(path.parent / "client")
        super().__init__(["unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, path],
                         path, self.environment)
        self.seen = Path(f"/proc/{self.child.pid}/root{path}")
        self._entering = ["nsenter", f"--target={self.child.pid}", "--user", "--mount",
                          "--preserve-credentials"]

    def run(self, program, *arguments):
        return Process([*self._entering, BINARIES / program, *arguments], self.path.parent,
                       self.environment)

    def fill(self, spare_bytes=0):
        with open(self.seen / "filler", "ab", buffering=0) as filler:
            try:
                while filler.write(bytes(1 << 20)):
                    pass
            except OSError:
                pass
            filler.truncate(filler.tell() - spare_bytes)

    def empty(self):
        (self.seen / "filler").unlink()

    def protect(self):
        subprocess.run([*self._entering, "mount", "-o", "remount,bind,ro", self.path], check=True)


class DiskTest(LiveTest):
    def setUp(self):
        super().setUp()
        try:
            self.disk = self.enterContext(SmallDisk(self.folder / "disk"))
            self.disk.expect("mounted")
            self.disk.fill()
            self.disk.empty()
        except (Failure, OSError) as fault:
            self.skipTest(f"no private file system can be mounted here: {fault}")
        self.small_world, self.seen_world = self.disk.path / "world", self.disk.seen / "world"

    def run_on_disk(self, *command):
        return self.enterContext(self.disk.run(*command))

    def assert_refused(self, reason, program, *arguments):
        before = contents(self.seen_world)
        run = self.run_on_disk(program, *arguments)
        self.assertEqual((run.wait(), len(run.lines)), (1, 1), run.account())
        self.assertRegex(run.lines[0], f"^{program}: .*{self.disk.path}.*{reason}")
        after = contents(self.seen_world)
        self.assertEqual([name for name in before if after.get(name, 0) != before[name]], [])
        return after.keys() - before.keys()

    def play(self):
        return ["goanna", "play", self.small_world, "--distance=512", *TINY_VIEW,
                *setting_options("--server-set", {**QUICK_SERVER, "server_map_save_interval": 0.3})]

    def make_small_world(self):
        write_dry_bake(self.seen_world, lambda x, z: 20 + 0 * x, edge=64)

    def test_every_writer_names_the_cause_and_leaves_the_world_as_it_was(self):
        self.make_small_world()
        (self.seen_world / "worldmods/tdl").mkdir(parents=True)
        for name in ("worldmods/tdl/init.lua", "server.conf", "land.raw"):
            (self.seen_world / name).write_text("# precious\n")
        (self.seen_world / "world.mt").write_text("gameid = horizon\n")
        writers = [["new", self.small_world, "--size=4000"],
                   ["flat", self.small_world / "land.raw"],
                   ["enable", self.small_world, "--config", self.small_world / "server.conf"]]

        self.disk.fill(spare_bytes=32 << 10)
        for arguments in writers:
            with self.subTest(arguments[0], disk="full"):
                added = self.assert_refused("No space left on device", "goanna-world", *arguments)
                self.assertLessEqual(added, {"goanna_undo", "goanna_undo/mods.conf"})
        self.assert_refused("is full: free at least", *self.play())

        self.disk.empty()
        self.disk.protect()
        for command in [self.play(), *(["goanna-world", *arguments] for arguments in writers)]:
            with self.subTest(command[1], disk="read-only"):
                self.assert_refused("Read-only file system", *command)

    @long_test
    def test_a_disk_that_fills_in_play_keeps_what_was_saved(self):
        self.make_small_world()
        self.assertEqual(self.run_on_disk(*self.play(), f"--depth={self.folder}/1.pfm").wait(), 0)
        saved = (self.seen_world / "map.sqlite").stat().st_size

        run = self.run_on_disk(*self.play(), "--camera=0,25,0,0,0", "--fly-to=0,25,900",
                               "--speed=20", f"--depth={self.folder}/never.pfm")
        wait_until(lambda: (self.seen_world / "map.sqlite").stat().st_size > saved, "new land")
        self.disk.fill()
        self.assert_fails(run, "the server stopped.*is full: free at least")

        self.disk.empty()
        run = self.run_on_disk(*self.play(), f"--depth={self.folder}/2.pfm")
        self.assertEqual((run.wait(), run.lines), (0, []))
        self.assertGreaterEqual((self.seen_world / "map.sqlite").stat().st_size, saved)

    @long_test
    def test_a_full_or_read_only_cache_costs_only_warnings(self):
        self.make_world()
        server = self.serve(granting(1024))
        camera = Camera((0, 40, 0), pitch=-15, width=96, height=54)
        for name, spoil in (("full", self.disk.fill), ("protected", self.disk.protect)):
            with self.subTest(name):
                spoil()
                run = self.run_on_disk(
                    "goanna", *joining(server.port, name), f"--data-dir={self.disk.path}",
                    *camera.options(), "--offscreen", "--set=viewing_range=32",
                    f"--depth={self.folder}/view.pfm")
                self.assertEqual(run.wait(), 0, run.account())
                self.assertEqual(len(run.lines), 3, run.account())  # media, blocks and tiles
                for line in run.lines:
                    self.assertRegex(line, f"{self.disk.path}.*(full|No space|[Rr]ead-?only)")
