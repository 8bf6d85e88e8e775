#!/usr/bin/env python3
"""Draws the textures of games/horizon. The same files come out on every run.

Far terrain takes each texture's mean colour, so the colours here are the landscape's palette.
"""

import argparse
import itertools
import math
import random
import struct
import zlib
from pathlib import Path
from typing import Callable

SIZE = 16
FOLDER = Path(__file__).resolve().parent.parent / "games/horizon/mods/horizon/textures"

Colour = tuple[int, int, int]
Pixel = tuple[int, int, int, int]
Image = list[list[Pixel]]
Field = Callable[[int, int], float]

CLEAR: Pixel = (0, 0, 0, 0)
DIRT: Colour = (112, 90, 66)
STEM: Colour = (88, 120, 62)
TURFS: dict[str, Colour] = {
    "dry_grass": (166, 154, 112),
    "sage": (148, 144, 108),
    "prairie": (126, 132, 86),
    "grass": (102, 124, 72),
    "moss": (74, 100, 60),
    "needles": (66, 88, 62),
    "heath": (122, 120, 92),
}
LEAVES: dict[str, Colour] = {
    "leaves": (68, 104, 54),
    "birch_leaves": (96, 126, 62),
    "fir_leaves": (52, 84, 60),
    "acacia_leaves": (102, 118, 62),
}
STONE: Colour = (134, 129, 122)
DEEPSLATE: Colour = (78, 80, 90)
COPPER: Colour = (204, 122, 72)
IRON: Colour = (200, 168, 140)
TERRACOTTAS: dict[str, Colour] = {
    "terracotta": (172, 112, 80),
    "white_terracotta": (212, 188, 162),
    "yellow_terracotta": (200, 158, 96),
    "orange_terracotta": (190, 122, 70),
    "red_terracotta": (154, 84, 62),
    "brown_terracotta": (120, 84, 64),
}


def paint(pixel: Callable[[int, int], Pixel]) -> Image:
    return [[pixel(x, y) for x in range(SIZE)] for y in range(SIZE)]


def shade(colour: Colour, amount: float, alpha: int = 255) -> Pixel:
    """Lightens towards yellow and darkens towards blue, as sun and sky do."""
    red, green, blue = (
        max(0, min(255, round(value * (1 + amount * gain))))
        for value, gain in zip(colour, (1.08, 1.0, 0.85))
    )
    return red, green, blue, alpha


