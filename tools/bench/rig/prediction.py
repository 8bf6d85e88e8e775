"""Has a real server compare tdl_far's prediction with the land that it generates."""

import json
import random
import shutil
from pathlib import Path
from typing import Any

from .programs import SOURCE, Settings
from .server import Server

COLUMNS_PER_CHUNK = 400


def install(world: Path, *mods: str) -> None:
    for mod in mods:
        shutil.copytree(SOURCE / mod, world / "worldmods" / Path(mod).name, dirs_exist_ok=True)


def compare(world: Path, game: str, settings: Settings, chunks: int,
            reach: int = 8192) -> dict[str, Any]:
    """Looks at mapchunks scattered within `reach`. Figures are shares of the columns, or nodes."""
    install(world, "mods/tdl_far", "tools/bench/predict_probe")
    # With no more than this, as from the menu, the mod relies on its copy of the engine's defaults.
    (world / "map_meta.txt").write_text("mg_name = {mg_name}\nseed = {fixed_map_seed}\n"
                                        "[end_of_params]\n".format_map(settings))
    scatter = random.Random(1)
    places = [[scatter.randint(-reach // 80, reach // 80) for _ in "xz"] for _ in range(chunks)]
    (world / "predict_probe.json").write_text(json.dumps(places))
    with Server(world, {"dedicated_server_step": 0.02, **settings}, game=game) as server:
        line = 0
        for _ in places:
            server.expect(r"\[probe\] compared", line)
            line = 1 + next(number for number in range(line, len(server.lines))
                            if "[probe] compared" in server.lines[number])
        report = dict(json.loads(server.expect(r"\[probe\] report (.*)")[1]))
    for prefix in ("", "real_"):
        report[prefix + "crown"] /= report[prefix + "share"] or 1
    for key in ("near", "exact", "right_top", "right_wetness", "share", "real_share",
                "share_error", "trunks"):
        report[key] /= report["columns"]
    return report
