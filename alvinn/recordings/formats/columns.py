"""What each column of a table is: told by the user, by its name, or by being the only candidate."""

import re

from alvinn.errors import AlvinnError
from alvinn.recordings.formats.cells import Cells, is_number, words
from alvinn.recordings.images import is_image

UNIT = r"(_(deg|degrees|rad|radians|pwm|value|input|cmd|command|norm|normali[sz]ed|label))?"
STEERING = (  # tried in turn, so that "steering" wins over "angle"
    r"(user_)?steer(ing)?(_?wheel)?(_?angle)?" + UNIT,
    r"((user_|wheel_)?angle|wheel|servo|lenk(ung|winkel)|volante?|braquage|sterzo|转向角?)" + UNIT,
)
THROTTLE, BRAKE = r"(user_)?throttle" + UNIT, r"brake" + UNIT
SPEED, TIME = r"speed(_(mps|m_s|mph|kmh|km_h|kph))?", r"(time|ts_).*"
NOT_STEERING = (
    r"(.*_)?(thr|ga[sz]|pedal|motor|power|forward|linear|acc?el|brak|speed|vel|vitesse|geschw|time"
    r"|index|pitch|roll|yaw|heading|gyro|torque|rate|volt|batt|frame|ts_|油门|速度).*|id|row|n|"
)
CAMERAS = {
    "centre": {"center", "centre", "central", "middle", "c"},
    "left": {"left", "l"},
    "right": {"right", "r"},
}
MAIN_PICTURES = ({"front", "forward"}, {"rgb", "color", "colour"})
PLAIN = r"(image|img|frame|cam|camera|picture)(_?(file|path|name))*"


def named(cells: Cells, pattern: str) -> list[int]:
    return [i for i, name in enumerate(cells.header) if re.fullmatch(pattern, name)]


def asked_for(cells: Cells, name: str | int | None) -> int | None:
    """The column with this name, or this number from 1, if there is one."""
    if name is None:
        return None
    if (plain := "_".join(words(str(name)))) in cells.header:
        return cells.header.index(plain)
    return int(name) - 1 if str(name).isdecimal() and 0 < int(name) <= cells.width else None


def named_steering(cells: Cells) -> list[int]:
    return next(filter(None, (named(cells, pattern) for pattern in STEERING)), [])


def steering_column(cells: Cells) -> int:
    numeric = cells.holding(is_number)
    possible = named_steering(cells)
    if len(possible) == 1:
        return possible[0]
    possible = possible or [i for i in numeric if i not in named(cells, NOT_STEERING)]
    # A camera_angle or a steering_error is likelier to mislead than a name that says nothing.
    if len(possible) == 1 and possible[0] not in named(cells, ".*(steer|angle).*"):
        return possible[0]
    if not numeric:
        raise AlvinnError(f"{cells.path} has no steering. Add a column called steering.")
    commas = "; and use decimal points, not commas" if any(cells.split_rows(2)) else ""
    raise AlvinnError(
        f"{cells.path}: it is ambiguous which is the steering, if any: "
        f"{cells.titles(possible or numeric)}. Give its name or number with "
        f"--steering-column{commas}."
    )


def image_columns(cells: Cells) -> dict[int, set[str]]:
    """Each column of images, with the words that its header or else its files have to describe it.

    A header describes it if it names a camera or a kind of picture.
    """
    telling, found = set[str]().union(*CAMERAS.values(), *MAIN_PICTURES), {}
    for column in cells.holding(is_image):
        title = set(words(cells.header[column])) if column < len(cells.header) else set()
        paths = [path for path in cells.column(column)[:9] if is_image(path)] or [""]
        found[column] = title if title & telling else set.intersection(*map(path_words, paths))
    return found


def path_words(path: str) -> set[str]:
    """Those of the file and its own folder. Folders further up say nothing of the camera."""
    ending = " ".join(re.split(r"[\\/]", path)[-2:])
    return set(words(re.sub(r"\d+", " ", ending)))


def cameras(described: dict[int, set[str]]) -> dict[str, int]:
    """Which of the candidates is the centre camera, and which the left and the right, if any is."""
    common = set.intersection(*described.values()) if len(described) > 1 else set()

    def only(names: set[str], unless: frozenset[str] = frozenset()) -> list[int]:
        fits = [i for i, own in described.items() if names & (own - common) and not unless & own]
        return fits if len(fits) == 1 else []

    sides = frozenset({"left", "right"})
    found = {camera: only(names) for camera, names in CAMERAS.items()}
    for names in MAIN_PICTURES:
        found["centre"] = found["centre"] or only(names, unless=sides)
    return {camera: fits[0] for camera, fits in found.items() if fits}


def main_image_column(cells: Cells, described: dict[int, set[str]]) -> int:
    if not described:
        raise AlvinnError(
            f"{cells.path} has no column of image files. "
            "Give each row an image's file name and its steering, with a comma between."
        )
    if (centre := cameras(described).get("centre")) is not None:
        return centre
    for possible in (list(described), [i for i in named(cells, PLAIN) if i in described]):
        if len(possible) == 1:
            return possible[0]
    raise AlvinnError(
        f"{cells.path}: it is ambiguous which images to steer by: {cells.titles(described)}. "
        "Give a name or number with --image-column."
    )
