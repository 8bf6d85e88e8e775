"""A stock server on the loopback address, with Goanna's mods and the stage mod."""

import json
import os
import shutil
import socket
from pathlib import Path
from typing import Any, Callable

from .process import Process, wait_until
from .programs import (LOOPBACK, SOURCE, Settings, scratch_environment, server_command,
                       write_config)

STAGE = Path(__file__).parent / "stage"
MODS = (SOURCE / "mods/tdl", SOURCE / "mods/tdl_far", SOURCE / "mods/tdl_pads", STAGE)
BACKENDS = ("backend", "player_backend", "auth_backend", "mod_storage_backend")

BASE_SETTINGS = {
    "bind_address": LOOPBACK,
    "ipv6_server": False,
    "server_announce": False,
    "default_privs": "interact, shout, fly, fast, noclip, teleport",
    "enable_damage": False,
    "disable_anticheat": True,
    "anticheat_flags": "nodigging,nointeraction,nomovement",
    "world_start_time": 9500,
    "time_speed": 0,
    "fixed_map_seed": 1,
}


def granting(distance: int) -> dict[str, object]:
    return {"goanna_far_rendering": True, "goanna_far_rendering_distance": distance}


def free_port() -> int:
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


class Server(Process):
    """Runs `world`: a bake, unless another game is named. Clients key their caches by `port`."""

    def __init__(self, world: Path, settings: Settings, port: int = 0,
                 game: str = "horizon", prepare: Callable[[Path], None] = lambda _: None) -> None:
        """`prepare` may edit the configuration file before the server reads it."""
        self.port = port or free_port()
        self._orders = world / "stage_order.json"
        for mod in MODS if game == "horizon" else [STAGE]:
            shutil.copytree(mod, world / "worldmods" / mod.name, dirs_exist_ok=True)
        write_config(world / "world.mt",
                     {"gameid": game, **dict.fromkeys(BACKENDS, "sqlite3")})
        write_config(world / "server.conf", {**BASE_SETTINGS, **settings})
        prepare(world / "server.conf")
        environment = scratch_environment(world / "home")
        games = [str(SOURCE / "games"), os.environ.get("MINETEST_GAME_PATH", "")]
        for variable in ("LUANTI_GAME_PATH", "MINETEST_GAME_PATH", "MINETEST_SUBGAME_PATH"):
            environment[variable] = os.pathsep.join(filter(None, games))
        super().__init__([*server_command(), "--world", world, "--config", world / "server.conf",
                          "--logfile", "", "--port", self.port], world, environment)
        try:
            self.version = self.expect(r"\[stage\] ready on (\S+)")[1]
        except BaseException:
            self.stop()
            raise

    def order(self, action: str, **details: object) -> Any:
        """Has the stage mod do one of its actions, and returns the answer."""
        first_line = len(self.lines)
        draft = self._orders.with_suffix(".draft")
        draft.write_text(json.dumps({"action": action, **details}))
        draft.rename(self._orders)
        return json.loads(self.expect(r"\[stage\] answer (.*)", first_line)[1])

    def await_player(self) -> None:
        wait_until(lambda: bool(self.order("pose")), "a player to join")
