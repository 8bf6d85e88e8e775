"""A line that loses, repeats, reorders and delays packets gives the picture of a perfect one."""

import numpy as np

from support import LiveTest, View, long_test
from rig.camera import Camera
from rig.client import joining
from rig.link import Line, Link
from rig.server import granting

GRANT = 1024
BAD_LINE = Line(latency_s=0.3, jitter_s=0.05, loss=0.1, duplication=0.1)
CAMERA = Camera((0, 40, 0), yaw=-60, pitch=-15, width=160, height=90)
SETTINGS = {"viewing_range": 32, "cross_fade": False}
PATIENCE_S = 600
RELIABLE = 3


def watch_sequences(lane):
    """Returns a set that gains each reliable packet's channel and sequence number."""
    seen, accept = set(), lane.accept

    def note(packet, now):
        if packet[7] == RELIABLE:
            seen.add((packet[6], int.from_bytes(packet[8:10], "big")))
        accept(packet, now)
    lane.accept = note
    return seen


@long_test
class BadLineTest(LiveTest):
    def look(self, port, name):
        run = self.start([*joining(port, name), *CAMERA.options(), *View.OPTIONS,
                          f"--timeout={PATIENCE_S}"], SETTINGS, home=name)
        run.wait(PATIENCE_S)
        view = View(run, CAMERA)
        self.assertEqual((run.lines, view.report["far"]["rejected"]), ([], 0))
        return view

    def test_the_picture_is_the_same(self):
        self.make_world()
        server = self.serve(granting(GRANT))
        server.order("hold", **CAMERA.pose())
        server.order("generate", low=(-100, -40, -100), high=(100, 120, 100))
        clean = self.look(server.port, "clean")
        self.assert_no_holes(clean, 0.9 * GRANT)
        with Link(server.port, BAD_LINE) as link:
            sequences = watch_sequences(link.down)
            view = self.look(link.port, "bad")
        for lane in (link.up, link.down):
            self.assertTrue(
                lane.packets_dropped and lane.packets_repeated and lane.packets_overtaken)
        self.assertTrue(any((channel, 0) in sequences for channel, number in sequences
                            if number == 65535), "no sequence number has wrapped")
        np.testing.assert_allclose(view.depth, clean.depth, atol=0.001)
        np.testing.assert_allclose(view.colours, clean.colours, atol=2)
