"""The world, camera and kinds of run that the sections share."""

import dataclasses
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, Sequence

from rig.bake import Bake
from rig.camera import Camera
from rig.client import Goanna, Report, generate_bake, joining
from rig.programs import Settings, setting_options
from rig.server import Server, granting

# The view that `goanna play` opens with.
EYE_HEIGHT, PITCH = 32, -3
SERVER = {"dedicated_server_step": 0.09, "tdl_far_profile": True}
SETTLE_PATIENCE_S = 240


@dataclass(frozen=True)
class Plan:
    """The defaults are the conditions that the targets assume."""

    world_size: int = 62000
    grant: int = 8192
    whole_world: int = 90000
    frame_scale: float = 1
    # The sections that vary are run up to this often, while there is time.
    rounds: int = 3
    minutes: float = 11
    flight_s: float = 12
    # For each of Luanti's viewing ranges, the longest that it is left to load.
    luanti_s: tuple[tuple[int, float], ...] = ((190, 40), (1000, 80))


QUICK = Plan(world_size=7680, grant=1024, whole_world=4096, frame_scale=0.25, rounds=1, flight_s=2,
             luanti_s=((190, 12), (1000, 12)))


class Bench:
    def __init__(self, plan: Plan, scratch: Path, output: Path, baked: Optional[Path]) -> None:
        self.plan, self.output, self._scratch = plan, output, scratch
        self._baked = baked or scratch / "baked"
        if not baked:
            generate_bake(self._baked, plan.world_size)
        self.bake = Bake(self._baked)
        self.versions: dict[str, str] = {}

    def camera(self, width: int = 1280, height: int = 720) -> Camera:
        eye = (0, round(self.bake.highest((0, 0), (0, 0))) + EYE_HEIGHT, 0)
        return Camera(eye, pitch=PITCH, width=round(width * self.plan.frame_scale),
                      height=round(height * self.plan.frame_scale))

    def flight_camera(self, length: float, clearance: int) -> Camera:
        """Clears all the land on the way along +Z."""
        height = round(self.bake.highest((0, 0), (0, length))) + clearance
        return dataclasses.replace(self.camera(), eye=(0, height, 0))

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))

    def cold_server(self, grant: int, camera: Camera, settings: Settings = {}) -> Server:
        """Its world has the bake and nothing else: no map and no stored tiles."""
        world = self.new_folder()
        shutil.copytree(self._baked / "terrain_diffusion", world / "terrain_diffusion")
        spawn = {"static_spawnpoint": ",".join(map(str, camera.eye))}
        server = Server(world, {**SERVER, **spawn, **(granting(grant) if grant else {}),
                                **settings})
        self.versions["server"] = server.version
        return server

    def start(self, port: int, camera: Camera, name: str, settings: Settings = {},
              options: Sequence[str] = (), home: Optional[Path] = None) -> Goanna:
        """The client's caches are empty unless `home` has been used before."""
        return Goanna(home or self.new_folder(), [
            *joining(port), *camera.options(), "--offscreen", "--report=report.json",
            f"--screenshot={self.output / name}.png", f"--timeout={SETTLE_PATIENCE_S}",
            *setting_options("--set", settings), *options])

    def finish(self, run: Goanna, transport: str = "pack") -> Report:
        report = run.report(3 * SETTLE_PATIENCE_S)
        if report["server"]["transport"] != transport:
            raise RuntimeError(f"meant to measure '{transport}', but got {report['server']}")
        loading = report["loading"]
        if transport != "none" and not 0 < loading["first_surface_s"] <= loading["horizon_s"]:
            raise RuntimeError(f"the horizon was never complete: {report['loading']}")
        self.versions["renderer"] = report["renderer"]
        return report


def server_profile(stopped: Server) -> dict[str, float]:
    """tdl_far's time on the server thread per step, as it logs on shutting down."""
    fields = stopped.expect(r"profile (steps=.*)")[1].split()
    return {key: float(value) for key, value in (field.split("=") for field in fields)}
