"""Results go to stdout; progress and warnings go to stderr."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING

from alvinn.errors import warn

if TYPE_CHECKING:
    from alvinn.api.outing import Outing


def report(as_json: bool, facts: Mapping[str, object], words: str) -> None:
    print(json.dumps(facts) if as_json else words)


def report_outing(as_json: bool, outing: "Outing") -> None:
    report(as_json, outing.report(), str(outing))
    if as_json and outing.saved:
        warn(outing.saved)
