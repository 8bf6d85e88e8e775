#!/usr/bin/python3
"""Times Goanna and Luanti's own client in one game: joining with warm caches, and a frame.

Both run in a window, against one disposable server on 127.0.0.1 that grants no far terrain.
GOANNA_SERVER chooses it, MINETEST_GAME_PATH its games, and GOANNA_BINARIES the folder of goanna.
Processor time counts all of a client's threads, and depends less on what else the machine does.
"""

import argparse
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from review import luanti
from rig.camera import Camera
from rig.client import Goanna, joining
from rig.display import Display
from rig.link import Link
from rig.process import Failure, Process, engine_clock, wait_until
from rig.programs import BINARIES, setting_options
from rig.server import Server

JOINS = 3
# Luanti 5.6 refuses a name for a moment after its player has left.
REJOIN_S = 1
LOADING_PATIENCE_S = 180
STRIP_NODES = 40
WORLD = {"mg_name": "v7", "fixed_map_seed": 7, "static_spawnpoint": "0,60,0", "mobs_spawn": False,
         "enable_weather": False, "mcl_doWeatherCycle": False}

Figures = dict[str, float]


@dataclass
class Contest:
    server: Server
    display: Display
    camera: Camera
    viewing_range: int
    scratch: Path
    out: Path

    def luanti(self, port: int) -> Process:
        shutil.rmtree(self.scratch / "luanti/.minetest/clientmods", ignore_errors=True)
        return luanti.start_client(self.scratch / "luanti", self.display, port, self.camera,
                                   self.viewing_range)

    def goanna(self, port: int, *options: str) -> Goanna:
        settings = {"viewing_range": self.viewing_range, "log_level": "info", "vsync": False,
                    "fps_max": 1000, "fps_max_unfocused": 1000, "enable_sound": False}
        return Goanna(self.scratch / "goanna",
                      [*joining(port), *self.camera.lens_options(), *options,
                       *setting_options("--set", settings)], self.display.environment)

    def await_vacancy(self) -> None:
        """A client that is ended may not say goodbye, and its name is taken until it times out."""
        wait_until(lambda: not self.server.order("pose"), "the last client to leave")
        time.sleep(REJOIN_S)

    def join(self, start: Callable[[int], Process], first_frame: str) -> Figures:
        self.await_vacancy()
        line, began = len(self.server.lines), engine_clock()
        with start(self.server.port) as client:
            wait_until(lambda: self.server.matches("joins game", line) or not client.running(),
                       f"{client.command[0]} to join")
            if not client.running():
                raise Failure(f"could not join: {client.account()}")
            joined = {"Joined, s": engine_clock() - began,
                      "Joined, processor s": client.cpu_seconds()}
            client.expect(first_frame)
            return {**joined, "First frame, s": engine_clock() - began}

    def joins(self, start: Callable[[int], Process], first_frame: str) -> Figures:
        runs = [self.join(start, first_frame) for _ in range(JOINS)]
        return {name: statistics.median(run[name] for run in runs) for name in runs[0]}

    def luanti_frames(self) -> Figures:
        with Link(self.server.port) as link, self.luanti(link.port) as client:
            client.expect(luanti.FRAME_LINE)
            if not luanti.wait_for_blocks(link, LOADING_PATIENCE_S):
                print("Luanti's client is still being sent blocks", file=sys.stderr)
            line, used_s = len(client.lines), client.cpu_seconds()
            time.sleep(luanti.WINDOW_S)
            each_ms = [int(found[1]) / 1000 for found in client.matches(luanti.FRAME_LINE, line)]
            used_s = client.cpu_seconds() - used_s
            self.display.picture().save(self.out / "luanti.png")
            if not each_ms:
                raise Failure(f"Luanti's client has stopped drawing: {client.account()}")
        return {"Frame, ms": statistics.median(each_ms),
                "Frame, processor ms": 1000 * used_s / len(each_ms)}

    def goanna_frames(self) -> Figures:
        self.await_vacancy()
        run = self.goanna(self.server.port, "--report=report.json",
                          f"--screenshot={self.out}/goanna.png", f"--timeout={LOADING_PATIENCE_S}")
        used_s = []

        def has_ended() -> bool:
            used_s.append((engine_clock(), run.cpu_seconds()))
            return not run.running()

        with run:
            wait_until(has_ended, "Goanna's report", 2 * LOADING_PATIENCE_S)
        frames = run.report()["frames"]
        # The measured frames end the run, but for the writing of its files.
        span_s, end = frames["count"] * frames["median_ms"] / 1000, used_s[-1][0]
        during = [sample for sample in used_s if 0.25 < (end - sample[0]) / span_s < 1]
        busy = (during[-1][1] - during[0][1]) / (during[-1][0] - during[0][0])
        return {"Frame, ms": frames["median_ms"], "Frame, processor ms": busy * frames["median_ms"]}


def compare(arguments: argparse.Namespace, scratch: Path) -> None:
    camera = Camera((0, arguments.height, 0), pitch=-20, width=1280, height=720)
    with (Server(scratch / "world", WORLD, game=arguments.game) as server,
          Display(scratch / "x", camera.width, camera.height) as display):
        # A client would take a slow map generator for the end of the land.
        reach = arguments.range
        for x in range(-reach, reach, STRIP_NODES):
            server.order("generate", low=[x, -16, -16], high=[x + STRIP_NODES, 100, reach])
        server.order("hold", **camera.pose())
        contest = Contest(server, display, camera, arguments.range, scratch, arguments.out)
        # These also fill the caches.
        theirs, ours = contest.luanti_frames(), contest.goanna_frames()
        theirs |= contest.joins(contest.luanti, luanti.FRAME_LINE)
        ours |= contest.joins(contest.goanna, "first frame")
    print(f"| {arguments.game} | Goanna | {luanti.client_version(scratch)} |\n|---|---|---|")
    for name in ours:
        print(f"| {name} | {ours[name]:.3g} | {theirs[name]:.3g} |")


def give_up(number: int, _frame: object) -> None:
    """Raising lets every program that has been started be stopped."""
    raise Failure("out of time; raise --minutes" if number == signal.SIGALRM else "ended")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="minetest_game")
    parser.add_argument("--range", type=int, default=190, help="the viewing range, in nodes")
    parser.add_argument("--height", type=float, default=60, help="of the eye, over 0,0")
    parser.add_argument("--out", type=lambda name: Path(name).resolve(), metavar="DIR",
                        default=BINARIES / "side-by-side", help="for a screenshot of each")
    parser.add_argument("--minutes", type=int, default=10, help="after which it gives up")
    arguments = parser.parse_args()
    for number in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(number, give_up)
    signal.alarm(60 * arguments.minutes)
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="goanna-sides-") as scratch:
            compare(arguments, Path(scratch))
    except (Failure, OSError, subprocess.SubprocessError) as fault:
        sys.exit(f"side-by-side: {fault}")


if __name__ == "__main__":
    main()
