"""Steer Udacity's simulator."""

import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from websockets.sync.server import ServerConnection

from alvinn.api.options import as_path, checked
from alvinn.driving import loop
from alvinn.driving.drivers import NetDriver
from alvinn.errors import AlvinnError, warn
from alvinn.frames import same_shape
from alvinn.interop.udacity import FRAME_SIZE, HOST, TOP_SPEED_MPS, UdacitySimulator, listening
from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_model


@dataclass
class UdacityRun:
    frames: int = 0  # that the net steered on
    frames_lost: int = 0  # of them, those on which it did not know the road, and stopped
    unreadable: int = 0
    speed_mps: float = 0.0  # the mean over the frames

    def __str__(self) -> str:
        skipped = f" Skipped {self.unreadable:,} unreadable frames." if self.unreadable else ""
        if not self.frames:
            return f"No picture came from the simulator. Is it in Autonomous Mode?{skipped}"
        return (
            f"Steered on {self.frames:,} frames at a mean {self.speed_mps:.1f} m/s, "
            f"and was lost on {self.frames_lost:,} of them.{skipped}"
        )


@checked
def udacity(
    model: Model | str | Path, *, speed: float = 7.0, port: int = 4567, seconds: float | None = None
) -> UdacityRun:
    """Steer at `speed` m/s whenever the simulator connects, until Ctrl-C or for so many seconds."""
    net = model if isinstance(model, Model) else load_model(as_path(model))
    if not 0 < speed <= TOP_SPEED_MPS:
        raise AlvinnError(f"The simulator's speed is above 0 and at most {TOP_SPEED_MPS} m/s.")
    if seconds is not None and not seconds > 0:
        raise AlvinnError("The seconds must be above 0.")
    if not same_shape(net.frame_size, FRAME_SIZE):
        raise AlvinnError(
            "This model learned from a {}x{} camera, but the simulator's is {}x{}. Record there in "
            "Training Mode, and run `alvinn train` on that folder.".format(
                *net.frame_size, *FRAME_SIZE
            )
        )
    run, failures = UdacityRun(), []

    def drive(connection: ServerConnection) -> None:
        warn("The simulator has connected.")
        try:
            world, driver, was_lost = UdacitySimulator(connection, speed), NetDriver([net]), False
            for _ in loop.steps(world, driver):
                if driver.arbiter.lost and not was_lost:
                    warn("The net does not know this road, and stops. Hold W to drive on yourself.")
                was_lost = driver.arbiter.lost
                run.frames, run.frames_lost = run.frames + 1, run.frames_lost + was_lost
                run.speed_mps += (world.senses().speed_mps - run.speed_mps) / run.frames
            run.unreadable += world.unreadable
        except Exception as error:  # it is raised again in the caller's thread
            failures.append(error)

    with suppress(KeyboardInterrupt), listening(port, drive) as port:
        warn(
            f"Listening on {HOST}:{port}. Start the simulator's Autonomous Mode; Ctrl-C ends this."
        )
        started = time.monotonic()
        while not failures and (seconds is None or time.monotonic() < started + seconds):
            time.sleep(0.05)  # on Windows, Ctrl-C cannot break into a wait for another thread
    if failures:
        raise failures[0]
    return run
