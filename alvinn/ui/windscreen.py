"""The cockpit's view of the road, and everything that is written over it."""

from alvinn.driving.session import Session
from alvinn.files import nearby
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.theme import DARK, WHITE, Colour
from alvinn.ui.widgets.road import badge, camera_cover, road_map, road_view
from alvinn_sim.bodywork import Body
from alvinn_sim.laps import Laps

JOLT_S = 0.7
LONGEST_NAME = 12


def short_name(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def lap_time(seconds: float, decimals: int = 2) -> str:
    minutes, rest = divmod(round(seconds, decimals), 60)
    return f"{minutes:.0f}:{rest:0{3 + decimals}.{decimals}f}"


class Windscreen:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.ghost = "best"  # whose best lap: "you", "net", anyone's, or "" for none
        self._jolt_s = 0.0

    def jolt(self) -> None:
        self._jolt_s = JOLT_S

    def update(self, seconds: float) -> None:
        self._jolt_s = max(0.0, self._jolt_s - seconds)

    def ghosts(self) -> list[Body]:
        laps = self.session.world.laps
        if not laps or not laps.bests or not self.ghost:
            return []
        fastest = min(laps.bests, key=lambda name: laps.bests[name].seconds)
        by = fastest if self.ghost == "best" else self.ghost
        pose = laps.ghost(by, self.session.lag)
        return [Body(pose, _colour(by), ghost=True)] if pose else []

    def draw(self, canvas: Canvas, box: Box, notice: str, size: float) -> None:
        session, world, ghosts = self.session, self.session.world, self.ghosts()
        road_view(canvas, box, world, session.lag, others=ghosts)
        camera_cover(canvas, box, world)
        if self._jolt_s:
            canvas.outline(box, DARK.bad, 2 + 22 * self._jolt_s / JOLT_S)
        bottom, rest = box.inset(10).cut_bottom(32)
        side = 150 if world.laps else 112
        corner, rest = rest.cut_right(side)
        road_map(canvas, corner._replace(height=side), world, ghosts)
        line, rest = rest.cut_top(38, gap=6)
        badge(canvas, line, self._who(), 22, _colour(session.at_the_wheel))
        for words, colour, meaning in self._facts():
            line, rest = rest.cut_top(28, gap=4)
            canvas.explain(badge(canvas, line, words, size + 1, colour), meaning)

        left, right = bottom.columns(1, 1.3)
        speed = f"{world.car.speed_mps:.0f} m/s · {world.car.speed_mps * 3.6:.0f} km/h"
        sliding = world.car.sliding
        badge(
            canvas,
            left,
            f"{speed} · sliding" if sliding else speed,
            size + 2,
            DARK.bad if sliding else WHITE,
        )
        place = world.kind, world.itinerary.at(world.time_s).name, world.forecast.name
        plate = badge(canvas, right, " · ".join(place), size + 2, align="right")
        canvas.explain(plate, "The road, the landscape (L changes it) and the weather (W).")
        if notice:
            line = Box(bottom.x, bottom.y - 52, bottom.width, 44)  # clear of the road ahead
            badge(canvas, line, notice[:90], 25, align="centre")

    def _who(self) -> str:
        session = self.session
        verb = "driving" if session.person.pedals else "steering"
        if session.person_steers:
            return f"You are {verb}"
        if not session.net_steers:
            return f"The scripted {session.driver_name} is {verb}"
        if session.arbiter.lost:
            return "No net is confident" if len(session.names) > 1 else "The net is not confident"
        name = f"{short_name(session.names[session.arbiter.leader])} " * (len(session.names) > 1)
        return f"The {name}net is {verb}"

    def _facts(self) -> list[tuple[str, Colour, str]]:
        """(words, their colour, what they mean) for each line under the driver's name."""
        session, keeper, facts = self.session, self.session.keeper, []
        if keeper.trouble:
            facts.append(("The drive cannot be saved", DARK.bad, keeper.trouble))
        elif keeper.writers:
            state, colour = ("○ REC", WHITE) if session.net_steers else ("● REC", DARK.bad)
            where = f"Saved in {nearby(keeper.writers[-1].path)}. The net's driving is left out."
            facts.append((f"{state}  {keeper.frames} frames on disk", colour, where))
        if why := session.not_learning:
            facts.append((why, DARK.bad, "The net learns only from driving that is worth copying."))
        if session.world.laps:
            facts += _lap_facts(session.world.laps)
        return facts


def _colour(driver: str) -> Colour:
    return DARK.net if driver == "net" else DARK.driver


def _lap_facts(laps: Laps) -> list[tuple[str, Colour, str]]:
    now = f"Lap {laps.count + 1}  {lap_time(laps.current_s, 1)}"
    now += "" if laps.clean else " (put back)"
    now += f" · last {lap_time(laps.last_s)}" if laps.last_s else ""
    rule = "Only a lap by one driver, who was never put back, can be a best lap."
    ghost = "The see-through car drives a best lap again. G chooses whose."
    bests = sorted(laps.bests.items(), key=lambda best: best[1].seconds)
    return [
        (now, WHITE, rule),
        *((f"Best, {by}  {lap_time(lap.seconds)}", _colour(by), ghost) for by, lap in bests),
    ]
