"""Where the programs are, and the surroundings that they run in."""

import os
import shutil
from pathlib import Path
from typing import Mapping

from .process import Failure

SOURCE = Path(__file__).resolve().parents[3]
BINARIES = Path(os.environ.get("GOANNA_BINARIES", SOURCE / "build")).resolve()
LOOPBACK = "127.0.0.1"

Settings = Mapping[str, object]


def find_program(*names: str) -> str:
    folders = os.pathsep.join([os.environ.get("PATH", ""), "/usr/local/games", "/usr/games"])
    for name in names:
        if path := shutil.which(name, path=folders):
            return os.path.abspath(path)
    raise Failure(f"{' or '.join(names)} is not installed; run tools/packages.sh build test")


def server_command() -> list[str]:
    """The server that `goanna play` would choose."""
    chosen = os.environ.get("GOANNA_SERVER", "").removesuffix(" --server")
    names = [chosen] if chosen else ["luantiserver", "minetestserver", "luanti", "minetest"]
    path = find_program(*names)
    return [path, "--server"] if Path(path).stem in ("luanti", "minetest") else [path]


def scratch_environment(home: Path) -> dict[str, str]:
    """Has no display or speakers, and leads to none of the user's files."""
    private = ("XDG_", "LUANTI_", "MINETEST_", "DISPLAY", "WAYLAND_DISPLAY", "SDL_")
    home.mkdir(parents=True, exist_ok=True)
    kept = {key: value for key, value in os.environ.items() if not key.startswith(private)}
    return {**kept, "HOME": str(home), "LC_ALL": "C.UTF-8", "LANGUAGE": "en",
            "ALSOFT_DRIVERS": "null"}


def setting_text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def write_config(path: Path, settings: Settings) -> None:
    path.write_text("".join(f"{key} = {setting_text(value)}\n" for key, value in settings.items()))


def setting_options(option: str, settings: Settings) -> list[str]:
    return [f"{option}={key}={setting_text(value)}" for key, value in settings.items()]
