import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

import alvinn
from alvinn.api import models as sources
from alvinn.cli.main import main
from alvinn.driving import race
from alvinn.driving.race import Moment, Tournament
from alvinn.spreadsheet import as_text
from alvinn.ui.app import Show, Window, has_display
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.race import RaceScreen
from alvinn.ui.race.boards import paint
from alvinn.ui.race.track import _label
from alvinn.ui.theme import DARK
from alvinn_sim.world import Course

CIRCUIT = Course("circuit", seed=2)


def steering_at(model, unit):
    """A net that ignores the road, and always lights one of its outputs."""
    theta = np.zeros_like(model.theta)
    units, hidden = model.layers[-1], model.layers[-2]
    theta[-units * (hidden + 1) :][:units] = 5 - np.square(np.arange(units) - unit) / 2
    return replace(model, theta=theta, memory=None)


@pytest.fixture
def folder(tmp_path, teacher_model):
    (tmp_path / "a student").mkdir()
    teacher_model.save(tmp_path / "a student" / "good.npz")
    steering_at(teacher_model, 9).save(tmp_path / "=2+3.npz")
    replace(teacher_model, frame_size=(160, 120)).save(tmp_path / "tub.npz")
    (tmp_path / "cut.npz").write_bytes((tmp_path / "tub.npz").read_bytes()[:999])
    (tmp_path / "._cut.npz").write_text("from a Mac")
    return tmp_path


def command(capsys, *words):
    with pytest.raises(SystemExit, match="0"):
        main([str(word) for word in words])
    return capsys.readouterr()


def test_compare_ranks_a_folder_as_evaluate_would_and_names_those_who_sit_out(folder, capsys):
    out, err = command(capsys, "compare", folder, "--km", 0.1, "--json", "--out", "class.csv")
    best, worst = json.loads(out)["models"]
    alone = alvinn.evaluate(folder / "a student" / "good.npz", km=0.1)
    assert best == {"rank": 1, "name": "good", **alone.report()}
    assert (worst["name"], worst["interventions"] > 3) == ("=2+3", True)
    assert [line.split()[:3] for line in err.splitlines()[:2]] == [
        ["cut", "sits", "out:"],
        ["tub", "sits", "out:"],
    ]
    with Path("class.csv").open(encoding="utf-8-sig") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["good", "'=2+3", "cut", "tub"]
    with pytest.raises(alvinn.AlvinnError, match="already exists"):
        alvinn.compare(folder, out="class.csv")


def test_a_class_that_learned_a_circuit_is_compared_on_one(teacher_model):
    racer = replace(teacher_model, notes={"course": {"road": "circuit", "traffic": "none"}})
    assert alvinn.compare([racer], km=0.01).models[0].on_circuit
    assert not alvinn.compare([racer], km=0.01, road="one-lane").models[0].on_circuit
    assert not alvinn.compare([racer, teacher_model], km=0.01).models[0].on_circuit


@pytest.mark.parametrize("name", ["=A1", "@x", "-1", "+1", "007", "1e5", "3-4", "TRUE", "may 5"])
def test_what_a_spreadsheet_would_change_is_marked_as_text(name):
    assert (as_text(name), as_text("may"), as_text("b52")) == (f"'{name}", "may", "b52")


def test_files_of_one_name_are_told_apart_and_equal_scores_share_a_rank(tmp_path, teacher_model):
    for student in "ab":
        teacher_model.save(tmp_path / student / "model.npz")
    result = alvinn.compare(tmp_path, km=0.02)
    assert [(m.rank, m.name, m.interventions) for m in result.models] == [
        (1, "a/model", 0),
        (1, "b/model", 0),
    ]


def test_no_file_in_a_class_is_dropped_in_silence(tmp_path, teacher_model, capsys):
    for name in ("a/work/model.npz", "b/work/model.npz", "bare"):
        teacher_model.save(tmp_path / name)
    (tmp_path / "zipped.npz.zip").write_bytes(b"PK")
    (tmp_path / "essay.pdf").touch()
    result = alvinn.compare(tmp_path, km=0.01, seed=7)
    assert {model.name for model in result.models} == {"a/work/model", "b/work/model", "bare"}
    assert list(result.sat_out) == ["zipped.npz"]
    said = capsys.readouterr().err
    assert "not models: essay.pdf." in said
    assert "0.01 km: road one-lane, traffic none, landscape meadow, weather clear, seed 7" in said


def test_words_for_a_number_are_refused(teacher_model):
    with pytest.raises(alvinn.AlvinnError, match=r"km must be a number, not 'old.npz'.*one list"):
        alvinn.compare(teacher_model, "old.npz")
    with pytest.raises(alvinn.AlvinnError, match="km must be a number, not '2'"):
        alvinn.evaluate(teacher_model, km="2")
    with pytest.raises(alvinn.AlvinnError, match="seconds must be a number"):
        alvinn.record(driver="teacher", seconds="2")


