#!/usr/bin/python3
"""Measures predicted ground and forests against the land that a stock server generates."""

import argparse
import tempfile
from pathlib import Path

from rig.client import generate_bake
from rig.prediction import COLUMNS_PER_CHUNK, compare, install

GENERATORS = ["v7", "valleys", "carpathian", "v5", "flat"]
BAKE_SIZE = 4096
SUMMARY = """{columns:.0f} columns
  ground: {near:.1%} within 2 nodes, {exact:.1%} exact, {right_wetness:.1%} rightly wet or dry
  top node: {right_top:.1%} right; in {trunks:.1%} more, a trunk has taken its place
  crowns: over {share:.1%} (really {real_share:.1%}; {share_error:.1%} off in the mean mapchunk), \
{crown:.1f} nodes up (really {real_crown:.1f})
  a tile of step 128: {tile_ms:.2f} ms, or {bare_tile_ms:.2f} ms without forests"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("generators", nargs="*", default=GENERATORS,
                        help="map generators, or `bake`")
    parser.add_argument("--game", default="minetest_game")
    parser.add_argument("--columns", type=int, default=10000)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE",
                        help="a server setting")
    options = parser.parse_args()
    for generator in options.generators:
        with tempfile.TemporaryDirectory() as folder:
            world, reach = Path(folder) / "world", 8192
            settings = {"mg_name": generator, "fixed_map_seed": options.seed,
                        **dict(setting.split("=", 1) for setting in options.set)}
            if generator == "bake":
                generate_bake(world, BAKE_SIZE)
                install(world, "mods/tdl")
                settings["mg_name"], reach = "singlenode", BAKE_SIZE // 3
            report = compare(world, options.game, settings,
                             -(-options.columns // COLUMNS_PER_CHUNK), reach)
        print(f"{generator}: {SUMMARY.format(**report)}")
        mistakes = sorted((report.get("wrong_tops") or {}).items(), key=lambda pair: -pair[1])
        for mistake, count in mistakes[:4]:
            print(f"  {count:.0f} times, {mistake}", flush=True)


if __name__ == "__main__":
    main()
