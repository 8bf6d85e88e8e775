#!/usr/bin/env python3
"""Draws builtin/goanna.png, the icon: ranges of blocky hills that fade to a low sun."""

import math
from pathlib import Path

from textures import CLEAR, Colour, Image, Pixel, write_all

FOLDER = Path(__file__).resolve().parent.parent / "builtin"
SIZE, MARGIN, CORNER = 128, 4, 20
ZENITH: Colour = (58, 118, 204)
GLOW: Colour = (255, 216, 160)
SUN: Colour = (255, 248, 214)
# From far to near: the width of a block, the row of each block's top, and the colours.
RANGES: list[tuple[int, list[int], Colour, Colour]] = [
    (4, [17, 17, 16, 15, 14, 12, 11, 10, 9, 10, 11, 13, 14, 14, 15, 16,
         17, 17, 18, 18, 18, 17, 17, 17, 16, 15, 14, 13, 14, 15, 16, 16],
     (244, 244, 252), (132, 146, 188)),
    (8, [10, 10, 9, 9, 10, 10, 11, 11, 11, 11, 10, 10, 9, 9, 9, 10],
     (104, 160, 134), (76, 128, 122)),
    (16, [6, 6, 7, 7, 7, 7, 6, 6], (112, 182, 66), (122, 86, 54)),
]


def pixel(x: int, y: int) -> Pixel:
    middle = (SIZE - 1) / 2
    beyond = (max(abs(v - middle) - (SIZE / 2 - MARGIN - CORNER), 0) for v in (x, y))
    cover = min(CORNER - math.hypot(*beyond) + 0.5, 1)
    if cover <= 0:
        return CLEAR
    depth = min(y / 76, 1)
    red, green, blue = (round(high + (low - high) * depth) for high, low in zip(ZENITH, GLOW))
    if 72 <= x < 96 and 36 <= y < 60:
        red, green, blue = SUN
    for block, tops, top, side in RANGES:
        below = y - tops[x // block] * block
        if below >= 0:
            red, green, blue = top if below < max(block // 2, 4) else side
    return red, green, blue, round(255 * cover)


if __name__ == "__main__":
    icon: Image = [[pixel(x, y) for x in range(SIZE)] for y in range(SIZE)]
    write_all({"goanna": icon}, FOLDER)