def test_no_name_hides_a_car(teacher_model):
    has_display()
    leader, second = Tournament({"a": teacher_model, "b": teacher_model}, CIRCUIT).heat.entrants
    canvas = Canvas(pygame.Surface((1280, 720), depth=32), DARK)
    _label(canvas, Box(436, 8, 834, 672), [(leader, (690, 226)), (second, (783, 243))])
    assert {line.text for line in canvas.written} == {"a", "b"}
    car = canvas.surface.subsurface((660, 226, 28, 20))
    assert not pygame.mask.from_threshold(car, paint(second), (1, 1, 1)).count()


def test_an_empty_or_endless_field_is_refused(folder, monkeypatch):
    with pytest.raises(alvinn.AlvinnError, match="None of the models can drive"):
        alvinn.compare(folder / "cut.npz")
    with pytest.raises(alvinn.AlvinnError, match="holds no models"):
        alvinn.race(".")
    with pytest.raises(alvinn.AlvinnError, match="between them"):
        alvinn.compare(folder, km=90_000)
    monkeypatch.setattr(sources, "MAX_FIELD", 3)
    with pytest.raises(alvinn.AlvinnError, match="At most 3"):
        alvinn.compare(folder)


def results(field, seconds):
    tournament = Tournament(field, CIRCUIT, km=0.04)
    while not tournament.finished:
        tournament.advance(seconds)
    return tournament.models


def test_a_time_depends_on_neither_the_frame_rate_nor_the_other_cars(teacher_model):
    field = {"swerves": steering_at(teacher_model, 7), "straight": steering_at(teacher_model, 14.5)}
    winner, loser = results(field, 1 / 60)
    assert results(field, 0.37) == [winner, loser]
    assert results({"straight": field["straight"]}, 0.1) == [winner]
    assert winner["time_s"] == pytest.approx(40 / 12, abs=0.05)
    assert (loser["time_s"], loser["interventions"] > 0) == (None, True)


@pytest.fixture
def field(teacher_model, monkeypatch):
    """Three heats. The later the name, the straighter the net."""
    monkeypatch.setattr(race, "HEAT_CARS", 3)
    monkeypatch.setattr(race, "FINAL_CARS", 4)
    return {f"net {n}": steering_at(teacher_model, 14.5 - (6 - n) * 0.7) for n in range(7)}


def test_the_quickest_of_all_the_heats_reach_the_final(field):
    rows = results(field, 0.5)
    assert rows[0]["name"] == "net 6"
    assert {row["name"] for row in rows if row["round"] == "Final"} == set(list(field)[3:])
    assert sorted(row["name"] for row in rows) == list(field)


def test_nobody_leads_before_the_start(field):
    tournament = Tournament(field, CIRCUIT)
    tournament.advance(1)
    assert repr(tournament) == "<Race of 7: not started>"
    tournament.move_on()
    tournament.advance(0.5)
    assert repr(tournament).endswith(" leads>")


def test_the_command_ends_on_a_podium_with_no_display(folder, capsys):
    out, _ = command(capsys, "race", folder, "--km", 0.03, "--screenshot", "end.png", "--json")
    assert json.loads(out)["finished"]
    assert [row["name"] for row in json.loads(out)["sat_out"]] == ["cut", "tub"]
    assert (np.array(Image.open("end.png")) == (240, 196, 48)).all(axis=2).mean() > 0.05  # gold


def test_every_name_gets_its_turn_in_letters_for_the_back_row(teacher_model):
    has_display()
    field = {f"entry {n}": teacher_model for n in range(30)}
    window = Window(RaceScreen(tournament := Tournament(field, CIRCUIT)), Show())
    tournament.move_on()
    window.advance(0.1)
    seen = []
    for tournament.heat.clock_s in (1, 5, 9, 13):
        seen += [line for line in window.draw().written if line.text in field]
    assert {line.text for line in seen} == set(field)
    assert min(line.size for line in seen) >= 24


def test_ten_thousand_random_events_raise_nothing_and_change_no_result(field):
    has_display()
    rng, tournament = np.random.default_rng(0), Tournament(field, CIRCUIT, {"x": "why"}, km=0.04)
    window, moments = Window(RaceScreen(tournament), Show()), set()
    keys = [*map(ord, " pthfx\r"), pygame.K_UP, pygame.K_DOWN, pygame.K_RIGHT, pygame.K_PAGEUP]
    for event in range(10_000):
        if rng.random() < 0.8:
            window.handle(pygame.Event(pygame.KEYDOWN, key=int(rng.choice(keys))))
        else:
            window.handle(pygame.Event(pygame.MOUSEMOTION, pos=rng.integers(0, 999, 2).tolist()))
        window.advance(0.008)
        if event % 400 == 0 or tournament.moment not in moments:
            width, height = rng.integers(1, 1200, 2).tolist()
            window.handle(pygame.Event(pygame.VIDEORESIZE, w=width, h=height))
            window.draw()
            moments.add(tournament.moment)
    assert moments == set(Moment)
    assert tournament.models == results(field, 0.5)
