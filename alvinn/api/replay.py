"""alvinn.replay: a recording beside a net's opinion of it, and cutting its bad stretches."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Unpack

from alvinn.api.findings import Findings
from alvinn.api.options import (
    ReadingAndWindow,
    as_path,
    checked,
    recording_from,
    show_from,
)
from alvinn.errors import AlvinnError, warn
from alvinn.files import check_outputs
from alvinn.learning.review import Review
from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_model
from alvinn.progress import with_bar
from alvinn.recordings.recording import Recording
from alvinn.ui.app import Show, has_display, run
from alvinn.ui.capture import MAX_GIF_S
from alvinn.ui.notebook import in_notebook
from alvinn.ui.replay.screen import Replay

MOST_LISTED = 20


@checked
def replay(
    recording: str | Path | Recording,
    model: str | Path | Model | None = None,
    *,
    start: int = 0,
    exclude: str | Sequence[str] | None = None,
    restore: str | Sequence[str] | None = None,
    **options: Unpack[ReadingAndWindow],
) -> Findings:
    """Play a recording, and show where a `model` disagrees with it and what it steers by.

    `exclude` and `restore` take stretches such as "100:160", and open no window.
    """
    show = show_from(options)
    source = recording if isinstance(recording, Recording) else as_path(recording)
    inputs = [source.path if isinstance(source, Recording) else source]
    check_outputs(show.screenshot, show.video, inputs=inputs, overwrite=show.overwrite)
    net = load_model(as_path(model)) if isinstance(model, str | Path) else model
    opened = recording_from(source, options, include_excluded=True)
    if not 0 <= start < len(opened):
        raise AlvinnError(f"--start must be a frame from 0 to {len(opened) - 1}.")
    changes = [
        (_frames(str(text), len(opened)), out)
        for texts, out in ((restore, False), (exclude, True))
        for text in ([texts] if isinstance(texts, str) else texts or ())
    ]
    review = Review(opened, net)
    for frames, out in changes:
        review.set_excluded(frames, out)

    pictures = bool(show.screenshot or show.video)
    watching = not pictures and not changes and (in_notebook() or has_display())
    if not watching:  # a saved picture or a report ranks every frame, so it cannot start early
        with_bar(review.finishing())
    if watching or pictures:
        _play(review, start, show)
    elif not changes:
        warn("There is no display to play in. Save a --screenshot or a --video to see it.")
    if review.warning:
        warn(f"Warning: {review.warning} Train one on these frames.")
    return Findings(lambda: _facts(review), lambda: _words(_facts(review)))


def _frames(text: str, count: int) -> range:
    first, colon, last = text.partition(":")
    ends = [first or "0", last or str(count)]
    if colon and all(end.isdecimal() and len(end) < 20 for end in ends):
        frames = range(*map(int, ends))
        if frames and frames.stop <= count:
            return frames
    raise AlvinnError(
        f"{text!r} is not a stretch of this recording. Give frame numbers A:B, "
        f"with A below B, within 0:{count}."
    )


def _play(review: Review, start: int, show: Show) -> None:
    screen = Replay(review, start, close_at_end=bool(show.video or show.screenshot or show.seconds))
    if show.video:
        screen.default_seconds = (len(review) - start) / review.frame_rate
        if show.video.suffix.lower() == ".gif" and screen.default_seconds > MAX_GIF_S:
            screen.default_seconds = MAX_GIF_S
            if show.seconds is None:
                warn(f"A GIF holds only {MAX_GIF_S} s of this. An .mp4 would hold it all.")
    else:
        screen.default_seconds = 0  # a screenshot is of the starting frame
    run(screen, show)


def _facts(review: Review) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "frames": len(review),
        "excluded_frames": int(review.excluded.sum()),
        "excluded": [[stretch.start, stretch.stop] for stretch in review.excluded_stretches()],
    }
    if review.assessment and not review.waiting:
        rmse = review.assessment.rmse
        facts |= {"rmse": rmse, "worst_frames": review.worst, "unfamiliar": review.unfamiliar}
    return facts


def _words(facts: dict[str, Any]) -> str:
    stretches, count = facts["excluded"], facts["excluded_frames"]
    listed = ", ".join(f"{start}:{stop}" for start, stop in stretches[:MOST_LISTED])
    listed += ", ..." if len(stretches) > MOST_LISTED else ""
    words = f"{facts['frames']} frames, " + (
        f"{count} excluded: {listed}" if count else "none excluded."
    )
    if "rmse" in facts:
        worst = ", ".join(map(str, facts["worst_frames"])) or "none"
        words += f"\nRMSE {facts['rmse']:.3f}. Worst frames: {worst}."
    return words
