"""One episode of Gymnasium's CarRacing-v3, unmodified, as a world for the loop."""

import cmath
from importlib.util import find_spec
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from alvinn.arrays import Array, Frame
from alvinn.driving.loop import Control, Senses
from alvinn.errors import AlvinnError, require_extra
from alvinn.pilot.overhead_retina import DASHBOARD_ROW, OverheadRetina

STEPS_PER_S = 50
FIRST_ZOOM = 1 / 27  # the camera zooms in from this during the first second
SPEED_BAR_COLUMN = 13  # the one column that the white bar fills from side to side
SPEED_BAR_PX_PER_MPS = 0.048

WHEELBASE_M = 3.24
CRUISE_MPS = 40.0  # slow enough for any bend
GAS_PER_MPS, BRAKE_PER_MPS = 0.115, 0.032  # for each m/s below or above the target
MAX_BRAKE = 0.7  # from 0.9 the wheels lock

Points = NDArray[np.complex128]  # places and directions are x + iy in metres: multiplying turns


class Stance(NamedTuple):
    position: complex
    right: complex  # a unit vector, out of the car's right side

    def moved(self, right_m: float, turn_rad: float) -> "Stance":
        """Shifted to the right, then turned to the left."""
        return Stance(self.position + right_m * self.right, self.right * cmath.exp(1j * turn_rad))


def sensed(observation: Frame) -> Senses:
    """The speed is the height of the dashboard's bar, which is good to about 2.5 m/s."""
    height_px = int(observation[DASHBOARD_ROW:, SPEED_BAR_COLUMN, 0].sum()) / 255
    return Senses(observation, height_px / SPEED_BAR_PX_PER_MPS)


def retina_at(step: int) -> OverheadRetina:
    """The retina that undoes the camera's opening zoom, this many steps after the reset."""
    return OverheadRetina(min(1.0, FIRST_ZOOM + (1 - FIRST_ZOOM) * (step + 1) / STEPS_PER_S))


def action(control: Control, speed_mps: float) -> Array:
    """[steering, gas, brake]: a cruise control that keeps the driven rear wheels from spinning.

    CarRacing takes its steering as the front wheels' angle in radians.
    """
    shortfall_mps = (CRUISE_MPS if control.speed_mps is None else control.speed_mps) - speed_mps
    sideways_mps2 = speed_mps**2 * abs(control.steering) / WHEELBASE_M
    # The engine gives constant power, so its push is fiercest at low speed. And grip that is
    # spent on turning is not there for pushing.
    shares = 0.39 + speed_mps / 92, 1.3 - sideways_mps2 / 265, GAS_PER_MPS * shortfall_mps
    brake = np.clip(-BRAKE_PER_MPS * shortfall_mps, 0, MAX_BRAKE)
    return np.array([control.steering, np.clip(shares, 0, 1).prod(), brake], np.float32)


class CarRacing:
    """Each has a new environment, so its score depends on the seed and the driving alone."""

    def __init__(self, seed: int) -> None:
        require_extra("gym", "gymnasium")
        if not find_spec("Box2D"):
            raise AlvinnError(
                "CarRacing needs Box2D, which the gym extra leaves out from Python 3.14, and on "
                'ARM outside a Mac. Compile it with: pip install swig "gymnasium[box2d]"'
            )
        import gymnasium

        self._env = gymnasium.make("CarRacing-v3", render_mode="rgb_array")
        self._state: Any = self._env.unwrapped
        self._observation: Frame = self._env.reset(seed=seed)[0]
        self.seed, self.steps = seed, 0
        self.score = 0.0  # 1000 for touching every tile of the track, less 0.1 for each step
        self.over = self.lap_finished = False

    def senses(self) -> Senses:
        return sensed(self._observation)

    def advance(self, control: Control) -> bool:
        move = action(control, self.senses().speed_mps)
        self._observation, reward, terminated, truncated, info = self._env.step(move)
        self.steps, self.score = self.steps + 1, self.score + float(reward)
        self.over, self.lap_finished = terminated or truncated, info.get("lap_finished", False)
        return False  # nobody puts this car back

    # The rest is for the teacher and the audience, never for the pilot.

    @property
    def centre_line(self) -> Points:
        return np.array([complex(x, y) for _, _, x, y in self._state.track])

    @property
    def stance(self) -> Stance:
        hull = self._state.car.hull
        return Stance(complex(*hull.position), cmath.exp(1j * hull.angle))

    def picture(self) -> Frame:
        """The scene at 600x400."""
        return np.asarray(self._env.render(), np.uint8)
