"""Reads and writes the elevation of a bake, sharing no code with Goanna."""

import json
from pathlib import Path
from typing import Callable

import numpy as np

from .camera import Array

OCEAN_FLOOR = -1200
NO_WATER_LEVEL, NO_WATER_DISTANCE = -30000, 30000
PIXEL_NODES = 30
# Temperature, seasonality, rain, its variability, catchment, height above drainage.
MILD_CLIMATE = (1400, 600, 800, 3000, 0, 50)


class Bake:
    """Heights and distances are in nodes, at the default scale."""

    def __init__(self, world: Path) -> None:
        folder = world / "terrain_diffusion"
        manifest = json.loads((folder / "manifest.json").read_text())
        edge, count = manifest["tile_px"], manifest["tiles"]
        first_i, first_j = manifest["tile_i0"], manifest["tile_j0"]
        planes = np.block([[
            np.fromfile(folder / f"tiles/t_{first_i + i}_{first_j + j}.bin", "<i2", 3 * edge ** 2)
            .reshape(3, edge, edge) for j in range(count)] for i in range(count)]).astype(float)
        self._elevation = np.pad(planes[0], 1, constant_values=OCEAN_FLOOR)
        self._water_distance = np.pad(planes[2], 1)
        spawn_i, spawn_j = manifest["spawn_px"]
        self._origin = (spawn_i - first_i * edge + 1, spawn_j - first_j * edge + 1)

    def _interpolate(self, plane: Array, x: Array, z: Array) -> Array:
        last = len(plane) - 1.001
        i = np.clip(self._origin[0] + z / PIXEL_NODES, 0, last)
        j = np.clip(self._origin[1] + x / PIXEL_NODES, 0, last)
        row, column = i.astype(int), j.astype(int)
        v, u = i - row, j - column
        south = plane[row, column] * (1 - u) + plane[row, column + 1] * u
        north = plane[row + 1, column] * (1 - u) + plane[row + 1, column + 1] * u
        return np.asarray(south * (1 - v) + north * v)

    def surface(self, x: Array, z: Array) -> Array:
        """The height of the top face of the ground or the sea."""
        return np.asarray(np.maximum(self._interpolate(self._elevation, x, z), 0) + 0.5)

    def water_distance(self, x: Array, z: Array) -> Array:
        return self._interpolate(self._water_distance, x, z)

    def highest(self, x: tuple[float, float], z: tuple[float, float]) -> float:
        """Of the surface along a line, given as its first and last x and z."""
        return float(self.surface(np.linspace(*x, 1000), np.linspace(*z, 1000)).max())


def write_dry_bake(world: Path, height: Callable[[Array, Array], Array], edge: int) -> None:
    """One tile of `edge` pixels around the origin, with the heights `height(x, z)`."""
    nodes = (np.arange(edge) - edge // 2) * PIXEL_NODES
    x, z = np.meshgrid(nodes, nodes)
    planes = [np.rint(height(x, z)), np.full(edge ** 2, NO_WATER_LEVEL),
              np.full(edge ** 2, NO_WATER_DISTANCE),
              *(np.full((edge // 8) ** 2, value) for value in MILD_CLIMATE)]
    folder = world / "terrain_diffusion"
    (folder / "tiles").mkdir(parents=True)
    (folder / "tiles/t_0_0.bin").write_bytes(b"".join(p.astype("<i2").tobytes() for p in planes))
    (folder / "manifest.json").write_text(json.dumps({
        "format": 4, "native_resolution": PIXEL_NODES, "tile_px": edge, "climate_px": edge // 8,
        "tiles": 1, "tile_i0": 0, "tile_j0": 0, "spawn_px": [edge // 2, edge // 2],
        "climate_factors": [100, 1, 1, 100]}))
