"""An X server of our own."""

import secrets
import subprocess
from pathlib import Path

from PIL import Image

from .process import Process, wait_until
from .programs import find_program, scratch_environment


class Display(Process):
    def __init__(self, folder: Path, width: int, height: int) -> None:
        self._folder, self._size = folder, (width, height)
        environment = scratch_environment(folder)
        authority, cookie = folder / "xauthority", secrets.token_hex(16)
        authority.touch(mode=0o600)

        def authorise(display: str) -> None:
            subprocess.run([find_program("xauth"), "-f", authority, "add", display, ".", cookie],
                           check=True)

        # The server takes every cookie in the file; clients look for their display's.
        authorise(":0")
        # X would draw its cursor into the frame buffer, over the picture that is read from it.
        super().__init__([find_program("Xvfb"), "-displayfd", 1, "-auth", authority, "-noreset",
                          "-nolisten", "tcp", "-fbdir", folder, "-nocursor",
                          "-screen", 0, f"{width}x{height}x24"], folder, environment)
        name = ":" + self.expect(r"^\d+$")[0]
        authorise(name)
        self.environment = {"DISPLAY": name, "XAUTHORITY": str(authority)}

    def xdotool(self, *arguments: object) -> str:
        return subprocess.run(
            [find_program("xdotool"), *map(str, arguments)], env=self.environment, check=True,
            stdout=subprocess.PIPE, text=True, timeout=60).stdout

    def clipboard(self) -> str:
        return subprocess.run(
            [find_program("xclip"), "-selection", "clipboard", "-out"], env=self.environment,
            capture_output=True, encoding="utf-8", timeout=60).stdout

    def offer_clipboard(self, text: str) -> Process:
        """Another program holds the clipboard, until it is stopped or something else is copied."""
        file = self._folder / "clipboard"
        file.write_text(text, encoding="utf-8")
        holder = Process([find_program("xclip"), "-selection", "clipboard", "-quiet", file],
                         self._folder, self.environment)
        wait_until(lambda: self.clipboard() == text, "xclip to hold the clipboard")
        return holder

    def picture(self) -> Image.Image:
        # The screen is an XWD file, which ends with the pixels.
        screen = (self._folder / "Xvfb_screen0").read_bytes()
        width, height = self._size
        return Image.frombytes("RGB", self._size, screen[-4 * width * height:], "raw", "BGRX")
