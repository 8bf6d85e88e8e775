"""A child process whose output is collected as it comes."""

import os
import re
import subprocess
import threading
import time
from pathlib import Path
from typing import Any, Callable, Mapping, Optional, Sequence, TypeVar

PATIENCE_S = 180.0
STOP_PATIENCE_S = 20.0
POLL_S = 0.02

Found = TypeVar("Found")
Self = TypeVar("Self", bound="Process")


class Failure(AssertionError):
    """A program did not do what was awaited."""


def wait_until(find: Callable[[], Optional[Found]], what: str,
               patience_s: float = PATIENCE_S) -> Found:
    """Returns the first result of `find` that counts as true."""
    deadline = time.monotonic() + patience_s
    while not (found := find()):
        if time.monotonic() > deadline:
            raise Failure(f"waited {patience_s:g} s for {what}")
        time.sleep(POLL_S)
    return found


def engine_clock() -> float:
    """Seconds on the clock behind Luanti's get_us_time."""
    return time.clock_gettime(time.CLOCK_MONOTONIC_RAW)


class Process:
    def __init__(self, command: Sequence[object], folder: Path,
                 environment: Mapping[str, str]) -> None:
        self.command = [str(word) for word in command]
        self.lines: list[str] = []
        self.line_times: list[float] = []
        self.child = subprocess.Popen(
            self.command, cwd=folder, env=environment, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.stop()

    def _read(self) -> None:
        assert self.child.stdout
        with self.child.stdout as output:
            for line in output:
                self.line_times.append(engine_clock())
                self.lines.append(line.rstrip("\n"))

    def running(self) -> bool:
        return self.child.poll() is None

    def matches(self, pattern: str, first_line: int = 0) -> list[re.Match[str]]:
        return [found for line in self.lines[first_line:] if (found := re.search(pattern, line))]

    def expect(self, pattern: str, first_line: int = 0) -> re.Match[str]:
        """Waits for a line of output."""
        def find() -> list[re.Match[str]]:
            ended = not self._reader.is_alive()
            found = self.matches(pattern, first_line)
            if ended and not found:
                raise Failure(f"never printed '{pattern}': {self.account()}")
            return found
        return wait_until(find, f"'{pattern}' from {self.command[0]}")[0]

    def wait(self, patience_s: float = PATIENCE_S) -> int:
        status = self.child.wait(patience_s)
        self._reader.join(STOP_PATIENCE_S)
        return status

    def stop(self) -> None:
        self.child.terminate()
        try:
            self.wait(STOP_PATIENCE_S)
        except subprocess.TimeoutExpired:
            self.child.kill()
            self.wait()

    def memory_mb(self, kind: str = "VmRSS") -> float:
        """Resident memory now, or with VmHWM at its peak."""
        found = re.search(rf"{kind}:\s*(\d+)", Path(f"/proc/{self.child.pid}/status").read_text())
        if not found:
            raise Failure(f"has ended: {self.account()}")
        return int(found[1]) / 1024

    def cpu_seconds(self) -> float:
        """Of all its threads, and of the children that it has waited for."""
        fields = Path(f"/proc/{self.child.pid}/stat").read_text().rpartition(")")[2].split()
        return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")

    def account(self) -> str:
        return "\n".join([" ".join(self.command), *self.lines[-20:]])
