"""Times that are written in a cell or in a file's name. They show where a drive paused."""

import math
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import pairwise

TIME_OF_DAY = re.compile(r"(\d\d?):(\d\d):(\d\d(?:\.\d+)?)")
UNIX_TIME = re.compile(r"(?<![\d.])(1\d{9})[._]?(\d{0,9})\D*\.[a-zA-Z]")  # in a file's name
DATE_AND_TIME = re.compile(r"(\d{4})" + r"[-_/:T ](\d\d?)" * 5 + r"(?:([_:.,-])(\d{1,9}))?")
CLOCK = re.compile(r"[1-9]\d{7}|(?<!\d)\d\d?(\D\d\d){2}(?!\d)|(?<!\d)[012]\d([0-5]\d){2}[-_.]\d")


def named_by_time(names: list[str]) -> bool:
    """If so, the last number in each name is not a count of frames."""
    return 2 * sum(CLOCK.search(name) is not None for name in names) >= len(names)


def times_in(texts: Iterable[str]) -> list[float]:
    """Fractions that have lost their zeros make time run back, and then only seconds count."""
    times = list(map(seconds, texts))
    unsteady = any(b < a and b // 1 == a // 1 for a, b in pairwise(times))
    return [time // 1 for time in times] if unsteady else times


def seconds(text: object) -> float:
    """The time in text such as 2018-07-01 17:09:44.9 or center_2020_08_28_14_37_29_694.jpg."""
    if not isinstance(text, str):
        return math.nan
    if (found := DATE_AND_TIME.search(text)) is None:
        if unix := UNIX_TIME.search(text):
            return float(f"{unix[1]}.{unix[2]}")
        # Only pauses matter, so a date such as 01/02/2024 can be left unread.
        clock = TIME_OF_DAY.search(text)
        return 3600 * int(clock[1]) + 60 * int(clock[2]) + float(clock[3]) if clock else math.nan
    year, month, day, hour, minute, second = map(int, found.groups()[:6])
    try:
        whole = datetime(year, month, day, hour, minute, second, tzinfo=UTC).timestamp()
    except ValueError:
        return math.nan
    fraction = found[8] or "0"
    # After a colon or an underscore the digits count milliseconds, and may lack leading zeros.
    return whole + float("0." + (fraction if found[7] in (".", ",") else fraction.zfill(3)))
