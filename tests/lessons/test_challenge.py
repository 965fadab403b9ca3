"""The challenge: better teaching wins, and nobody's drive, net or place on the board is lost."""

import json
from pathlib import Path

import pytest

import alvinn
from alvinn.lessons import challenge, contest
from alvinn.lessons.contest import BOARD, Placing, add_to_board, read_board
from alvinn.lessons.programme import Programme


@pytest.fixture(autouse=True)
def short_turns_in_a_scratch_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(challenge, "LESSON_S", 20)
    monkeypatch.setattr(contest, "RACE_S", 8)


def volunteer(room, name):
    room.scene.press("V")
    room.scene.type(name)
    room.scene.enter()


def test_a_driver_who_teaches_beats_one_who_touches_nothing_and_a_script_writes_nothing():
    room = Programme(["challenge"])
    room.advance(20 / challenge.HASTE + 8.1)
    assert room.close() == "" and not list(Path().iterdir())
    volunteer(room, "Idle")
    room.advance(5)
    room.scene.press("Enter")
    room.advance(1)
    metres = {each.name: each.metres for each in room.scene.ranking()}
    assert metres["Scripted novice"] > 60 and metres["Idle"] == 0 and list(metres)[-1] == "Idle"


def test_a_volunteers_work_is_saved_however_the_turn_ends_and_the_board_comes_back():
    Path("Zoë-model.npz").write_text("someone else's")
    room = Programme(["challenge"])
    volunteer(room, "Zoë")
    for key in (1, -1) * 5:
        room.scene.session.person.axis = 0.1 * key
        room.advance(0.3)
    room.press("R")
    farewell = room.close()
    assert all(name in farewell for name in ("Zoë-drive", "Zoë-model-2.npz", str(BOARD)))
    assert Path("Zoë-model.npz").read_text() == "someone else's"
    assert len(alvinn.open_recording("Zoë-drive")) == 45
    assert alvinn.load_model("Zoë-model-2.npz").layers[0] == 960
    assert [each.name for each in room.scene.board] == ["Zoë"] and read_board(1) == []


def test_a_damaged_board_keeps_its_good_lines_and_is_never_rewritten():
    good = json.dumps({"name": "First", "metres": 300, "interventions": 1, "seed": 0})
    junk = ["[1]", "{}", good.replace("300", "Infinity"), good.replace("300", "null"), '{"na']
    before = b"\xef\xbb\xbf" + "\r\n".join([good, *junk]).encode() + b"\xff"
    BOARD.write_bytes(before)
    add_to_board(Placing('=1+"1"', 5, 0), 0)
    assert read_board(0) == [("First", 300, 1), ('=1+"1"', 5, 0)]
    assert BOARD.read_bytes().startswith(before)


def test_a_result_that_cannot_be_saved_is_told_in_the_last_line():
    BOARD.mkdir()
    assert read_board(0) == []
    assert "Second's 120 m could not go in" in add_to_board(Placing("Second", 120, 0), 0)
