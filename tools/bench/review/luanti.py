"""Luanti's own client, on the same bake and at the same camera."""

import shutil
import statistics
import subprocess
import time
from collections import deque
from pathlib import Path

from rig.camera import Camera
from rig.client import Report
from rig.display import Display
from rig.link import Link
from rig.process import Process, engine_clock
from rig.programs import LOOPBACK, Settings, find_program, scratch_environment, write_config

from .bench import Bench

FRAME_LINE = r"\[frame_timer\] (\d+)"
# Frames are taken from this last part of a run. Fewer bytes than this in it mean no more blocks.
WINDOW_S, QUIET_BYTES = 8, 8000
# Its graphics stay at their defaults; it is only kept from waiting, and from the internet.
CLIENT = {
    "fps_max": 1000, "fps_max_unfocused": 1000, "vsync": False, "pause_on_lost_focus": False,
    "enable_client_modding": True, "enable_sound": False, "fullscreen": False,
    "autosave_screensize": False, "client_mapblock_limit": -1, "enable_ipv6": False,
    "update_last_checked": "disabled", "update_information_url": "", "serverlist_url": "",
    "contentdb_url": "", "contentdb_enable_updates_indicator": False,
    "enable_remote_media_server": False,
}


def start_client(folder: Path, display: Display, port: int, camera: Camera,
                 viewing_range: int, settings: Settings = {}) -> Process:
    user = folder / ".minetest"
    shutil.copytree(Path(__file__).parent / "frame_timer", user / "clientmods/frame_timer")
    write_config(user / "clientmods/mods.conf", {"load_mod_frame_timer": True})
    write_config(folder / "client.conf", {
        **CLIENT, "viewing_range": viewing_range, "fov": camera.fov,
        "screen_w": camera.width, "screen_h": camera.height, **settings})
    return Process(
        [find_program("luanti", "minetest"), "--go", "--address", LOOPBACK, "--port", port,
         "--name", "tester", "--config", folder / "client.conf", "--logfile", ""],
        folder, {**scratch_environment(folder), **display.environment})


def wait_for_blocks(link: Link, patience_s: float) -> bool:
    """Returns whether they have stopped coming."""
    carried: deque[int] = deque(maxlen=WINDOW_S + 1)
    deadline = time.monotonic() + patience_s
    while time.monotonic() < deadline:
        carried.append(link.down.bytes_carried)
        if len(carried) > WINDOW_S and carried[-1] - carried[0] < QUIET_BYTES:
            return True
        time.sleep(1)
    return False


def client_version(folder: Path) -> str:
    return subprocess.run([find_program("luanti", "minetest"), "--version"], check=True, text=True,
                          env=scratch_environment(folder), capture_output=True, timeout=60
                          ).stdout.splitlines()[0]


def measure(bench: Bench, viewing_range: int, patience_s: float) -> Report:
    camera, folder = bench.camera(), bench.new_folder()
    bench.versions["luanti"] = client_version(folder)
    blocks = viewing_range // 16 + 1
    reach = {"max_block_send_distance": blocks, "max_block_generate_distance": blocks}
    with (bench.cold_server(0, camera, reach) as server, Link(server.port) as link,
          Display(folder, camera.width, camera.height) as display):
        server.order("hold", **camera.pose())
        with start_client(folder, display, link.port, camera, viewing_range) as client:
            client.expect(FRAME_LINE)
            started = engine_clock()
            loaded = wait_for_blocks(link, patience_s)
            ended = engine_clock()
            first_line = sum(at < ended - WINDOW_S for at in client.line_times)
            each_ms = [int(line[1]) / 1000 for line in client.matches(FRAME_LINE, first_line)]
            display.picture().save(bench.output / f"luanti-{viewing_range}.png")
            return {"frames": {"median_ms": statistics.median(each_ms), "each_ms": each_ms},
                    "still_loading": not loaded, "ran_s": ended - started,
                    "bytes_received": link.down.bytes_carried, "pose": server.order("pose"),
                    "peak_rss_mb": client.memory_mb("VmHWM")}
