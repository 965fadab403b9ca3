"""Nets that learned from the scripted teacher, on roads that they never saw."""

from alvinn.driving.drive import Drive, Rules
from alvinn.driving.drivers import NetDriver
from alvinn_sim.car import DT, STEPS_PER_SECOND
from alvinn_sim.world import Course

from .common import DRIVING_SEED, SCORE_COLUMNS, cells, driven, learned, section, table

ROADS = (("one-lane", 10, 100, 12.0), ("two-lane", 30, 100, 12.0), ("dirt", 30, 100, 12.0))
SHOVES = 50


def run() -> str:
    rows: list[list[object]] = []
    for road, seconds, km, speed in (*ROADS, ("highway", 30, 145, 31.0)):
        score = driven([learned("teacher", seconds, road, speed=speed)], km, road, speed=speed)
        rows.append([f"Net, from {seconds} s", f"{road}, {speed:g} m/s", *cells(score)])
    others = [driven([learned("teacher", 10, number=n)], 5, number=n) for n in range(1, 11)]
    rows.append(["Ten more nets, from 10 s", "one-lane", *cells(sum(others[1:], others[0]))])
    rows.append(["Scripted teacher", "one-lane", *cells(driven("teacher", 10))])
    rows.append(["Always straight", "one-lane", *cells(driven("straight", 10))])

    recoveries = []
    for name, shift, turn in (("0.9 m sideways", 0.9, 0), ("turned 10 degrees", 0, 10)):
        times = [_recovery_s(n, shift * (-1) ** n, turn * (-1) ** n) for n in range(SHOVES)]
        recoveries.append([name, SHOVES, f"{max(times):.2f}"])
    return section(
        "Learning from the teacher",
        "960-4-30 nets with default settings, each trained on one road in clear weather.",
        table(["Driver", "Road", *SCORE_COLUMNS], rows),
        "Recovery of the one-lane net, to the left and right by turns, on as many roads: the time "
        "after which it stays within 0.2 m of the centre.",
        table(["Shove", "Trials", "Slowest, s"], recoveries),
    )


def _recovery_s(number: int, shift_m: float, turn_deg: float) -> float:
    drive, driver = Drive(Course(seed=DRIVING_SEED + number)), NetDriver([learned("teacher", 10)])
    for _ in range(30 + 5 * number):
        drive.step(driver, Rules.FREE)
    drive.shove(shift_m, turn_deg)
    stretch, last_astray = drive.stretch, 0
    for step in range(1, 5 * STEPS_PER_SECOND):
        drive.step(driver, Rules.FREE)
        if abs(drive.world.offset_m) > 0.2 or drive.stretch != stretch:
            last_astray = step
    return (last_astray + 1) * DT
