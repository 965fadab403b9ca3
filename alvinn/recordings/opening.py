"""Opening recordings in any format."""

import math
from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from alvinn.errors import AlvinnError
from alvinn.recordings.assembling import assemble
from alvinn.recordings.finding import Find, find_logs
from alvinn.recordings.limits import check_record_count
from alvinn.recordings.log import Choices, Log
from alvinn.recordings.recording import Recording
from alvinn.recordings.screening import screen_images, screen_labels


def open_recording(
    path: str | PathLike[str],
    steering_range: tuple[float, float] | None = None,
    *,
    steering_column: str | int | None = None,
    image_column: str | int | None = None,
    include_excluded: bool = False,
) -> Recording:
    """Open a recording's folder or its log file. Nothing in it is changed.

    `steering_range` is the labels for full left and full right, if they are not -1 and 1.
    A column is a name, or a number from 1. Records that cannot be used are left out, and counted
    in the result's `skipped`.
    """
    return open_recordings(
        [path],
        steering_range,
        steering_column=steering_column,
        image_column=image_column,
        include_excluded=include_excluded,
    )[0]


def open_recordings(
    sources: Iterable[str | PathLike[str] | Recording],
    steering_range: tuple[float, float] | None = None,
    *,
    steering_column: str | int | None = None,
    image_column: str | int | None = None,
    include_excluded: bool = False,
) -> list[Recording]:
    """The recordings of one command, which share its options. Those already open pass through."""
    if steering_range and not (
        len(steering_range) == 2 and 1e-9 < abs(steering_range[1] - steering_range[0]) < math.inf
    ):
        raise AlvinnError("--steering-range needs two different numbers: full left, full right.")
    given = [source if isinstance(source, Recording) else Path(source) for source in sources]
    try:
        finds = {path: find_logs(path) for path in given if isinstance(path, Path)}
        choices = Choices(steering_column, image_column, sum(map(len, finds.values())) == 1)
        logs = {path: _read(path, finds[path], choices) for path in finds}
        every_log = [log for group in logs.values() for log in group]
        screen_labels(every_log, steering_range)
        for log in every_log:
            if log.video is None:
                screen_images(log)
        opened = {path: assemble(path, logs[path], include_excluded) for path in logs}
        return [opened[source] if isinstance(source, Path) else source for source in given]
    except OSError as error:
        raise AlvinnError(
            f"Cannot read {error.filename or 'the recording'}: {error.strerror}. Check the path "
            "and its permissions."
        ) from error


def _read(path: Path, finds: list[Find], choices: Choices) -> list[Log]:
    logs, count = list[Log](), 0
    for find in finds:
        logs.append(find.read(choices))
        logs[-1].notes += find.notes
        check_record_count(count := count + len(logs[-1].entries), path)
    return logs
