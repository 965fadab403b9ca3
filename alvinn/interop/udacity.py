"""Udacity's driving simulator as a world for the loop. The real one has not been tried.

It connects to us, and speaks an old Socket.IO (Engine.IO 3) over a WebSocket: text messages whose
first digits say what they are. docs/deploying.md lists them.
"""

import base64
import json
import logging
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Thread, current_thread
from typing import Any

import cv2
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import ServerConnection, serve

from alvinn.driving.loop import Control, Senses
from alvinn.errors import AlvinnError
from alvinn.recordings.images import UnusableImage, decode

HOST = "127.0.0.1"  # the protocol has no password, so other machines must not reach it
OPEN, PING, PONG, CONNECT, EVENT = "0", "2", "3", "40", "42"
GREETING = {"sid": "alvinn", "upgrades": [], "pingTimeout": 60_000, "pingInterval": 25_000}

FRAME_SIZE = (320, 160)
MPS_PER_MPH, TOP_SPEED_MPS = 0.44704, 13.5
THROTTLE_PER_MPS, TRIM_PER_MPS = (
    0.22,
    0.004,
)  # for a shortfall now, and for each frame that it lasts
REVERSING_MPS = 2.5  # any slower, and the simulator takes the brake for reverse gear


class UdacitySimulator:
    """One connection. It is over when the simulator hangs up."""

    def __init__(self, connection: ServerConnection, cruise_mps: float) -> None:
        self._connection, self._cruise_mps = connection, cruise_mps
        self._trim = 0.0  # the throttle that holds the speed
        self._decimal_mark = "."
        self.over, self.unreadable = False, 0
        self._send(OPEN + json.dumps(GREETING, separators=(",", ":")))
        self._send(CONNECT)
        self._await_frame()

    def senses(self) -> Senses:
        return self._senses

    def advance(self, control: Control) -> bool:
        pedals = {"steering_angle": control.steering, "throttle": self._throttle(control.speed_mps)}
        # Where the decimal mark is a comma, the simulator reads 0.1234 as 1234: full lock.
        numbers = {name: f"{min(1, max(-1, value)):.4f}" for name, value in pedals.items()}
        self._emit(
            "steer", {name: n.replace(".", self._decimal_mark) for name, n in numbers.items()}
        )
        return self._await_frame()

    def _throttle(self, wanted_mps: float | None) -> float:
        wanted_mps = self._cruise_mps if wanted_mps is None else min(wanted_mps, self._cruise_mps)
        speed_mps = self._senses.speed_mps
        shortfall_mps = wanted_mps - speed_mps
        throttle = THROTTLE_PER_MPS * shortfall_mps + (self._trim if wanted_mps else 0)
        if wanted_mps and abs(throttle) < 1:  # or a car held by a wall would store up a lunge
            self._trim += TRIM_PER_MPS * shortfall_mps
        return max(throttle, -1 if speed_mps > REVERSING_MPS else 0)

    def _await_frame(self) -> bool:
        """True if a person drove meanwhile, which the simulator shows by sending no frames."""
        person_drove = False
        with suppress(ConnectionClosed):
            for message in map(str, self._connection):
                if message.startswith(PING):
                    self._send(PONG + message[1:])
                elif message.startswith(EVENT) and '"telemetry"' in message[:20]:
                    try:
                        if telemetry := next(iter(json.loads(message[2:])[1:]), None):
                            self._read(telemetry)
                            return person_drove
                        person_drove = True
                    except (ValueError, KeyError, TypeError, UnusableImage, cv2.error):
                        self.unreadable += 1
                    self._emit("manual", {})  # it sends no more until it has an answer
        self.over = True
        return person_drove

    def _read(self, telemetry: dict[str, Any]) -> None:
        speed = str(telemetry["speed"])
        speed_mps = float(speed.replace(",", ".")) * MPS_PER_MPH
        if not math.isfinite(speed_mps):
            raise ValueError(speed)
        self._senses = Senses(decode(base64.b64decode(telemetry["image"])), speed_mps)
        if "," in f"{speed}{telemetry.get('steering_angle')}{telemetry.get('throttle')}":
            self._decimal_mark = ","

    def _emit(self, event: str, data: dict[str, str]) -> None:
        self._send(EVENT + json.dumps([event, data], separators=(",", ":")))

    def _send(self, message: str) -> None:
        with suppress(ConnectionClosed):  # the next read notices
            self._connection.send(message)


@contextmanager
def listening(port: int, drive: Callable[[ServerConnection], None]) -> Iterator[int]:
    """While inside, each connection is handed to `drive` in a thread. Yields the port."""
    threads: dict[ServerConnection, Thread] = {}

    def handler(connection: ServerConnection) -> None:
        threads[connection] = current_thread()
        drive(connection)
        del threads[connection]

    # A browser that looks at the port would otherwise fill the terminal with tracebacks.
    quiet = logging.Logger("udacity", logging.CRITICAL)
    try:
        server = serve(handler, HOST, port, ping_interval=None, close_timeout=1, logger=quiet)
    except (OSError, OverflowError) as error:
        raise AlvinnError(
            f"Cannot listen on port {port}. Stop the program that has it, or choose another --port."
        ) from error
    with server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.socket.getsockname()[1]
        finally:
            for connection, thread in list(threads.items()):
                connection.close()
                thread.join()
