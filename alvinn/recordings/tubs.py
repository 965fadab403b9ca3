"""Donkeycar's tubs: version 1 has a JSON file for each record, version 2 has catalogs of them."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any

from alvinn.errors import AlvinnError
from alvinn.recordings.cells import is_image
from alvinn.recordings.folder import Folder, natural_order
from alvinn.recordings.limits import (
    MAX_LOG_BYTES,
    MAX_RECORD_CHARACTERS,
    MAX_SETTINGS_BYTES,
    check_record_count,
)
from alvinn.recordings.log import DAMAGED, Entry, Log, number, parse_json, seconds

MANIFEST = "manifest.json"
RECORD_FILE = re.compile(r"record_([0-9]+)\.json")
LABELS = ("user/angle", "user/steering", "steering", "angle")
Record = dict[str, Any]


def is_tub_v2(folder: Folder) -> bool:
    if any(name.endswith(".catalog") for name in folder.files()):
        return True
    return MANIFEST in folder.files() and _read_manifest(folder) is not None


def is_tub_v1(folder: Folder) -> bool:
    return any(map(RECORD_FILE.fullmatch, folder.files()))


def read_tub_v1(folder: Folder) -> Log:
    files = sorted((int(m[1]), m[0]) for m in map(RECORD_FILE.fullmatch, folder.files()) if m)
    check_record_count(len(files), folder.path)
    records = (parse_json(folder.text(name, MAX_SETTINGS_BYTES)) for _, name in files)
    entries = _entries(records, folder)
    deleted = set[float]()
    if "exclude.json" in folder.files():
        deleted = _indexes(parse_json(folder.text("exclude.json", MAX_SETTINGS_BYTES)))
    for entry, (index, _) in zip(entries, files, strict=True):
        entry.number = index
        if index in deleted:
            entry.skip = "deleted"
    return Log("donkeycar-v1", folder, entries)


def read_tub_v2(folder: Folder) -> Log:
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
        notes.append(f"Catalogs not listed in the manifest, so not read: {_some(unlisted)}.")
    if lost := sorted(listed.difference(on_disk)):
        notes.append(f"Catalogs listed in the manifest but missing: {_some(lost)}.")

    entries = _entries(_catalog_records(folder, [n for n in on_disk if n in listed]), folder)
    deleted, seen = _indexes(manifest.get("deleted_indexes")), set[float]()
    for line in reversed(range(len(entries))):  # of two with one index, the later owns the image
        entry = entries[line]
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
    return Log("donkeycar-v2", folder, entries, notes)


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
        text = folder.text(name, MAX_LOG_BYTES)
        if "\0" in text:
            text = re.sub("\0+", "\0", text)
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


def _entries(records: Iterable[object], folder: Folder) -> list[Entry]:
    entries, labelled, example = [], False, None
    for record in records:
        if not isinstance(record, dict):
            entries.append(Entry(skip=DAMAGED))
            continue
        example, label = record, None
        for key in LABELS:
            if (label := record.get(key)) is not None:
                labelled = True
                break
        entries.append(_entry(record, number(label)))
    if example is not None and not labelled:
        raise AlvinnError(
            f"{folder.path} has no steering labels: its records hold {_some(list(example), 8)}. "
            f"The steering must be under {', '.join(LABELS[:3])}."
        )
    return entries


def _entry(record: Record, steering: float) -> Entry:
    image = record.get("cam/image_array")
    if not isinstance(image, str):
        image = next((v for v in record.values() if isinstance(v, str) and is_image(v)), "")
    time = number(record.get("_timestamp_ms", record.get("milliseconds"))) / 1000
    if math.isnan(time):
        time = seconds(record.get("timestamp"))
    entry = Entry(image, steering, number(record.get("_index")), time, record.get("_session_id"))
    entry.throttle = number(record.get("user/throttle"))
    if record.get("user/mode") not in ("user", None):
        entry.skip = "autopilot was steering"
    return entry


def _indexes(values: object) -> set[float]:
    return set(map(number, values)) if isinstance(values, list) else set()


def _some(names: list[str], most: int = 3) -> str:
    shown = ", ".join(repr(name[:40])[1:-1] for name in names[:most]) or "nothing"
    return shown + (f" and {len(names) - most} more" if len(names) > most else "")
