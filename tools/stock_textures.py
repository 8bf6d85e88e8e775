#!/usr/bin/env python3
"""Draws builtin/textures: the images that games expect a client to have."""

import math
import random
from pathlib import Path
from typing import Callable

from textures import CLEAR, Colour, Image, Pixel, shade, write_all

FOLDER = Path(__file__).resolve().parent.parent / "builtin/textures"

QUERY = """
..####..
.##..##.
.....##.
....##..
...##...
...##...
........
...##...
"""
HEART = """
............
..ooo..ooo..
.o###oo###o.
o#++#######o
o#+########o
o##########o
.o########o.
..o######o..
...o####o...
....o##o....
.....oo.....
............
"""
# The left half, which is mirrored.
PLAYER = """
........ ....hhhh ..hhhhhh .....sss .....ses .....sss .....sss ......ss
....cccc ..cccccc ..cccccc ..cCcccc ..cCcccc ..cCcccc ..cCcccc ..ssCccc
..ssCccc ..sshhhh ....tttt ....tttt ....tttT ....ttt. ....ttt. ....ttt.
....ttt. ....ttt. ....ttt. ....ttt. ....TTT. ....bbb. ...bbbb. ...bbbb.
"""
SKIN: Colour = (206, 156, 116)
CLOTHES: dict[str, Colour] = {
    "h": (118, 88, 52), "s": SKIN, "e": (40, 34, 34), "c": (188, 112, 54), "C": (150, 86, 44),
    "t": (70, 82, 100), "T": (54, 64, 80), "b": (56, 42, 34),
}


def canvas(width: int, height: int, pixel: Callable[[int, int], Pixel]) -> Image:
    return [[pixel(x, y) for x in range(width)] for y in range(height)]


def from_rows(rows: list[str], colours: dict[str, Pixel]) -> Image:
    return [[colours.get(letter, CLEAR) for letter in row] for row in rows]


def from_centre(x: int, y: int, size: int) -> float:
    """0 in the middle of a square image, and 1 at the middle of an edge."""
    return math.hypot(x + 0.5 - size / 2, y + 0.5 - size / 2) / (size / 2)


def plate(colour: Colour, marked: bool = True, inside: int = 255) -> Image:
    """A bordered square, with a question mark if it is marked."""
    glyph = QUERY.split()

    def pixel(x: int, y: int) -> Pixel:
        if marked and 4 <= x < 12 and 4 <= y < 12 and glyph[y - 4][x - 4] == "#":
            return 250, 246, 236, 255
        if x in (0, 15) or y in (0, 15):
            return shade(colour, -0.4)
        return shade(colour, 0.07 if (x + y) % 8 < 4 else -0.07, inside)

    return canvas(16, 16, pixel)


def cracks(stages: int = 6) -> Image:
    """Frames from the top down. Fissures wander outwards, further in each."""
    rng = random.Random("cracks")
    first_stage: dict[tuple[int, int], int] = {}
    for arm in range(7):
        x, y, heading = 8.0, 8.0, arm * math.tau * 3 / 7
        for step in range(11):
            stage = (step + arm) * stages // 15
            spot = int(x), int(y)
            first_stage[spot] = min(stage, first_stage.get(spot, stages))
            heading += rng.uniform(-0.55, 0.55)
            x, y = x + math.cos(heading), y + math.sin(heading)

    def pixel(x: int, y: int) -> Pixel:
        stage, row = divmod(y, 16)
        if first_stage.get((x, row), stages) <= stage:
            return 18, 16, 14, 210
        lit_edge = first_stage.get((x, row - 1), stages) <= stage
        return (255, 255, 255, 44) if lit_edge else CLEAR

    return canvas(16, 16 * stages, pixel)


def player(back: bool) -> Image:
    colours = {letter: shade(colour, 0) for letter, colour in CLOTHES.items()}
    rows = [half + half[::-1] for half in PLAYER.split()]
    if back:
        rows[3:7] = [row.replace("e", "b").replace("s", "b") for row in rows[3:7]]
    return from_rows(rows, colours)


def wieldhand(x: int, y: int) -> Pixel:
    if not 5 <= x <= 10 or y < 2 or (y == 2 and x in (5, 10)):
        return CLEAR
    between_fingers = y < 5 and x in (7, 9)
    return shade(SKIN, -0.16 if between_fingers else 0.06 - 0.03 * (x - 5))


