"""No frame has a hole. test_long.py goes further."""

from flight import FlightTest
from rig.server import granting

GRANT = 1536


class ShortFlightTest(FlightTest):
    def setUp(self):
        super().setUp()
        self.make_world()

    def test_with_packs(self):
        self.assert_whole_in_flight(self.serve(granting(GRANT)), 400, GRANT)

    def test_with_version_1(self):
        server = self.serve({**granting(GRANT), "tdl_far_packs": False})
        self.assert_whole_in_flight(server, 400, GRANT)
