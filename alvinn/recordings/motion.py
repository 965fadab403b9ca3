"""What an outside log's speed and throttle say about whether the car was driving forward."""

import numpy as np

from alvinn.arrays import Floats, Mask
from alvinn.recordings.log import Log

STILL_SPEED = 0.1  # next to nothing, in any usual unit
IDLE_THROTTLE = 0.02
FULL_THROTTLE = 1.5  # a transmitter goes a little past 1
COASTING_FRAMES = 10  # a shorter lift of the throttle does not stop the car


def forward_throttle(log: Log, notes: list[str]) -> Floats:
    """For each usable frame, with forward positive. NaN where it is not known."""
    entries = [entry for entry in log.entries if not entry.skip]
    throttle = np.array([entry.throttle for entry in entries], np.float64)
    if np.sum(np.abs(throttle) > FULL_THROTTLE) > 0.01 * len(entries):
        notes.append("The throttle does not run from -1 to 1, so it is not used.")
        return throttle * np.nan
    forward, back = np.sum(throttle > IDLE_THROTTLE), np.sum(throttle < -IDLE_THROTTLE)
    if not forward + back:  # then it was not being recorded
        return throttle * np.nan
    if back > forward and not any(entry.speed > STILL_SPEED for entry in entries):
        log.read_as += ", with negative throttle as forward"
        log.throttle_sign = -1
    return np.clip(throttle * log.throttle_sign, -1, 1)


def filled(throttle: Floats) -> Floats | None:
    """With a few gaps bridged. None if there are many."""
    known = np.flatnonzero(~np.isnan(throttle))
    if len(known) < 0.9 * len(throttle):
        return None
    return np.asarray(np.interp(np.arange(len(throttle)), known, throttle[known]))


def idle_frames(speed: Floats, throttle: Floats) -> tuple[Mask, Mask] | tuple[None, None]:
    """Parked, and reversing: by the speed where that was measured, and else by the throttle."""
    top = np.max(np.abs(speed), where=~np.isnan(speed), initial=0)
    still = min(STILL_SPEED, top / 20)  # a model car may be slow
    if top < 1e-3:  # then it was not being recorded
        speed = speed * np.nan
    if np.isnan(speed).all() and np.isnan(throttle).all():
        return None, None
    lifted = np.abs(throttle) <= IDLE_THROTTLE
    starts, stops = np.flatnonzero(np.diff(lifted, prepend=False, append=False)).reshape(-1, 2).T
    driving = np.append(throttle > IDLE_THROTTLE, False)  # False serves for both ends
    for start, stop in zip(starts, stops, strict=True):
        if stop - start < COASTING_FRAMES and driving[start - 1] and driving[stop]:
            lifted[start:stop] = False
    if np.sum(speed < -still) > np.sum(speed > still):  # measured the other way round
        speed = -speed
    measured = ~np.isnan(speed)
    return (
        np.where(measured, np.abs(speed) <= still, lifted),
        np.where(measured, speed < -still, throttle < -IDLE_THROTTLE),
    )