def heart(fill: Pixel, gleam: Pixel) -> Image:
    return from_rows(HEART.split(), {"o": (44, 16, 20, 255), "#": fill, "+": gleam})


def bubble(rim: Pixel, fill: Pixel, gleam: Pixel) -> Image:
    def pixel(x: int, y: int) -> Pixel:
        radius = from_centre(x, y, 12)
        if (x, y) in ((4, 3), (3, 4), (4, 4)):
            return gleam
        return CLEAR if radius > 0.92 else rim if radius > 0.72 else fill

    return canvas(12, 12, pixel)


def sun(x: int, y: int) -> Pixel:
    radius = from_centre(x, y, 32)
    if radius < 0.45:
        return 255, 250, 224, 255
    return 255, 226, 150, round(190 * max(0.0, (1 - radius) / 0.55) ** 2)


def moon(x: int, y: int) -> Pixel:
    if from_centre(x, y, 32) > 0.55:
        return CLEAR
    seas = (13, 13, 2.6), (19, 17, 2.0), (14, 20, 1.5), (19, 11, 1.1)
    dark = any(math.hypot(x - u, y - v) < radius for u, v, radius in seas)
    return shade((222, 226, 234), -0.18 if dark else 0)


def sunrise(x: int, y: int) -> Pixel:
    glow = max(0.0, 1 - math.hypot((x - 63.5) / 64, (y - 15.5) / 16))
    return 255, round(110 + 90 * glow), round(40 + 60 * glow), round(255 * glow ** 1.5)


def smoke(x: int, y: int) -> Pixel:
    lobes = (6, 9, 4.5), (10, 9, 4.2), (8, 6, 4.4)
    depth = max(radius - math.hypot(x - u, y - v) for u, v, radius in lobes)
    return shade((214, 214, 214), (7 - y) * 0.025, 230) if depth > 0 else CLEAR


def tick(size: int) -> Image:
    def pixel(x: int, y: int) -> Pixel:
        u, v = (x + 0.5) / size, (y + 0.5) / size
        stroke = 0.78 - abs(u - 0.4) * 1.1
        return (96, 190, 84, 255) if 0.12 < u < 0.9 and abs(v - stroke) < 0.12 else CLEAR

    return canvas(size, size, pixel)


def bar(colour: Colour) -> Image:
    def pixel(x: int, y: int) -> Pixel:
        edge = min(x, y, 255 - x, 47 - y) < 3
        return shade(colour, -0.45 if edge else (24 - y) * 0.006)

    return canvas(256, 48, pixel)


def draw_all() -> dict[str, Image]:
    spent: Pixel = (40, 40, 44, 150)
    images = {
        "blank": [[CLEAR]],
        "air": plate((150, 200, 236), marked=False, inside=0),
        "ignore": plate((70, 70, 76), marked=False),
        "no_texture": plate((150, 150, 156)),
        "no_texture_airlike": plate((150, 200, 236), inside=0),
        "unknown_node": plate((176, 72, 156)),
        "unknown_item": plate((204, 132, 48)),
        "unknown_object": plate((60, 148, 156)),
        "crack_anylength": cracks(),
        "player": player(back=False),
        "player_back": player(back=True),
        "wieldhand": canvas(16, 16, wieldhand),
        "heart": heart((214, 44, 56, 255), (255, 176, 176, 255)),
        "heart_gone": heart(spent, spent),
        "bubble": bubble((30, 84, 170, 255), (112, 180, 244, 220), (255, 255, 255, 255)),
        "bubble_gone": bubble((24, 36, 60, 255), spent, spent),
        "sun": canvas(32, 32, sun),
        "moon": canvas(32, 32, moon),
        "sunrisebg": canvas(128, 32, sunrise),
        "smoke_puff": canvas(16, 16, smoke),
        "halo": canvas(16, 16, lambda x, y: (255, 255, 255, 48)),
        "progress_bar": bar((110, 170, 84)),
        "progress_bar_bg": bar((70, 72, 78)),
    }
    images.update({f"checkbox_{size}": tick(size) for size in (16, 32, 64)})
    return images


if __name__ == "__main__":
    write_all(draw_all(), FOLDER)
