"""alvinn replay: a recording beside a net's opinion of it, and cutting its bad stretches."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from alvinn.cli import options as o
from alvinn.cli.output import report, result_of, warn, warn_of_damage
from alvinn.errors import AlvinnError

if TYPE_CHECKING:
    from alvinn.ui.app import Show
    from alvinn.ui.replay_review import Review

MOST_LISTED = 20


def replay(
    recording: Annotated[Path, Argument(help="In any supported format.")],
    model: Annotated[Path | None, Option(help="Show this net's steering too.")] = None,
    start: Annotated[int, Option(help="The frame to start at.")] = 0,
    exclude: Annotated[
        list[str] | None,
        Option(metavar="A:B", help="Leave out frames A to B-1, with no window. Can be repeated."),
    ] = None,
    restore: Annotated[
        list[str] | None, Option(metavar="A:B", help="Bring frames back. A lone : means all.")
    ] = None,
    steering_range: o.SteeringRange = None,
    screenshot: o.Screenshot = None,
    video: o.Video = None,
    seconds: o.Seconds = None,
    size: o.Size = o.DEFAULT_SIZE,
    light: o.Light = False,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Play a recording, find where a net disagrees with it, and exclude bad stretches."""
    from alvinn.pilot.model_file import load_model
    from alvinn.recordings.opening import open_recording
    from alvinn.ui.app import has_display
    from alvinn.ui.replay_review import Review

    show = o.show_from(screenshot, video, seconds, size, light, overwrite)
    pilot = load_model(model) if model else None
    opened = open_recording(recording, steering_range, include_excluded=True)
    warn_of_damage(opened)
    if not 0 <= start < len(opened):
        raise AlvinnError(f"--start must be a frame from 0 to {len(opened) - 1}.")
    changes = [(_frames(text, len(opened)), False) for text in restore or ()]
    changes += [(_frames(text, len(opened)), True) for text in exclude or ()]

    review = Review(opened, pilot)
    for frames, out in changes:
        review.set_excluded(frames, out)

    pictures = bool(screenshot or video)
    watching = not pictures and not changes and has_display()
    if not watching:  # a saved picture or a report ranks every frame, so it cannot start early
        result_of(review.finishing())
    if watching or pictures:
        _play(review, start, show)
    elif not changes:
        warn("There is no display to play in. Save a --screenshot or a --video to see it.")
    _report(review, as_json)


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


def _play(review: "Review", start: int, show: "Show") -> None:
    from alvinn.ui.app import run
    from alvinn.ui.capture import MAX_GIF_S
    from alvinn.ui.replay import Replay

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


def _report(review: "Review", as_json: bool) -> None:
    stretches, count = review.excluded_stretches(), int(review.excluded.sum())
    facts: dict[str, object] = {
        "frames": len(review),
        "excluded_frames": count,
        "excluded": [[stretch.start, stretch.stop] for stretch in stretches],
    }
    listed = ", ".join(f"{stretch.start}:{stretch.stop}" for stretch in stretches[:MOST_LISTED])
    listed += ", ..." if len(stretches) > MOST_LISTED else ""
    words = f"{len(review)} frames, " + (
        f"{count} excluded: {listed}" if count else "none excluded."
    )
    if review.warning:
        warn(f"Warning: {review.warning} Train one on these frames.")
    if review.assessment and not review.waiting:
        rmse = review.assessment.rmse
        facts |= {"rmse": rmse, "worst_frames": review.worst, "unfamiliar": review.unfamiliar}
        words += f"\nRMSE {rmse:.3f}. Worst frames: {', '.join(map(str, review.worst)) or 'none'}."
    report(as_json, facts, words)
