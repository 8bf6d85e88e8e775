"""A relay on the loopback address that behaves like a slow or a bad line."""

import heapq
import math
import random
import select
import socket
import threading
import time
from dataclasses import dataclass
from typing import Any

from .programs import LOOPBACK

HEADER_BYTES = 28  # IPv4 and UDP
IDLE_POLL_S = 0.05


@dataclass(frozen=True)
class Line:
    """The same in both directions."""

    bits_per_s: float = math.inf
    latency_s: float = 0
    # A packet that finds this much waiting is dropped.
    queue_bytes: int = 16384
    # Shares of the packets.
    loss: float = 0
    duplication: float = 0
    # Each packet is up to this much later still, so that others overtake it.
    jitter_s: float = 0


class Lane:
    """One direction of a line."""

    def __init__(self, line: Line, seed: int) -> None:
        self.bytes_carried = self.packets_dropped = 0
        self.packets_repeated = self.packets_overtaken = 0
        self._line = line
        self._busy_until = 0.0
        self._chance = random.Random(seed)
        self._accepted = self._newest_delivered = 0
        # A heap of arrival, number and packet.
        self._under_way: list[tuple[float, int, bytes]] = []

    def accept(self, packet: bytes, now: float) -> None:
        size, byte_s = len(packet) + HEADER_BYTES, 8 / self._line.bits_per_s
        is_full = self._busy_until - now > self._line.queue_bytes * byte_s
        if is_full or self._chance.random() < self._line.loss:
            self.packets_dropped += 1
            return
        self.bytes_carried += size
        self._busy_until = max(self._busy_until, now) + size * byte_s
        self._accepted += 1
        repeats = self._chance.random() < self._line.duplication
        self.packets_repeated += repeats
        for _ in range(1 + repeats):
            delay = self._line.latency_s + self._chance.uniform(0, self._line.jitter_s)
            heapq.heappush(self._under_way, (self._busy_until + delay, self._accepted, packet))

    def next_arrival(self) -> float:
        return self._under_way[0][0] if self._under_way else math.inf

    def deliver(self, through: socket.socket, address: tuple[str, int]) -> None:
        while self.next_arrival() <= time.monotonic():
            _, number, packet = heapq.heappop(self._under_way)
            self.packets_overtaken += number < self._newest_delivered
            self._newest_delivered = max(self._newest_delivered, number)
            through.sendto(packet, address)


class Link:
    """Carries one client, which joins at `port`, to the server at `server_port`."""

    def __init__(self, server_port: int, line: Line = Line(), seed: int = 0) -> None:
        self.up, self.down = Lane(line, 2 * seed), Lane(line, 2 * seed + 1)
        self._server = (LOOPBACK, server_port)
        self._client = (LOOPBACK, 0)
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 << 20)
        self._socket.bind((LOOPBACK, 0))
        self.port = int(self._socket.getsockname()[1])
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._relay, daemon=True)

    def __enter__(self) -> "Link":
        self._thread.start()
        return self

    def __exit__(self, *_: Any) -> None:
        self._closing.set()
        self._thread.join()
        self._socket.close()

    def _relay(self) -> None:
        while not self._closing.is_set():
            due = min(self.up.next_arrival(), self.down.next_arrival()) - time.monotonic()
            if select.select([self._socket], [], [], min(max(due, 0), IDLE_POLL_S))[0]:
                packet, sender = self._socket.recvfrom(65536)
                if sender != self._server:
                    self._client = sender
                (self.down if sender == self._server else self.up).accept(packet, time.monotonic())
            self.up.deliver(self._socket, self._server)
            self.down.deliver(self._socket, self._client)
