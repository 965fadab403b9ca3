"""The models that a command was given, each with a name, and whether they can drive here."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from os import PathLike
from pathlib import Path
from zipfile import is_zipfile

from alvinn.api.options import as_path
from alvinn.driving.bundled import bundled_for
from alvinn.errors import AlvinnError, warn
from alvinn.files import quoted
from alvinn.pilot.model import Model
from alvinn.pilot.model_file import load_model
from alvinn.recordings.log import some
from alvinn_sim.world import Course

MAX_FIELD, MAX_FOLDERS = 2000, 20_000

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
    others = list[str]()
    if isinstance(models, dict):
        named = list(zip(map(str, models), listed(list(models.values())), strict=True))
    else:
        found = chain.from_iterable(_models_in(source, others) for source in listed(models))
        named = _named(list(dict.fromkeys(found)))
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
    if others:
        warn(f"Left out, as not models: {some(others, 10)}.")
    return field, out


def _models_in(source: Path | Model, others: list[str]) -> Sequence[Path | Model]:
    """The names of a folder's other files are added to `others`."""
    if isinstance(source, Model) or source.is_file():
        return [source]
    if not source.is_dir():
        raise AlvinnError(f"{source} does not exist. Give a model, or a folder of models.")
    found = []
    for path in _files_in(source):
        if _may_be_model(path):
            found.append(path)
        else:
            others.append(path.relative_to(source).as_posix())
        if len(found) > MAX_FIELD:
            break
    if not found:
        raise AlvinnError(f"{source} holds no models. They are the files that end in .npz.")
    return found


def _files_in(source: Path) -> Iterator[Path]:
    """At any depth, as course sites hand work back, but without a Mac's hidden twins."""
    seen = set[Path]()
    for place, folders, files in os.walk(source, followlinks=True):
        seen.add(Path(place).resolve())
        if len(seen) > MAX_FOLDERS:
            raise AlvinnError(f"{source} has over {MAX_FOLDERS:,} folders. Give the class's own.")
        new = (name for name in folders if Path(place, name).resolve() not in seen)
        folders[:] = sorted(name for name in new if name[0] != ".")
        yield from (Path(place, name) for name in sorted(files) if name[0] != ".")


def _may_be_model(path: Path) -> bool:
    """A download may gain a suffix or lose one. What then will not open sits out, by name."""
    unsure = path.suffix.lower() in ("", ".zip")
    return path.is_file() and (".npz" in path.name.lower() or (unsure and is_zipfile(path)))


def _named(sources: Sequence[Path | Model]) -> list[tuple[str, Path | Model]]:
    """A file's name will do, unless others have it too: then the folders that differ come first."""
    homes = defaultdict[str, list[tuple[str, ...]]](list)
    for path in (source for source in sources if isinstance(source, Path)):
        homes[path.stem].append(path.absolute().parent.parts)
    shared = {stem: _shared_depth(parts) for stem, parts in homes.items()}
    named, used = dict[str, Path | Model](), Counter[str]()
    for number, source in enumerate(sources, 1):
        if isinstance(source, Model):
            base = f"net {number}" if len(sources) > 1 else "net"
        else:
            base = "/".join([*source.absolute().parent.parts[shared[source.stem] :], source.stem])
        name = base = "".join(c if c.isprintable() else "?" for c in base)
        while name in named:
            used[base] += 1
            name = f"{base} ({used[base] + 1})"
        named[name] = source
    return list(named.items())


def _shared_depth(folders: list[tuple[str, ...]]) -> int:
    levels = zip(*folders, strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))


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
