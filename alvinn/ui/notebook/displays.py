"""How models, recordings and scores show themselves in a notebook.

They are registered with IPython by the names of their classes, so that the layers below need not
know about drawing, and nothing heavy is imported until one is shown.
"""

import sys
from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from alvinn.driving.score import Score
    from alvinn.pilot.model import Model
    from alvinn.recordings.recording import Recording


def register() -> None:
    shell = sys.modules["IPython"].get_ipython()
    if not shell:
        return
    png, html = (shell.display_formatter.formatters[kind] for kind in ("image/png", "text/html"))
    png.for_type_by_name("alvinn.pilot.model", "Model", picture)
    png.for_type_by_name("alvinn.recordings.recording", "Recording", picture)
    html.for_type_by_name("alvinn.driving.score", "Score", score_card)
    html.for_type_by_name("alvinn.exercise.marksheet", "Marksheet", in_words)


def picture(thing: "Model | Recording") -> bytes:
    from alvinn.ui.plots import png

    return png(thing)


def score_card(score: "Score") -> str | None:
    if not score.seconds:
        return None
    figures = {
        f"km at {score.speed_mps:.1f} m/s": f"{score.km:.2f}",
        "intervention" + "s" * (score.interventions != 1): f"{score.interventions}",
        "autonomy": f"{score.autonomy_percent:.1f}%",
    }
    if not score.free:
        figures["from the lane centre, RMS"] = f"{score.offset_rms_m:.3f} m"
    if score.lap_s:
        figures["mean lap"] = f"{score.lap_s:.2f} s"
    if score.cars_met:
        figures[f"collisions, of {score.cars_met} cars met"] = f"{score.collisions}"
    cards = "".join(
        f'<div><div style="font-size:1.7em;font-weight:600">{figure}</div>{words}</div>'
        for words, figure in figures.items()
    )
    return f'<div style="display:flex;flex-wrap:wrap;gap:.5em 2.5em;margin:.5em 0">{cards}</div>'


def in_words(result: object) -> str:
    return f"<pre>{escape(str(result))}</pre>"
