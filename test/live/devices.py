"""Stand-ins for the browser and the speakers, which keep what they are given."""

import os
import subprocess

import numpy as np

RATE, TONE_HZ, TONE_S = 44100, 1000, 0.5


class Browser:
    """An xdg-open that only writes down the address."""

    def __init__(self, folder):
        folder.mkdir()
        self._log = folder / "opened"
        self._log.touch()
        script = folder / "xdg-open"
        script.write_text('#!/bin/sh\nprintf "%s\\n" "$@" >> "${0%/*}/opened"\n')
        script.chmod(0o700)
        self.environment = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}

    def opened(self):
        return self._log.read_text().splitlines()


class Speakers:
    def __init__(self, folder):
        self._recording, config = folder / "heard.wav", folder / "openal.conf"
        config.write_text(f"channels = stereo\nsample-type = int16\nfrequency = {RATE}\n"
                          f"[wave]\nfile = {self._recording}\n")
        self.environment = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": config}

    def heard(self):
        """The left and the right samples so far."""
        samples = self._recording.read_bytes().partition(b"data")[2][4:]
        return np.frombuffer(samples, "<i2", len(samples) // 4 * 2).reshape(-1, 2).T.astype(float)


def write_tone(path):
    tone = np.sin(np.arange(RATE * TONE_S) * 2 * np.pi * TONE_HZ / RATE) * 16000
    subprocess.run(["oggenc", "-Qr", "-C1", "-o", path, "-"], input=tone.astype("<i2").tobytes(),
                   check=True)
