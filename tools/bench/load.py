#!/usr/bin/python3
"""Flies a crowd over one server on this machine, and reports what tdl_far costs and delivers."""

import argparse
import json
import os
import shutil
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from rig.client import generate_bake
from rig.crowd import VICES, Crowd
from rig.prediction import install
from rig.process import Failure, engine_clock
from rig.server import Server, granting

WORLD_SIZE = 62000
MEMORY_SAMPLES = 10
# The accounts of load_probe.
CALLBACKS = ("steps", "messages", "results")
CALLS = ("sending", "handing_over", "reading_map", "storing", "collecting", "compiling")
Figures = dict[str, Any]

SUMMARY = """{players} players for {seconds:.0f} s on {version}, in {steps} steps \
(99th percentile {interval_p99_ms:.0f} ms apart)
  tdl_far in a step, CPU time: median {cpu_median_ms:.2f} ms, 99th percentile {cpu_p99_ms:.2f}, \
worst {cpu_worst_ms:.2f}
    in its slowest twentieth: {cpu_parts_ms}
  by the wall clock: median {wall_median_ms:.2f} ms, 99th percentile {wall_p99_ms:.2f}, \
worst {wall_worst_ms:.2f}
    in its slowest twentieth: {wall_parts_ms}
  under the same lock, CPU time in a step at the 99th percentile: map generation in Lua \
{mapgen_p99_ms:.1f} ms, tdl_far's hook on it {hooks_p99_ms:.2f}
  horizons: {horizons} complete; median {horizon_median_s:.2f} s, worst {horizon_worst_s:.2f}; \
whole afterwards to {least_horizon:.0f} nodes at least
  starvation: the longest wait with no tile {longest_unserved_s:.2f} s; a tile takes \
{tile_wait_median_s:.2f} s, or {tile_wait_p99_s:.2f} at the worst player's 99th percentile; \
{fewest_tiles} to {most_tiles} tiles each; {rejected} rejected
  memory over time, MB: server {server_mb}; its Lua heap {heap_mb}; mod storage {storage_mb}
  for each player: {far_kb_s:.1f} kB/s of far terrain, in {udp_kb_s:.1f} down and {up_kb_s:.1f} \
up in all; of a core, {far_core:.2%} on the server thread and {workers_core:.2%} in workers
  cores used: {cores}"""


def thread_seconds(server: Server) -> Counter[str]:
    """CPU time by kind of thread."""
    ticks: Counter[str] = Counter()
    for thread in Path(f"/proc/{server.child.pid}/task").iterdir():
        name, _, rest = (thread / "stat").read_text().partition("(")[2].rpartition(")")
        ticks[name.partition("-")[0]] += sum(map(int, rest.split()[11:13]))
    return Counter({name: count / os.sysconf("SC_CLK_TCK") for name, count in ticks.items()})


def start_server(world: Path, players: int, options: argparse.Namespace) -> Server:
    install(world, "mods/tdl_far", "tools/bench/load_probe")
    settings = {**granting(options.grant), "max_users": players + 1, "dedicated_server_step": 0.09,
                "secure.trusted_mods": "load_probe", "static_spawnpoint": "0,200,0"}
    if options.game == "horizon":
        shutil.copytree(options.bake / "terrain_diffusion", world / "terrain_diffusion")
    else:
        settings["mg_name"] = "v7"
    return Server(world, {**settings, **dict(pair.split("=", 1) for pair in options.set)},
                  game=options.game)


def step_figures(steps: Any, players: int, seconds: float) -> Figures:
    def ms(times_us: Any, percent: float) -> float:
        return float(np.percentile(times_us, percent)) / 1000

    def parts(clock: str) -> dict[str, float]:
        """Where the time goes in the slowest twentieth of the steps."""
        slow = total[clock] >= np.percentile(total[clock], 95)
        calls = {call: steps[f"{call}_{clock}_us"][slow].mean() for call in CALLS}
        calls["lua"] = total[clock][slow].mean() - sum(calls.values())
        return {call: round(mean / 1000, 2) for call, mean in calls.items()}

    total = {clock: sum(steps[f"{kind}_{clock}_us"] for kind in CALLBACKS)
             for clock in ("cpu", "wall")}
    return {
        "steps": len(steps), "interval_p99_ms": ms(steps["interval_ms"] * 1000, 99),
        **{f"{clock}_{name}_ms": ms(total[clock], percent) for clock in total
           for name, percent in (("median", 50), ("p99", 99), ("worst", 100))},
        "cpu_parts_ms": parts("cpu"), "wall_parts_ms": parts("wall"),
        "mapgen_p99_ms": ms(steps["mapgen_cpu_us"], 99),
        "hooks_p99_ms": ms(steps["hooks_cpu_us"], 99),
        "far_core": np.sum(total["cpu"]) / 1e6 / seconds / players,
        # The least in each stretch, which is what the collector leaves.
        "heap_mb": [round(stretch.min() / 1024)
                    for stretch in np.array_split(steps["heap_kb"], MEMORY_SAMPLES)],
    }


