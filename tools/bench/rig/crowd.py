"""Headless players: the program in tools/bench/crowd."""

import json
from pathlib import Path
from typing import Any

from .client import Goanna

VICES = ("flood", "deaf", "wild", "huge", "channels", "forge")


class Crowd(Goanna):
    def __init__(self, folder: Path, port: int, *arguments: object) -> None:
        super().__init__(folder, [port, *arguments], program="goanna_crowd")

    def leave(self) -> list[dict[str, Any]]:
        """Returns each player's figures. Fails if one has lost its connection."""
        self.child.terminate()
        self.succeed()
        return [json.loads(found[0]) for found in self.matches(r'^\{"name".*')]
