"""Goanna's two programs."""

import json
from pathlib import Path
from typing import Any, Mapping, Sequence

from .process import PATIENCE_S, Failure, Process
from .programs import BINARIES, LOOPBACK, scratch_environment

Report = dict[str, Any]


class Goanna(Process):
    """Runs in `folder`, which is also its home: runs in one folder share their caches."""

    def __init__(self, folder: Path, arguments: Sequence[object],
                 environment: Mapping[str, str] = {}, program: str = "goanna") -> None:
        self.folder = folder
        super().__init__([BINARIES / program, *arguments], folder,
                         {**scratch_environment(folder), **environment})

    def succeed(self, patience_s: float = PATIENCE_S) -> None:
        with self:
            if self.wait(patience_s) != 0:
                raise Failure(f"exit status {self.child.returncode}: {self.account()}")

    def report(self, patience_s: float = PATIENCE_S) -> Report:
        """Waits for a run that was given `--report report.json`."""
        self.succeed(patience_s)
        return dict(json.loads((self.folder / "report.json").read_text()))


def joining(port: int, name: str = "tester") -> list[str]:
    return ["join", f"{LOOPBACK}:{port}", "--name", name]


def generate_bake(world: Path, size: int, seed: int = 1) -> None:
    Goanna(world.parent, ["new", world, "--size", size, "--seed", seed],
           program="goanna-world").succeed()