def player_figures(flyers: list[Figures]) -> Figures:
    def each(key: str) -> list[float]:
        return [flyer[key] for flyer in flyers if flyer[key] is not None]

    def kb_s(key: str) -> float:
        return sum(each(key)) / 1000 / sum(each("seconds"))

    horizons = each("horizon_s") or [float("nan")]
    return {
        "horizons": len(each("horizon_s")), "horizon_median_s": float(np.median(horizons)),
        "horizon_worst_s": max(horizons),
        "least_horizon": min(each("least_horizon")),
        **{key: max(each(key)) for key in ("longest_unserved_s", "tile_wait_p99_s")},
        "tile_wait_median_s": float(np.median(each("tile_wait_median_s"))),
        "fewest_tiles": min(each("tiles")), "most_tiles": max(each("tiles")),
        "rejected": sum(each("rejected")), "far_kb_s": kb_s("far_bytes"),
        "udp_kb_s": kb_s("udp_received"), "up_kb_s": kb_s("udp_sent"),
    }


def measure(world: Path, players: int, options: argparse.Namespace) -> Figures:
    figures: Figures = {"players": players, "server_mb": [], "storage_mb": []}
    with start_server(world, players, options) as server, ExitStack() as crowds:
        began, threads_before = engine_clock(), thread_seconds(server)
        flyers = crowds.enter_context(Crowd(world / "crowd", server.port, "fly", players,
                                            options.spread, options.speed, options.range))
        greedy = options.greedy and crowds.enter_context(
            Crowd(world / "crowd", server.port, "greedy", options.greedy))
        for _ in range(MEMORY_SAMPLES):
            time.sleep(options.seconds / MEMORY_SAMPLES)
            figures["server_mb"].append(round(server.memory_mb()))
            figures["storage_mb"].append(
                round((world / "mod_storage.sqlite").stat().st_size / 2 ** 20, 1))
        seconds = engine_clock() - began
        used = {**thread_seconds(server) - threads_before, "the load tool": flyers.cpu_seconds()}
        figures["status"] = server.order("command", name="tdl_far", text="status")
        figures["greedy"] = greedy and greedy.leave()[0]
        figures["flyers"] = flyers.leave()
    if errors := server.matches(r"ERROR.*"):
        raise Failure("\n".join(error[0] for error in errors[:10]))
    steps: Any = np.genfromtxt(world / "load_steps.csv", delimiter=",", names=True)
    steps = steps[(steps["players"] > 0) & (steps["time_s"] < began + seconds)]
    return {**figures, "seconds": seconds, "version": server.version,
            **step_figures(steps, players, seconds), **player_figures(figures["flyers"]),
            "workers_core": used.get("AsyncWorker", 0) / seconds / players,
            "cores": {name: round(cpu / seconds, 2) for name, cpu in used.items()}}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("players", type=int, nargs="*", default=[32], help="a fresh server is run for each number")
    add("--seconds", type=float, default=600, help="of each run")
    add("--speed", type=float, default=40, help="nodes a second")
    add("--spread", type=float, default=0, help="nodes from the spawn at which each player starts")
    add("--range", type=float, default=190, help="viewing range: the map is generated within it")
    add("--grant", type=int, default=8192, help="nodes")
    add("--greedy", nargs="?", const=",".join(VICES), metavar="VICES",
        help=f"adds a greedy client, with some or all of {','.join(VICES)}")
    add("--game", default="horizon", help="any other has a v7 world")
    add("--bake", type=Path, metavar="WORLD", help="flown over in place of a new default world")
    add("--set", action="append", default=[], metavar="KEY=VALUE", help="a server setting")
    add("--output", type=Path, help="a folder for each run's figures and steps")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        if options.game == "horizon" and not options.bake:
            options.bake = Path(scratch) / "baked"
            generate_bake(options.bake, WORLD_SIZE)
        for players in options.players:
            world = Path(tempfile.mkdtemp(dir=scratch))
            figures = measure(world, players, options)
            print(SUMMARY.format(**figures))
            if figures["greedy"]:
                print("  the greedy client: {tiles} tiles and {summaries} summaries, {leaks} of "
                      "them outside its grant; {refusals} refusals".format(**figures["greedy"]))
            print(*(f"  | {line}" for line in figures["status"].splitlines()), sep="\n", flush=True)
            if options.output:
                options.output.mkdir(parents=True, exist_ok=True)
                (options.output / f"{players}.json").write_text(json.dumps(figures, indent=1))
                shutil.copy(world / "load_steps.csv", options.output / f"{players}.csv")
            shutil.rmtree(world)


if __name__ == "__main__":
    main()
