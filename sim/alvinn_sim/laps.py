"""Lap times, and the best lap of each driver, to race against as a ghost."""

from typing import NamedTuple

from alvinn_sim.car import DT, Pose

LONGEST_GHOST_S = 3600  # so that a parked car does not fill the memory


class Lap(NamedTuple):
    seconds: float
    poses: list[Pose]  # one for each step


class Laps:
    def __init__(self, length_m: float, start: Pose) -> None:
        self.count = 0
        self.current_s = 0.0
        self.last_s: float | None = None
        self.by = "driver"  # who is at the wheel
        self.bests: dict[str, Lap] = {}  # of laps that one driver drove without help
        self.clean = True
        self._length_m, self._along_m = length_m, 0.0
        self._poses, self._drivers = [start], set[str]()

    def step(self, along_m: float, pose: Pose) -> None:
        self.current_s += DT
        self._drivers.add(self.by)
        if self.current_s < LONGEST_GHOST_S:
            self._poses.append(pose)
        past_m = along_m - (self.count + 1) * self._length_m
        if past_m >= 0:  # the line was crossed part of the way through this step
            since_s = DT * past_m / (along_m - self._along_m)
            self.count, self.last_s = self.count + 1, self.current_s - since_s
            best = self.bests.get(self.by)
            if self.clean and len(self._drivers) == 1 and (not best or self.last_s < best.seconds):
                self.bests[self.by] = Lap(self.last_s, self._poses)
            self.current_s, self.clean, self._poses, self._drivers = since_s, True, [pose], set()
        self._along_m = along_m

    def ghost(self, by: str | None = None, lag: float = 0.0) -> Pose | None:
        """Where a driver's best lap, or anyone's, was at this time less `lag` of a step."""
        laps = [lap for name, lap in self.bests.items() if by in (None, name)]
        if not laps:
            return None
        poses = min(laps, key=lambda lap: lap.seconds).poses
        step, share = divmod(max(0.0, len(self._poses) - 1 - lag), 1)
        if step + 1 >= len(poses):
            return None
        here, then = poses[int(step)], poses[int(step) + 1]
        return Pose(*(a + share * (b - a) for a, b in zip(here, then, strict=True)))
