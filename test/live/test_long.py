"""Runs that take minutes, and only with GOANNA_LONG_TESTS=1."""

import math
import sys
import time

import numpy as np

from flight import FlightTest
from support import long_test
from rig.camera import Camera
from rig.client import joining
from rig.server import granting

GRANT = 4096
LENGTH = 2800
TELEPORTS = 100
STAY_S = 1.5


@long_test
class LongTest(FlightTest):
    def setUp(self):
        super().setUp()
        self.make_world()
        self.server = self.serve(granting(GRANT))

    def fly(self, fov=72):
        frames = self.assert_whole_in_flight(self.server, LENGTH, GRANT, fov)
        print(f"{frames} whole frames", end=" ", file=sys.stderr)

    def test_flight(self):
        self.fly()

    def test_flight_with_late_replies(self):
        self.server.order("delay_channels", seconds=2)
        self.fly()
        self.assertGreater(self.server.order("count_delayed"), 10)

    def test_flight_with_a_narrow_view(self):
        self.fly(fov=10)

    def test_flight_with_a_wide_view(self):
        self.fly(fov=120)

    def test_memory_levels_off_over_teleports(self):
        # The stops lie on a spiral, each far from the last and on new ground.
        stops = [Camera((360 * math.sqrt(n) * math.cos(2.4 * n), 150,
                         360 * math.sqrt(n) * math.sin(2.4 * n)), yaw=97 * n % 360, pitch=-20)
                 for n in range(TELEPORTS + 1)]
        self.server.order("hold", **stops[0].pose())
        # Budgets small enough to fill early, so that what grows after that is a leak.
        run = self.start([*joining(self.server.port), "--offscreen", *stops[0].lens_options()],
                         {"far_memory": 16, "voxel_memory": 8})
        self.server.await_player()
        memory = []
        for stop in stops[1:]:
            self.server.order("teleport", **stop.pose())
            time.sleep(STAY_S)
            x, _, z = self.server.order("pose")["eye"]
            np.testing.assert_allclose((x, z), stop.eye[::2], atol=2)
            memory.append(run.memory_mb())
        fifths = np.median(np.reshape(memory, (5, -1)), axis=1)
        print(f"MB in each fifth: {fifths.round()}", end=" ", file=sys.stderr)
        self.assertLess(fifths[-1], 1.05 * fifths[2])
