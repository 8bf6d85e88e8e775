"""The packages are whole, and work away from the checkout."""

import os
import pwd
import re
import subprocess
import tarfile
import zipfile

from PIL import Image

from support import SMALL_FRAME, LiveTest
from rig.process import Process
from rig.programs import BINARIES, SOURCE, scratch_environment, setting_options


def output(*command):
    done = subprocess.run(command, text=True, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class InstallTest(LiveTest):
    def pack(self, generator, pattern):
        output("cpack", "--config", BINARIES / "CPackConfig.cmake", "-G", generator,
               "-B", self.folder / "packages")
        return sorted(self.folder.glob(f"packages/{pattern}"))

    def test_the_tarball_flies_from_anywhere_for_an_ordinary_user(self):
        with tarfile.open(*self.pack("TGZ", "*.tar.gz")) as archive:
            self.assertFalse([entry.name for entry in archive if entry.issym()])
            archive.extractall(self.folder / "any where")
        prefix, = self.folder.glob("any where/*")
        for program in ("bin/goanna", "bin/goanna-world", "libexec/goanna/goanna-model"):
            self.assertFalse(bytes(SOURCE) in (prefix / program).read_bytes(), program)

        output("desktop-file-validate", prefix / "share/applications/goanna.desktop")
        for page, option in (("man6/goanna.6", "--fly-to"), ("man1/goanna-world.1", "--seed")):
            self.assertIn(option, output("man", "--local-file", prefix / f"share/man/{page}.gz"))

        home = self.folder / "home"
        self.world = home / "world"
        self.make_world()
        command = [prefix / "bin/goanna", *self.playing(512), "--size=320x180",
                   *setting_options("--set", {**SMALL_FRAME, "viewing_range": 32})]
        if os.geteuid() == 0:
            user = pwd.getpwnam("nobody")
            self.folder.chmod(0o755)
            output("chown", "-R", str(user.pw_uid), home)
            as_user = ["setpriv", f"--reuid={user.pw_uid}", f"--regid={user.pw_gid}",
                       "--clear-groups"]
            if subprocess.run([*as_user, "test", "-w", home]).returncode != 0:
                self.skipTest(f"an ordinary user cannot reach {home}")
            command[:0] = as_user
        with Process(command, home, scratch_environment(home)) as run:
            self.assertEqual(run.wait(), 0, run.account())
        with Image.open(home / "goanna.png") as picture:
            self.assertIsNone(picture.getcolors(100), "the picture is blank")

    def test_the_deb_names_its_libraries_and_a_server(self):
        package, = self.pack("DEB", "*.deb")
        depends = output("dpkg-deb", "--field", package, "Depends")
        for name in ("libsdl2", "libgdal", "libirrlicht", "minetest"):
            self.assertIn(name, depends)
        files = output("dpkg-deb", "--contents", package)
        for name in ("bin/goanna\n", "mods/tdl_far/init.lua", "apps/goanna.png"):
            self.assertIn(name, files)
        self.assertEqual(set(re.findall(r" \./(\w+)/", files)), {"usr"})

    def test_each_zip_is_one_folder_of_its_name(self):
        descriptions = {"horizon": "game.conf", "tdl": "mod.conf", "tdl_far": "mod.conf",
                        "tdl_pads": "mod.conf"}
        zips = {path.name.partition("-")[0]: path for path in self.pack("ZIP", "*.zip")}
        self.assertEqual(zips.keys(), descriptions.keys())
        for name, path in zips.items():
            with zipfile.ZipFile(path) as archive:
                files = archive.namelist()
            self.assertEqual({file.partition("/")[0] for file in files}, {name})
            self.assertIn(f"{name}/{descriptions[name]}", files)
            self.assertIn(f"{name}/LICENSE.txt", files)
