"""Has a real server generate mapchunks, and report on them."""

import json
import shutil
from pathlib import Path
from typing import Any

from .programs import SOURCE, Settings
from .server import Server

PROBE = SOURCE / "tools/bench/mapgen_probe"


def probe(world: Path, game: str, settings: Settings, **job: object) -> dict[str, Any]:
    """`places` lists x, z and a depth under the ground. A world without a bake is the engine's."""
    baked = (world / "terrain_diffusion").exists()
    for mod in [PROBE, SOURCE / "mods/tdl"] if baked else [PROBE]:
        shutil.copytree(mod, world / "worldmods" / mod.name, dirs_exist_ok=True)
    (world / "mapgen_probe.json").write_text(json.dumps(job))
    with Server(world, {"dedicated_server_step": 0.02, **settings}, game=game) as server:
        return dict(json.loads(server.expect(r"\[probe\] report (.*)")[1]))
