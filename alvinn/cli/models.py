"""The models that a command was given, or else the bundled ones."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from alvinn.errors import AlvinnError

if TYPE_CHECKING:
    from alvinn.pilot.model import Model
    from alvinn_sim.world import Course

ModelPaths = Annotated[
    list[Path] | None,
    Argument(help="With several, the most confident steers.", show_default="the bundled ones"),
]


def named_models(paths: list[Path] | None, course: "Course") -> "list[tuple[str, Model]]":
    from alvinn.driving.bundled import bundled_for
    from alvinn.pilot.model_file import load_model

    if not paths:
        return bundled_for(course.road)
    models = [(path.stem, load_model(path)) for path in paths]
    for path, (_, model) in zip(paths, models, strict=True):
        if model.frame_size != (course.camera.width, course.camera.height):
            raise AlvinnError(
                "{} learned from a different camera ({}x{}), so it cannot drive the simulator. "
                "Try it with `alvinn evaluate MODEL --recording REC`.".format(
                    path, *model.frame_size
                )
            )
    return models
