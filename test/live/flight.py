"""A flight along the valley's side that looks at every frame."""

import numpy as np

from support import LiveTest, holes, must_meet_land, read_depth
from rig.bake import Bake
from rig.camera import Camera, commas
from rig.client import joining

SPEED = 80
CLEARANCE = 12
TRACK_X = 150


class FlightTest(LiveTest):
    def assert_whole_in_flight(self, server, length, grant, fov=72):
        """Returns the number of frames."""
        start, end = -length / 2, length / 2
        height = round(Bake(self.world).highest((TRACK_X, TRACK_X), (start, end))) + CLEARANCE
        camera = Camera((TRACK_X, height, start), yaw=-20, fov=fov)
        run = self.start([*joining(server.port), *camera.options(), "--offscreen",
                          f"--fly-to={commas((TRACK_X, height, end))}", f"--speed={SPEED}",
                          "--depth=%05d.pfm", "--report=report.json", "--timeout=300"])
        report = run.report(patience_s=700)
        self.assertEqual(report["far"]["rejected"], 0)
        np.testing.assert_allclose(server.order("last_place"), (TRACK_X, height, end), atol=2)

        files = sorted(run.folder.glob("*.pfm"))
        self.assertGreater(len(files), report["frames"]["count"])
        below = must_meet_land(camera, 0.9 * grant)
        self.assertGreater(below.mean(), 0.1)
        faults = {}
        for file in files:
            depth = read_depth(file)
            if count := (holes(depth) | (below & (depth == 0))).sum():
                faults[int(file.stem)] = count
        if faults:
            self.fail(f"sky below the skyline in {len(faults)} of {len(files)} frames, "
                      f"at most {max(faults.values())} pixels: {faults}")
        return len(files)
