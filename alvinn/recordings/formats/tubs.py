"""Donkeycar's tubs: version 1 has a JSON file for each record, version 2 has catalogs of them."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder, natural_order
from alvinn.recordings.formats.clock import seconds
from alvinn.recordings.images import is_image
from alvinn.recordings.limits import (
    MAX_LOG_BYTES,
    MAX_RECORD_CHARACTERS,
    MAX_SETTINGS_BYTES,
    check_record_count,
)
from alvinn.recordings.log import DAMAGED, Choices, Entry, Log, number, parse_json, some

MANIFEST = "manifest.json"
RECORD_FILE = re.compile(r"record_([0-9]+)\.json")
LABELS = ("user/angle", "user/steering", "steering", "angle")
PICTURE = "cam/image_array"
Record = dict[str, Any]


def is_tub_v2(folder: Folder) -> bool:
    if any(name.endswith(".catalog") for name in folder.files()):
        return True
    return MANIFEST in folder.files() and _read_manifest(folder) is not None


def is_tub_v1(folder: Folder) -> bool:
    return any(map(RECORD_FILE.fullmatch, folder.files()))


def read_tub_v1(folder: Folder, choices: Choices) -> Log:
    files = sorted((int(m[1]), m[0]) for m in map(RECORD_FILE.fullmatch, folder.files()) if m)
    check_record_count(len(files), folder.path)
    records = (parse_json(folder.text(name, MAX_SETTINGS_BYTES)) for _, name in files)
    log = _read_records(1, records, folder, choices)
    deleted = set[float]()
    if "exclude.json" in folder.files():
        deleted = _indexes(parse_json(folder.text("exclude.json", MAX_SETTINGS_BYTES)))
    for entry, (index, _) in zip(log.entries, files, strict=True):
        entry.number = index
        if index in deleted:
            entry.skip = "deleted"
    return log


def read_tub_v2(folder: Folder, choices: Choices) -> Log:
    on_disk = sorted((n for n in folder.files() if n.endswith(".catalog")), key=natural_order)
    manifest, notes = _read_manifest(folder) if MANIFEST in folder.files() else None, []
    if manifest is None:
        manifest = {"paths": on_disk}
        notes.append(
            f"{MANIFEST} is missing or damaged, so every catalog is read, "
            "with any records that were deleted in Donkeycar."
        )
    listed = set(manifest["paths"])
    if unlisted := [name for name in on_disk if name not in listed]:
        notes.append(f"Catalogs not listed in the manifest, so not read: {some(unlisted)}.")
    if lost := sorted(listed.difference(on_disk)):
        notes.append(f"Catalogs listed in the manifest but missing: {some(lost)}.")

    records = _catalog_records(folder, [name for name in on_disk if name in listed])
    log = _read_records(2, records, folder, choices)
    deleted, seen = _indexes(manifest.get("deleted_indexes")), set[float]()
    for line in reversed(range(len(log.entries))):  # of two alike, the later owns the image
        entry = log.entries[line]
        if entry.skip == DAMAGED:
            continue
        if math.isnan(entry.number):
            entry.number = line
        if entry.number in deleted:
            entry.skip = "deleted"
        elif entry.number in seen:
            entry.skip = "repeated record"
        seen.add(entry.number)
    if abs((promised := number(manifest.get("current_index"))) - len(seen)) > 0:
        notes.append(f"The manifest counts {promised:,.0f} records, but {len(seen):,} were found.")
    log.notes += notes
    return log


def _read_manifest(folder: Folder) -> Record | None:
    """Its fifth line lists the catalogs and the deleted records."""
    lines = folder.text(MANIFEST, MAX_SETTINGS_BYTES).replace("\0", "").strip().rsplit("\n", 5)
    for line in map(parse_json, reversed(lines)):
        paths = line.get("paths") if isinstance(line, dict) else None
        if isinstance(paths, list) and all(isinstance(path, str) for path in paths):
            return dict(line)
    return None


def _catalog_records(folder: Folder, catalogs: list[str]) -> Iterator[object]:
    """Yields None for each damaged line."""
    count = 0
    for name in catalogs:
        # A power cut leaves a run of NULs, or half a record with a later whole one joined to it.
        text = re.sub("\0\0+", "\0", folder.text(name, MAX_LOG_BYTES))
        count += max(text.count("\n"), text.count("{"))
        check_record_count(count, folder.path)
        for line in text.split("\n"):
            if len(line) > MAX_RECORD_CHARACTERS:
                yield None
            elif (record := parse_json(line)) is not None:
                yield record
            elif line.strip():
                yield None
                pieces = (piece.strip("\0\r ") for piece in re.split(r'(?=\{")', line))
                yield from filter(None, map(parse_json, pieces))


def _read_records(version: int, records: Iterable[object], folder: Folder, choices: Choices) -> Log:
    log = Log(f"donkeycar-v{version}", folder, [], f"a Donkeycar tub, version {version}")
    layouts: dict[tuple[str, ...], tuple[str, str]] = {}  # a record's keys -> image's, steering's
    for record in records:
        if not isinstance(record, dict):
            log.entries.append(Entry(skip=DAMAGED))
            continue
        if (keys := tuple(record)) not in layouts:
            layouts[keys] = _layout(record, choices)
        log.entries.append(_entry(record, *layouts[keys]))
    if not layouts:
        return log
    held = some(list(dict.fromkeys(key for keys in layouts for key in keys)), 12)
    images, labels = (sorted(set(used) - {""}) for used in zip(*layouts.values(), strict=True))
    for option, wanted, used in (
        ("--image-column", choices.image, images),
        ("--steering-column", choices.steering, labels),
    ):
        if wanted is not None and wanted not in used:
            choices.pass_over(option, log, f"records hold {held}")
        if not used:
            lacking = "steering labels" if used is labels else "one camera to steer by"
            raise AlvinnError(
                f"{folder.path} has no {lacking}: its records hold {held}. Name the one to use "
                f"with {option}."
            )
    log.read_as += f" (images: {some(images)}; steering: {some(labels)})"
    return log


def _layout(record: Record, choices: Choices) -> tuple[str, str]:
    """The keys of its image and its steering, or "" where there is no telling."""
    images = [key for key, value in record.items() if isinstance(value, str) and is_image(value)]
    possible = (str(choices.image), PICTURE, *(images if len(images) == 1 else ()))
    image = next((key for key in possible if key in record), "")
    labels = [key for key in (str(choices.steering), *LABELS) if key in record]
    return image, min(labels, key=lambda key: record[key] is None, default="")


def _entry(record: Record, image: str, label: str) -> Entry:
    time = number(record.get("_timestamp_ms") or record.get("milliseconds")) / 1000
    return Entry(
        str(record.get(image)),
        number(record.get(label)),
        number(record.get("_index")),
        seconds(record.get("timestamp")) if math.isnan(time) else time,
        record.get("_session_id"),
        throttle=number(record.get("user/throttle", record.get("throttle"))),
        skip="" if record.get("user/mode") in ("user", None) else "autopilot was steering",
    )


def _indexes(values: object) -> set[float]:
    return set(map(number, values)) if isinstance(values, list) else set()
