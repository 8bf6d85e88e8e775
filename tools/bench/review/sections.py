"""What is measured. A section yields named runs; runs of one name are repeats."""

from typing import Callable, Iterator

import numpy as np

from rig.camera import Camera, commas
from rig.client import Report
from rig.link import Line, Link
from rig.programs import Settings

from . import luanti
from .bench import Bench, server_profile

Runs = Iterator[tuple[str, Report]]

FIVE_PIXELS = {"far_cell_pixels": 5}
FLIGHT_SPEEDS, FLIGHT_CLEARANCE = (80, 500), 40
SLOW_LINE = Line(bits_per_s=1e6, latency_s=0.02)
TICK_S = 0.2


def cold_run(bench: Bench, name: str, grant: int, camera: Camera, settings: Settings = {},
             options: tuple[str, ...] = ()) -> tuple[str, Report]:
    with bench.cold_server(grant, camera) as server:
        report = bench.finish(bench.start(server.port, camera, name, settings, options))
    return name, {**report, "server_thread": server_profile(server)}


def cold_and_rejoining(bench: Bench, transport: str) -> Runs:
    camera, home = bench.camera(), bench.new_folder()
    packs = {"tdl_far_packs": transport == "pack"}
    with bench.cold_server(bench.plan.grant, camera, packs) as server:
        for name in (f"{transport}-cold", f"{transport}-rejoining"):
            yield name, bench.finish(bench.start(server.port, camera, name, home=home), transport)


def horizon(bench: Bench) -> Runs:
    yield from cold_and_rejoining(bench, "pack")


def version_1(bench: Bench) -> Runs:
    yield from cold_and_rejoining(bench, "surface")


def whole_world(bench: Bench) -> Runs:
    yield cold_run(bench, "world", bench.plan.whole_world, bench.camera())


def near_only(bench: Bench) -> Runs:
    """With no grant, Goanna draws the same land as Luanti's client."""
    camera = bench.camera()
    with bench.cold_server(0, camera) as server:
        yield "near", bench.finish(bench.start(server.port, camera, "near"), "none")


def five_pixels(bench: Bench) -> Runs:
    yield cold_run(bench, "fine", bench.plan.grant, bench.camera(1600, 900), FIVE_PIXELS)
    yield cold_run(bench, "world-fine", bench.plan.whole_world, bench.camera(), FIVE_PIXELS)


def flights(bench: Bench) -> Runs:
    for speed in FLIGHT_SPEEDS:
        length = speed * bench.plan.flight_s
        camera = bench.flight_camera(length, FLIGHT_CLEARANCE)
        options = (f"--fly-to={commas((*camera.eye[:2], length))}", f"--speed={speed}")
        yield cold_run(bench, f"flight-{speed}", bench.plan.grant, camera, options=options)


def chat(bench: Bench) -> Runs:
    """The server chats the time while land fills a slow line, and the client logs what it hears.

    A round trip is a line's age when it is logged, plus the latency of the nearly idle way up.
    """
    camera = bench.camera()
    with (bench.cold_server(bench.plan.grant, camera) as server,
          Link(server.port, SLOW_LINE) as link):
        server.order("tick", seconds=TICK_S)
        run = bench.start(link.port, camera, "chat", {"log_level": "info"})
        report = bench.finish(run)
    ticks = [(int(line.rpartition(" ")[2]) / 1e6, heard)
             for line, heard in zip(run.lines, run.line_times) if "stage tick" in line]
    if not ticks or not 0 < ticks[0][1] - ticks[0][0] < 60:
        raise RuntimeError(f"the client logged no chat on the server's clock: {run.account()}")
    filled = ticks[0][1] + report["loading"]["settled_s"]
    trips = [heard - sent + SLOW_LINE.latency_s for sent, heard in ticks if sent <= filled]
    yield "chat", {**report, "chat": {
        "median_s": np.median(trips), "p95_s": np.percentile(trips, 95), "worst_s": max(trips),
        "bytes_carried": link.down.bytes_carried, "packets_dropped": link.down.packets_dropped,
        "each_s": trips}}


def luanti_client(bench: Bench) -> Runs:
    for viewing_range, patience_s in bench.plan.luanti_s:
        yield f"luanti-{viewing_range}", luanti.measure(bench, viewing_range, patience_s)


SECTIONS: dict[str, Callable[[Bench], Runs]] = {
    "horizon": horizon, "version1": version_1, "world": whole_world, "fine": five_pixels,
    "near": near_only, "flight": flights, "chat": chat, "luanti": luanti_client}
# In order of need. The rest are long, and steadier.
REPEATED = ("horizon", "world", "flight")
