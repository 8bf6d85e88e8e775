"""A player goes through a course in a real window, on a server with damage and anticheat on.

The mod in course/ asks for keys and clicks, and judges what the server then sees.
"""

import shutil
from pathlib import Path

from support import LiveTest
from rig.client import joining
from rig.display import Display

WIDTH, HEIGHT = 160, 96
STRICT_SERVER = {"default_privs": "interact", "enable_damage": True, "disable_anticheat": False,
                 "anticheat_flags": "digging,interaction,movement", "mapgen_limit": 330}


class CourseTest(LiveTest):
    def test_course(self):
        self.make_world()
        shutil.copytree(Path(__file__).parent / "course", self.world / "worldmods/course")
        server = self.serve(STRICT_SERVER)
        display = self.enterContext(Display(self.folder / "x", WIDTH, HEIGHT))
        server.expect(r"\[course\] built")
        self.start([*joining(server.port), "--size", f"{WIDTH}x{HEIGHT}"], {"viewing_range": 32},
                   environment=display.environment)

        passed, line = [], 0
        while True:
            said = server.expect(r"\[course\] (\S+) ?(.*)", line)
            line = server.lines.index(said.string, line) + 1
            word, rest = said.groups()
            self.assertNotEqual(word, "failed:", f"{rest}, after {passed}")
            if word == "focus":
                display.xdotool("search", "--sync", "--name", "Goanna", "windowfocus", "--sync")
            elif word == "input":
                display.xdotool(*rest.split())
            elif word == "passed":
                passed.append(rest)
            elif word == "finished":
                break
        self.assertIn("dying and respawning", passed)
