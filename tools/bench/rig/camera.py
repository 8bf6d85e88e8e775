"""A view, as the command line states it and as rays."""

import math
from dataclasses import dataclass
from typing import Any, Iterable

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Place = tuple[float, float, float]


def commas(numbers: Iterable[float]) -> str:
    return ",".join(f"{number:g}" for number in numbers)


@dataclass(frozen=True)
class Camera:
    eye: Place
    yaw: float = 0
    pitch: float = 0
    fov: float = 72
    width: int = 320
    height: int = 180

    def lens_options(self) -> list[str]:
        return [f"--size={self.width}x{self.height}", f"--fov={self.fov:g}"]

    def options(self) -> list[str]:
        return [f"--camera={commas([*self.eye, self.yaw, self.pitch])}", *self.lens_options()]

    def pose(self) -> dict[str, object]:
        return {"eye": self.eye, "yaw": self.yaw, "pitch": self.pitch}

    def focal(self) -> float:
        return self.height / 2 / math.tan(math.radians(self.fov) / 2)

    def rays(self) -> Array:
        """The unit vector through each pixel's centre, top row first."""
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        level = np.array([-math.sin(yaw), 0, math.cos(yaw)])
        right = np.array([math.cos(yaw), 0, math.sin(yaw)])
        zenith = np.array([0, 1, 0])
        forward = level * math.cos(pitch) + zenith * math.sin(pitch)
        up = zenith * math.cos(pitch) - level * math.sin(pitch)
        across = np.arange(self.width) + 0.5 - self.width / 2
        down = np.arange(self.height) + 0.5 - self.height / 2
        rays = forward * self.focal() + across[None, :, None] * right - down[:, None, None] * up
        return np.asarray(rays / np.linalg.norm(rays, axis=2, keepdims=True))
