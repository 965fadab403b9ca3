"""What an outside log's speed and throttle say about whether the car was driving forward."""

import numpy as np

from alvinn.arrays import Floats, Mask
from alvinn.recordings.log import Log

STILL_SPEED = 0.1  # next to nothing, in any usual unit
IDLE_THROTTLE = 0.02
FULL_THROTTLE = 1.5  # a transmitter goes a little past 1
LEAST_USE = 0.05  # a throttle pressed in a smaller share of the frames is not what moved the car
COASTING_FRAMES = 10  # a shorter lift of the throttle does not stop the car


def forward_throttle(log: Log) -> Floats:
    """For each usable frame, with forward positive. NaN where it is not known."""
    throttle = np.array([entry.throttle for entry in log.usable()], np.float64)
    pressed = throttle[np.abs(throttle) > IDLE_THROTTLE]
    if np.sum(np.abs(pressed) > FULL_THROTTLE) > 0.01 * len(throttle):
        log.notes.append("The throttle does not run from -1 to 1, so it is not used.")
        return throttle * np.nan
    if len(pressed) <= LEAST_USE * len(throttle):
        if len(pressed):
            log.notes.append("The throttle is nearly always zero, so it is not used.")
        return throttle * np.nan
    # Beside a speed, a negative throttle is the brake.
    if _usual_sign(pressed) < 0 and not any(entry.speed > STILL_SPEED for entry in log.usable()):
        log.read_as += ", with negative throttle as forward"
        log.throttle_sign = -1
    return np.clip(throttle * log.throttle_sign, -1, 1)


def filled(throttle: Floats) -> Floats | None:
    """With a few gaps bridged. None if there are many."""
    known = np.flatnonzero(~np.isnan(throttle))
    if len(known) < 0.9 * len(throttle):
        return None
    return np.asarray(np.interp(np.arange(len(throttle)), known, throttle[known]))


def idle_frames(log: Log, throttle: Floats) -> tuple[Mask, Mask]:
    """Parked, and reversing: by the speed if that was measured, and else by the throttle."""
    speed = np.array([entry.speed for entry in log.usable()])
    if (top := np.fmax.reduce(np.abs(speed), initial=0)) >= 1e-3:
        still = min(STILL_SPEED, top / 20)  # a model car may be slow
        return np.abs(speed) <= still, speed * _usual_sign(speed[np.abs(speed) > still]) < -still
    parked = np.abs(throttle) <= IDLE_THROTTLE
    driving = np.append(throttle > IDLE_THROTTLE, False)  # False serves for both ends
    for start, stop in np.flatnonzero(np.diff(parked, prepend=False, append=False)).reshape(-1, 2):
        if stop - start < COASTING_FRAMES and driving[start - 1] and driving[stop]:
            parked[start:stop] = False
    return parked, throttle < -IDLE_THROTTLE


def _usual_sign(values: Floats) -> int:
    """Forward is the way that the car mostly went."""
    return -1 if np.sum(values < 0) > np.sum(values > 0) else 1
