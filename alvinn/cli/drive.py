"""alvinn drive: the net steers, live."""

from typing import Unpack

from alvinn.api.options import CourseAndWindow
from alvinn.cli import options as o
from alvinn.cli.models import ModelPaths
from alvinn.cli.output import report_outing


def drive(
    models: ModelPaths = None, as_json: o.Json = False, **options: Unpack[CourseAndWindow]
) -> None:
    """Let trained nets steer. Take the wheel with the arrow keys, and they learn from you."""
    from alvinn.api.drive import drive

    report_outing(as_json, drive(models, **options))