def blotches(rng: random.Random, width: int, height: int) -> Field:
    """Noise that tiles, with a mean of zero and features of the given size."""
    columns, rows = SIZE // width, SIZE // height
    grid = [[rng.random() * 2 - 1 for _ in range(columns)] for _ in range(rows)]
    mean = sum(sum(row) for row in grid) / (columns * rows)

    def value(x: int, y: int) -> float:
        u, v = x % width / width, y % height / height
        return sum(
            (grid[(y // height + dy) % rows][(x // width + dx) % columns] - mean)
            * (u if dx else 1 - u) * (v if dy else 1 - v)
            for dx in (0, 1) for dy in (0, 1)
        )

    return value


def mottled(colour: Colour, rng: random.Random, contrast: float,
            grain: tuple[int, int] = (2, 2), alpha: int = 255) -> Image:
    coarse, fine = blotches(rng, *grain), blotches(rng, 1, 1)
    return paint(lambda x, y: shade(colour, contrast * (coarse(x, y) + 0.6 * fine(x, y)), alpha))


def pebbles(colour: Colour, rng: random.Random, count: int, contrast: float) -> Image:
    """Facets of differing tone with darker cracks between them."""
    stones = [(rng.random() * SIZE, rng.random() * SIZE, rng.random() - 0.4) for _ in range(count)]
    fine = blotches(rng, 1, 1)

    def wrapped(offset: float) -> float:
        return (offset + SIZE / 2) % SIZE - SIZE / 2

    def pixel(x: int, y: int) -> Pixel:
        near = sorted((math.hypot(wrapped(x - sx), wrapped(y - sy)), t) for sx, sy, t in stones)
        crack = 0.6 if near[1][0] - near[0][0] < 0.45 else 0
        return shade(colour, contrast * (near[0][1] - crack + 0.3 * fine(x, y)))

    return paint(pixel)


def turf_side(colour: Colour, rng: random.Random) -> Image:
    """Turf hangs low, so that a stepped hillside keeps the colour of its top."""
    turf, soil = mottled(colour, rng, 0.09, (1, 4)), mottled(DIRT, rng, 0.1)
    fringe = [12 + int(rng.random() * 4) for _ in range(SIZE)]
    return paint(lambda x, y: turf[y][x] if y < fringe[x] else soil[y][x])


def foliage(colour: Colour, rng: random.Random) -> Image:
    """Gaps keep a dark colour, for clients that draw leaves opaque."""
    leaves, gaps = mottled(colour, rng, 0.2), blotches(rng, 1, 1)
    return paint(lambda x, y: shade(colour, -0.25, 0) if gaps(x, y) > 0.66 else leaves[y][x])


def birch_bark(rng: random.Random) -> Image:
    bark, scars = mottled((206, 202, 188), rng, 0.04), blotches(rng, 4, 1)
    return paint(lambda x, y: shade((72, 68, 62), 0) if scars(x, y) > 0.62 else bark[y][x])


def rings(rng: random.Random) -> Image:
    fine = blotches(rng, 1, 1)

    def pixel(x: int, y: int) -> Pixel:
        if min(x, y) == 0 or max(x, y) == SIZE - 1:
            return shade((92, 72, 54), 0.1 * fine(x, y))
        ring = math.sin(2.4 * math.hypot(x - 7.5, y - 7.5))
        return shade((176, 144, 100), 0.08 * ring + 0.03 * fine(x, y))

    return paint(pixel)


def planks(rng: random.Random) -> Image:
    wood = mottled((168, 132, 90), rng, 0.07, (8, 1))
    seam = shade((122, 94, 64), 0)
    return paint(lambda x, y: seam if y % 4 == 3 or x == (3 + y // 4 * 7) % SIZE else wood[y][x])


def glass() -> Image:
    def pixel(x: int, y: int) -> Pixel:
        frame = min(x, y) == 0 or max(x, y) == SIZE - 1
        glint = x + y in (7, 10) and 2 <= x <= 6 and y >= 2
        return (206, 224, 230, 255 if frame or glint else 0)

    return paint(pixel)


def lamp() -> Image:
    def pixel(x: int, y: int) -> Pixel:
        if min(x, y) == 0 or max(x, y) == SIZE - 1:
            return shade((104, 80, 56), 0)
        return shade((255, 232, 168), 0.1 - 0.03 * math.hypot(x - 7.5, y - 7.5))

    return paint(pixel)


def blades(colour: Colour, rng: random.Random, count: int, height: int, spread: float) -> Image:
    image = paint(lambda x, y: (*colour, 0))
    for blade in range(count):
        side = blade / (count - 1) * 2 - 1
        length = round(height * (0.6 + 0.4 * rng.random()) * (1 - 0.3 * abs(side)))
        tone = 0.2 * rng.random() - 0.2
        for step in range(length):
            rise = step / length
            x = round(7.5 + side * (7 - spread + spread * rise))
            image[SIZE - 1 - step][x] = shade(colour, tone + 0.25 * rise)
    return image


def shrub(colour: Colour, rng: random.Random) -> Image:
    image = blades((104, 90, 72), rng, 5, 8, 6)
    for y in range(SIZE):
        for x in range(SIZE):
            if math.hypot((x - 7.5) / 7.5, (y - 9) / 4.5) < 1 and rng.random() < 0.72:
                image[y][x] = shade(colour, 0.03 * (9 - y) + 0.16 * (rng.random() - 0.5))
    return image


def flowers(petal: Colour, heart: Colour, rng: random.Random, spike: int = 0) -> Image:
    image = blades(STEM, rng, 5, 5, 3)
    for x, top in ((3, 8), (8, 4), (12, 7)):
        for y in range(top, SIZE):
            image[y][x] = shade(STEM, -0.05)
        for y in range(top, top + spike + 1):
            for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                if not spike or (y + dx) % 2 == 0:
                    image[y + dy][x + dx] = shade(petal, 0.12 * (rng.random() - 0.5))
            image[y][x] = shade(heart, 0)
    return image


def flecked(rock: Image, colour: Colour, rng: random.Random, threshold: float = 0.42) -> Image:
    flecks, fine = blotches(rng, 2, 2), blotches(rng, 1, 1)
    return paint(
        lambda x, y: shade(colour, 0.2 * fine(x, y)) if flecks(x, y) > threshold else rock[y][x])


def vines(rng: random.Random, berry: Colour | None = None) -> Image:
    """Two strands that meet those of the node above; with berries, they end in this node."""
    image = paint(lambda x, y: (*STEM, 0))
    for middle, phase, length in ((5, 0.0, 9), (10, 2.0, 13)):
        x = middle
        for y in range(length if berry else SIZE):
            x = round(middle + 1.2 * math.sin(y * math.tau / SIZE + phase))
            image[y][x] = shade(STEM, -0.15)
            if rng.random() < 0.7:
                side = 1 if y % 2 else -1
                image[y][x + side] = image[y][x + 2 * side] = shade(STEM, 0.3 * rng.random())
        if berry:
            for dx, dy in itertools.product((-1, 0, 1), repeat=2):
                image[length + dy][x + dx] = shade(berry, -0.1 * (abs(dx) + abs(dy)))
    return image


def crystals(colour: Colour) -> Image:
    def pixel(x: int, y: int) -> Pixel:
        for middle, top in ((8, 2), (4, 8), (12, 6)):
            if abs(x - middle) <= min(1, y - top):
                return shade(colour, 0.14 * (middle - x) - 0.02 * (y - top))
        return (*colour, 0)

    return paint(pixel)


def toadstools(cap: Colour) -> Image:
    def pixel(x: int, y: int) -> Pixel:
        for middle, top, radius in ((10, 4, 4), (3, 10, 2)):
            if 0 <= y - top < radius and abs(x - middle) <= min(radius, 1 + 1.5 * (y - top)):
                return shade(cap, 0.1 - 0.1 * (y - top))
            if x == middle and y > top:
                return shade((186, 204, 204), -0.02 * y)
        return (*cap, 0)

    return paint(pixel)


def draw_underground() -> dict[str, Image]:
    seed = random.Random
    stone = pebbles(STONE, seed("stone"), 9, 0.15)
    deepslate = mottled(DEEPSLATE, seed("deepslate"), 0.16, (8, 2))
    nightmoss = mottled((30, 62, 74), seed("nightmoss"), 0.25)
    return {
        "stone": stone,
        "deepslate": deepslate,
        "granite": pebbles((162, 120, 104), seed("granite"), 30, 0.16),
        "tuff": mottled((108, 112, 100), seed("tuff"), 0.14),
        "clay": mottled((156, 158, 164), seed("clay"), 0.04, (4, 4)),
        "dripstone": mottled((166, 134, 106), seed("dripstone"), 0.14, (2, 8)),
        "cave_moss": mottled((92, 128, 58), seed("cave_moss"), 0.14),
        "nightmoss": flecked(nightmoss, (64, 176, 180), seed("spores"), 0.7),
        "coal_ore": flecked(stone, (48, 46, 48), seed("coal_ore")),
        "copper_ore": flecked(stone, COPPER, seed("copper_ore")),
        "iron_ore": flecked(stone, IRON, seed("iron_ore")),
        "deep_iron_ore": flecked(deepslate, IRON, seed("deep_iron_ore")),
        "raw_copper": pebbles(COPPER, seed("raw_copper"), 14, 0.25),
        "raw_iron": pebbles(IRON, seed("raw_iron"), 14, 0.25),
        "lava": flecked(mottled((222, 92, 24), seed("lava"), 0.16, (4, 4)),
                        (250, 176, 56), seed("embers")),
        "cave_vines": vines(seed("cave_vines")),
        "glow_berries": vines(seed("glow_berries"), (255, 196, 84)),
        "crystal": crystals((244, 206, 150)),
        "glowcap": toadstools((104, 226, 222)),
    }


def hand(rng: random.Random) -> Image:
    skin, sleeve = mottled((196, 150, 116), rng, 0.025), mottled((84, 104, 96), rng, 0.06)
    return paint(lambda x, y: (skin if y < 10 else sleeve)[y][x] if 5 <= x <= 10 else CLEAR)


def draw_all() -> dict[str, Image]:
    # Each texture has a generator of its own, so that adding one changes no other.
    seed = random.Random
    images = {
        **draw_underground(),
        "gravel": pebbles((152, 144, 130), seed("gravel"), 26, 0.18),
        "sandstone": mottled((184, 148, 108), seed("sandstone"), 0.08, (8, 2)),
        "dirt": mottled(DIRT, seed("dirt"), 0.11),
        "sand": mottled((204, 190, 152), seed("sand"), 0.035),
        "desert_sand": mottled((202, 174, 128), seed("desert_sand"), 0.04, (4, 2)),
        "snow": mottled((236, 240, 246), seed("snow"), 0.016, (4, 4)),
        "water": mottled((52, 100, 130), seed("water"), 0.045, (8, 2), 196),
        "trunk": mottled((92, 72, 54), seed("trunk"), 0.18, (1, 8)),
        "birch_trunk": birch_bark(seed("birch_trunk")),
        "trunk_top": rings(seed("trunk_top")),
        "wood": planks(seed("wood")),
        "glass": glass(),
        "lamp": lamp(),
        "hand": hand(seed("hand")),
        "tuft": blades((108, 136, 70), seed("tuft"), 9, 11, 3),
        "dry_tuft": blades((180, 164, 112), seed("dry_tuft"), 8, 11, 4),
        "fern": blades((76, 114, 62), seed("fern"), 11, 13, 6.5),
        "sagebrush": shrub((138, 148, 122), seed("sagebrush")),
        "buttercup": flowers((226, 194, 66), (198, 148, 44), seed("buttercup")),
        "daisy": flowers((234, 232, 222), (222, 182, 62), seed("daisy")),
        "lupin": flowers((124, 112, 188), (98, 88, 162), seed("lupin"), spike=3),
    }
    for name, colour in TURFS.items():
        images[name] = mottled(colour, seed(name), 0.085)
        images[f"{name}_side"] = turf_side(colour, seed(f"{name}_side"))
    for name, colour in TERRACOTTAS.items():
        images[name] = mottled(colour, seed(name), 0.04, (8, 2))
    for name, colour in LEAVES.items():
        images[name] = foliage(colour, seed(name))
    return images


def encode_png(image: Image) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        checksum = struct.pack(">I", zlib.crc32(kind + body))
        return struct.pack(">I", len(body)) + kind + body + checksum

    header = struct.pack(">IIBBBBB", len(image[0]), len(image), 8, 6, 0, 0, 0)
    rows = b"".join(b"\0" + b"".join(map(bytes, row)) for row in image)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header)
            + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b""))


def write_all(images: dict[str, Image], default: Path, prefix: str = "") -> None:
    parser = argparse.ArgumentParser(description=f"Draws the textures of {default}.")
    parser.add_argument("folder", nargs="?", type=Path, default=default)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in images.items():
        (folder / f"{prefix}{name}.png").write_bytes(encode_png(image))


if __name__ == "__main__":
    write_all(draw_all(), FOLDER, "horizon_")
