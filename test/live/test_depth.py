"""What `goanna play` draws is the bake, from the player's feet to the horizon."""

import dataclasses

import numpy as np

from support import FAR_CELL_PIXELS, LiveTest
from rig.bake import Bake
from rig.camera import Camera
from rig.client import generate_bake

GRANT = 2048
BANDS = {"near": (0, 60), "middle": (60, 400), "far": (400, GRANT - 200)}
# Rounding to nodes, and a curved patch where the test interpolates straight.
HEIGHT_SLACK = 2.5
# Rivers and lakes are not in the elevation plane.
DRY_DISTANCE = 90


def cell_width(distance, camera, transport):
    by_pixels = np.maximum(distance * FAR_CELL_PIXELS / camera.focal(), 1)
    rings = np.select([distance < 60, distance < 384, distance < 1024], [1, 4, 16], 64)
    return np.maximum(by_pixels, rings) if transport == "surface" else by_pixels


def on_surface(bake, points, cell):
    """Whether each point is as high as the ground somewhere within a cell of it."""
    x, y, z = np.moveaxis(points, -1, 0)
    around = np.array([bake.surface(x + i * cell, z + j * cell)
                       for i in (-1, 0, 1) for j in (-1, 0, 1)])
    return (y > around.min(axis=0) - HEIGHT_SLACK) & (y < around.max(axis=0) + HEIGHT_SLACK)


def march(bake, camera):
    """The distance along each ray to the bake, or 0."""
    rays, depth = camera.rays(), np.zeros((camera.height, camera.width))
    for distance in np.geomspace(8, GRANT, 400):
        x, y, z = np.moveaxis(camera.eye + rays * distance, -1, 0)
        depth[(depth == 0) & (y < bake.surface(x, z))] = distance
    return depth


def look_down_a_mountain(bake):
    """From above an even mountainside, the way that shows dry land at every distance."""
    x, z = np.meshgrid(*2 * [np.arange(-6000, 6000, 30.0)])
    height = bake.surface(x, z)
    # Where the ground curves, the mod's patches and this test's straight lines part.
    bends = sum(abs(np.roll(height, 1, axis) + np.roll(height, -1, axis) - 2 * height)
                for axis in (0, 1))
    roughness = sum(np.roll(bends, (i, j), (0, 1)) for i in range(-2, 3) for j in range(-2, 3))
    slant = np.minimum(*map(abs, np.gradient(height)))
    is_flank = (height > height.max() / 3) & (slant > 8)
    best = np.where(is_flank, roughness, np.inf).argmin()
    x, z = x.flat[best], z.flat[best]
    eye = (x, round(float(bake.surface(x, z))) + 20, z)

    def scarcest_band(camera):
        small = dataclasses.replace(camera, width=48, height=27)
        depth = march(bake, small)
        points = eye + small.rays() * depth[..., None]
        dry = depth[bake.water_distance(points[..., 0], points[..., 2]) > DRY_DISTANCE]
        return min(((dry > low) & (dry <= high)).sum() for low, high in BANDS.values())

    # None is near an axis, where a mirrored view would look the same.
    return max((Camera(eye, yaw=axis + turn, pitch=-18)
                for axis in range(0, 360, 90) for turn in (25, 45, 65)), key=scarcest_band)


class DepthTest(LiveTest):
    def setUp(self):
        super().setUp()
        generate_bake(self.world, size=7680)
        self.bake = Bake(self.world)
        self.camera = look_down_a_mountain(self.bake)

    def assert_shows_bake(self, view):
        cell = cell_width(view.depth, view.camera, view.report["server"]["transport"])
        dry = self.bake.water_distance(view.points[..., 0], view.points[..., 2]) > DRY_DISTANCE
        expected = march(self.bake, view.camera)
        for name, (nearest, farthest) in BANDS.items():
            with self.subTest(band=name):
                band = dry & (view.depth > nearest) & (view.depth <= farthest)
                points = view.points[band]
                self.assertGreater(len(points), 500)
                self.assertGreater(on_surface(self.bake, points, cell[band]).mean(), 0.995)
                self.assertLess(np.median(abs(expected[band] / view.depth[band] - 1)), 0.04)
                for mirror in ([-1, 1, 1], [1, 1, -1]):
                    mirrored = view.camera.eye + (points - view.camera.eye) * mirror
                    self.assertLess(on_surface(self.bake, mirrored, cell[band]).mean(), 0.7)
        land = (expected > 0) & (expected < BANDS["far"][1])
        widest_cell = (cell / np.maximum(view.depth, 1))[view.depth > 60].max()
        margin = max(2 * FAR_CELL_PIXELS, round(widest_cell * view.camera.focal()))
        clear_of_skyline = land & np.roll(land, margin, axis=0)
        clear_of_skyline[:margin] = False
        self.assertEqual((view.depth[clear_of_skyline] == 0).sum(), 0)

    def assert_sound_report(self, report, transport):
        server, loading, far, frames = (report[k] for k in ("server", "loading", "far", "frames"))
        self.assertIn(server["protocol"], range(41, 54))
        self.assertEqual((server["grant"], server["transport"]), (GRANT, transport))
        self.assertTrue(
            0 < loading["first_surface_s"] <= loading["horizon_s"] <= loading["settled_s"], loading)
        self.assertEqual((far["reach"], far["rejected"]), (GRANT, 0))
        self.assertGreater(far["quads"], far["tiles"])
        self.assertGreater(far["bytes_received"], far["tiles"])
        self.assertGreaterEqual(far["tiles"], 4)
        self.assertEqual((frames["count"], len(frames["each_ms"])), (60, 60))
        self.assertTrue(0 < frames["median_ms"] <= frames["p99_ms"] <= frames["worst_ms"], frames)
        self.assertEqual(frames["worst_ms"], max(frames["each_ms"]))
        self.assertGreater(frames["update_p99_ms"], 0)
        self.assertTrue(20 < report["peak_rss_mb"] < 4000, report["peak_rss_mb"])

    def test_version_1(self):
        camera = dataclasses.replace(self.camera, width=301, height=187, fov=65)
        view = self.view(self.playing(GRANT, {"tdl_far_packs": False}), camera)
        self.assertEqual(view.colours.shape, (187, 301, 3))
        self.assert_sound_report(view.report, "surface")
        self.assert_shows_bake(view)

    def test_packs_and_a_second_run_without_clip_control(self):
        first = self.view(self.playing(GRANT), self.camera)
        self.assertEqual(first.colours.shape, (180, 320, 3))
        self.assertGreater(len(np.unique(first.colours.reshape(-1, 3), axis=0)), 500)
        self.assert_sound_report(first.report, "pack")
        self.assert_shows_bake(first)
        media = self.cached_media()
        self.assertGreater(len(media), 10)

        second = self.view(self.playing(GRANT), self.camera, settings={"clip_control": False})
        self.assert_shows_bake(second)
        self.assertGreater(np.isclose(second.depth, first.depth, rtol=1e-3).mean(), 0.95)
        self.assertEqual(self.cached_media(), media, "media was downloaded again")
        self.assertEqual(len(list(self.folder.glob("client/.cache/goanna/blocks/*.blocks"))), 1)
        self.assertLess(second.report["far"]["bytes_received"],
                        first.report["far"]["bytes_received"], "tiles were sent again")

    def cached_media(self):
        files = self.folder.glob("client/.cache/goanna/media/*/*")
        return {file.name: file.stat().st_ino for file in files}
