"""Draws the `algorithm` scene."""

from alvinn.arrays import Array
from alvinn.lessons.algorithm import PLACES, Algorithm, M
from alvinn.ui.box import Box
from alvinn.ui.canvas import Canvas
from alvinn.ui.lecture.tiny_net import example_picture, matrix, working
from alvinn.ui.theme import mix

CODE = (  # each line's indent, its words, and the turns that run it
    (0, "Δ := 0", "start"),
    (0, "for i = 1 to m:", "forward backward add"),
    (1, "forward from x⁽ⁱ⁾: a⁽¹⁾, …, a⁽ᴸ⁾", "forward"),
    (1, "backward from y⁽ⁱ⁾: δ⁽ᴸ⁾, …, δ⁽²⁾", "backward"),
    (1, "Δ⁽ˡ⁾ := Δ⁽ˡ⁾ + δ⁽ˡ⁺¹⁾ (a⁽ˡ⁾)ᵀ", "add"),
    (0, "D := Δ / m", "divide"),
    (0, "D := D + (λ / m) Θ", "penalise"),
)


def draw(canvas: Canvas, scene: Algorithm, box: Box) -> None:
    theme, (doing, i, _) = canvas.theme, scene.turn
    top, ledger, line = box.rows(270, 206, 54, gap=8)
    code, examples = top.columns(1.08, 1)
    rows = canvas.panel(code).rows(*[1] * len(CODE), gap=0)
    canvas.explain(code, "The algorithm as the slide has it. j = 0 is the column of biases.")
    for (indent, words, turns), row in zip(CODE, rows, strict=True):
        if running := doing in turns.split():
            canvas.fill(row.inset(-4, 1), mix(theme.panel, theme.net, 0.25), radius=5)
            words += ",  but not for j = 0" * (doing == "penalise")
        canvas.text(
            words, row.cut_left(2 + 34 * indent, 2)[1], 24, None if running else theme.muted
        )

    room = canvas.panel(examples, f"The m = {M} examples", 20)
    for number, cell in enumerate(
        room.inset(0, max(0, room.height - 200) / 2).columns(*[1] * M, gap=6), 1
    ):
        name, picture = cell.inset(3).cut_top(28, gap=0)
        added = number < i or (number == i and doing not in ("forward", "backward"))
        canvas.text(
            f"i = {number}{' ✓' * added}", name, 20, theme.good if added else None, "centre"
        )
        example_picture(canvas, picture, scene.examples[number - 1], 18)
        if number == i and doing in CODE[1][2]:
            canvas.outline(cell, theme.net, 3, radius=6)
    _ledger(canvas, scene, canvas.panel(ledger))
    working(canvas, line, [scene.line()])


def _ledger(canvas: Canvas, scene: Algorithm, box: Box) -> None:
    theme, (names, left, middle, right) = canvas.theme, scene.ledger()
    labels, box = box.cut_left(34, gap=2)
    first, plus, second, equals, third = box.columns(9, 1.4, 9, 1.4, 9, gap=0)
    for words, cell in zip(("l=1", "l=2"), _parts(labels)[2:], strict=True):
        canvas.text(words, cell, 17, theme.muted)
    _matrices(canvas, scene, first, names[0], left)
    if not names[2]:
        passes = box.cut_right(0.66 * box.width)[0].columns(1.15, 1)
        for lines, cell, ink in zip(scene.passes(), passes, (theme.net, theme.driver), strict=True):
            for line, row in zip(lines, cell.rows(1, 1, 1), strict=False):
                canvas.text(line, row, 23, ink)
        return
    signs = "÷" if middle is None else "+", "="
    for sign, cell in zip(signs, (plus, equals), strict=True):
        canvas.text(sign, cell.cut_top(56)[1], 28, align="centre", bold=True)
    if middle is None:
        canvas.text(str(M), second.cut_top(56)[1], 34, align="centre", bold=True)
    else:
        _matrices(canvas, scene, second, names[1], middle)
    _matrices(canvas, scene, third, names[2], right)


def _parts(box: Box) -> list[Box]:
    return box.rows(30, 20, 80, 40, gap=4)


def _matrices(canvas: Canvas, scene: Algorithm, box: Box, name: str, values: Array) -> None:
    theme, (title, sources, upper, lower) = canvas.theme, _parts(box)
    canvas.text(name, title, 22, align="centre", bold=True)
    for words, cell in zip(
        ("bias j=0", "j=1", "j=2"), sources.columns(1, 1, 1, gap=0), strict=True
    ):
        canvas.text(words, cell.inset(3, 0), 17, theme.muted, "right")
    cells = matrix(canvas, upper, values[:2], PLACES, [theme.text] * 2, 22)
    cells += matrix(canvas, lower, values[2:], PLACES, [theme.text], 22)
    canvas.explain(box, f"{name}: a row for each unit, and a column for each of its weights.")
    if scene.turn.doing in ("add", "divide", "penalise"):
        canvas.outline(cells[0][1], theme.net, 2, radius=6)
        canvas.explain(cells[0][1], "The line below works out this weight's part.")
    if "λ" in name:
        biases = cells[0][0]._replace(height=lower.bottom - upper.y)
        canvas.outline(biases, theme.driver, 3, radius=6)
        canvas.explain(biases, "The biases: λ does not pull on them.")
