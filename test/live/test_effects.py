"""Skies, particles and sounds that a mod asks for."""

import re
import shutil
from pathlib import Path

import numpy as np

from devices import RATE, TONE_HZ, TONE_S, Speakers, write_tone
from support import LiveTest
from rig.camera import Camera
from rig.client import joining
from rig.link import Link

EYE = (0, 40, 0)
# A reliable packet that holds REMOVED_SOUNDS with one id.
ONE_SOUND_REMOVED = re.compile(rb".{7}\x03..\x01\x00\x3a\x00\x01.{4}", re.DOTALL)


class EffectsTest(LiveTest):
    def setUp(self):
        super().setUp()
        self.make_world()
        mod = self.world / "worldmods/effects_stage"
        shutil.copytree(Path(__file__).parent / mod.name, mod)
        write_tone(mod / "sounds/tone.ogg")
        self.server = self.serve()

    def test_a_plain_sky_a_particle_and_a_sound_on_the_right(self):
        speakers = Speakers(self.folder)
        sent = []
        with Link(self.server.port) as link:
            accept = link.up.accept
            link.up.accept = lambda packet, now: (sent.append(packet), accept(packet, now))
            view = self.view(joining(link.port, "plain"), Camera(EYE, pitch=1),
                             settings={"enable_sound": True}, environment=speakers.environment)
        np.testing.assert_allclose(view.colours[10, 10], (0xf0, 0x40, 0x80), atol=2)
        red, green, blue = view.colours[90, 160]
        self.assertGreater(green, 150 + max(red, blue))
        self.assertEqual(view.depth[90, 160], 0)

        self.assertTrue(any(map(ONE_SOUND_REMOVED.fullmatch, sent)))
        left, right = speakers.heard()
        self.assertGreater(right.std(), 2 * left.std())
        self.assertAlmostEqual(np.ptp(np.flatnonzero(right > 2000)) / RATE, TONE_S, delta=0.05)
        pitch = abs(np.fft.rfft(right)).argmax() * RATE / len(right)
        self.assertAlmostEqual(pitch, TONE_HZ, delta=5)

    def test_what_blends_is_drawn_in_order_and_a_pushed_tile_appears(self):
        self.server.order("fill", low=[-3, 38, 6], high=[3, 42, 7], node="air")
        view = self.view(joining(self.server.port, "blends"), Camera(EYE, pitch=1))

        def colour(x, y):
            return view.colours.reshape(-1, 3)[(view.camera.rays() @ (x, y - EYE[1], 6.5)).argmax()]

        for y in (42, 40, 38):
            for x in (-3, -1, 1, 3):
                red, _, blue = colour(x, y)
                near, far = (red, blue) if x in (-3, 1) else (blue, red)
                self.assertTrue(near > 1.3 * far > 12, f"{colour(x, y)} at {x}, {y}")
        red, green, blue = colour(0, 40)
        self.assertGreater(green, 150 + max(red, blue))

    def test_a_skybox_has_its_faces_in_place(self):
        view = self.view(joining(self.server.port, "skybox"), Camera(EYE, yaw=-45, pitch=10))
        np.testing.assert_array_equal(view.colours[70, 150], (0, 0, 255))
        np.testing.assert_array_equal(view.colours[70, 170], (255, 0, 0))
