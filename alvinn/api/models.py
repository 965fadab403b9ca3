"""The models that a command was given, each with a name, and whether they can drive here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from alvinn.api.options import as_path
from alvinn.driving.bundled import bundled_for
from alvinn.errors import AlvinnError, warn
from alvinn.files import quoted
from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_model
from alvinn_sim.world import Course

MAX_FIELD = 2000

ModelSource = str | PathLike[str] | Model
ModelSources = ModelSource | Sequence[ModelSource] | None
Rivals = ModelSources | dict[str, ModelSource]


def listed(models: ModelSources) -> list[Path | Model]:
    if models is None:
        return []
    given = models if isinstance(models, Sequence) and not isinstance(models, str) else [models]
    for source in given:
        if not isinstance(source, str | PathLike | Model):
            raise AlvinnError(f"Give a model or the path of one, not a {type(source).__name__}.")
    return [source if isinstance(source, Model) else as_path(Path(source)) for source in given]


def named_models(models: ModelSources, course: Course) -> list[tuple[str, Model]]:
    """The models that are to share one wheel: with none given, the bundled ones."""
    sources = listed(models)
    if not sources:
        return bundled_for(course.road_name, course.landscape, course.traffic)
    return [(name, _for_driving(source, course)) for name, source in _named(sources)]


def field_of(models: Rivals, course: Course) -> tuple[dict[str, Model], dict[str, str]]:
    """Rivals by name, and why each of the others sits out. A folder means the models in it."""
    if isinstance(models, dict):
        named = list(zip(map(str, models), listed(list(models.values())), strict=True))
    else:
        found = chain.from_iterable(map(_models_in, listed(models)))
        named = _named(list(dict.fromkeys(islice(found, MAX_FIELD + 1))))
    if len(named) > MAX_FIELD:
        raise AlvinnError(f"At most {MAX_FIELD:,} models can compete. Split them into folders.")
    if not named:
        raise AlvinnError("Give the models that are to compete, or a folder of them.")
    field, out = {}, {}
    for name, source in named:
        try:
            field[name] = replace(_for_driving(source, course), keepsakes=None)  # most of its size
        except AlvinnError as error:
            out[name] = str(error)
    if not field:
        raise AlvinnError(f"None of the models can drive. {next(iter(out.values()))}")
    for name, reason in out.items():
        warn(f"{name} sits out: {reason}")
    return field, out


def _models_in(source: Path | Model) -> Sequence[Path | Model]:
    if isinstance(source, Model) or source.is_file():
        return [source]
    if not source.is_dir():
        raise AlvinnError(f"{source} does not exist. Give a model, or a folder of models.")
    # Course sites hand work back in a folder for each student, and a Mac's zip adds hidden twins.
    paths = chain(source.glob("*.[nN][pP][zZ]"), source.glob("*/*.[nN][pP][zZ]"))
    shown = (p for p in paths if not any(n[0] == "." for n in p.relative_to(source).parts))
    if not (found := sorted(islice(shown, MAX_FIELD + 1))):
        raise AlvinnError(f"{source} holds no models. They are the files that end in .npz.")
    return found


def _named(sources: Sequence[Path | Model]) -> list[tuple[str, Path | Model]]:
    """A file's name will do, unless others have it too: then its folder's name comes first."""
    stems = Counter(source.stem for source in sources if isinstance(source, Path))
    named, used = dict[str, Path | Model](), Counter[str]()
    for number, source in enumerate(sources, 1):
        if isinstance(source, Model):
            base = f"net {number}" if len(sources) > 1 else "net"
        elif stems[source.stem] > 1:
            base = f"{source.absolute().parent.name}/{source.stem}"
        else:
            base = source.stem
        name = base = "".join(c if c.isprintable() else "?" for c in base)
        while name in named:
            used[base] += 1
            name = f"{base} ({used[base] + 1})"
        named[name] = source
    return list(named.items())


def _for_driving(source: Path | Model, course: Course) -> Model:
    model = source if isinstance(source, Model) else load_model(source)
    if model.frame_size != (course.camera.width, course.camera.height):
        (width, height), given = model.frame_size, isinstance(source, Path)
        raise AlvinnError(
            f"{source if given else 'This model'} learned from a different camera "
            f"({width}x{height}), so it cannot drive the simulator. Try it with `alvinn evaluate "
            f"{quoted(str(source)) if given else 'MODEL'} --recording REC`."
        )
    return model
