"""Our own format: recording.json, log.csv and frames/000123.png. See docs/recordings.md."""

import json
import math
import re
import statistics
from dataclasses import asdict

from alvinn.errors import AlvinnError
from alvinn.recordings.folder import Folder
from alvinn.recordings.formats.cells import read_cells
from alvinn.recordings.limits import MAX_SETTINGS_BYTES
from alvinn.recordings.log import DAMAGED, Entry, Log, last_number, number, parse_json
from alvinn.recordings.recording import Rig, Sample
from alvinn_sim.camera import Camera

FORMAT, VERSION = "alvinn-recording", 2
SETTINGS, LOG, FRAMES = "recording.json", "log.csv", "frames"
COLUMNS = ("image", "time_s", "steering", "speed_mps", "turn_rad_s", "rough", "stretch")
SCAN = "scan_mm"  # only where the car had a range finder: a number for each beam, in one cell
SCAN_CELL = re.compile("[0-9]{1,9}(?: [0-9]{1,9})*")
TRUTH = {"true": 1.0, "false": 0.0}  # as a spreadsheet may respell 1 and 0


def image_name(index: int) -> str:
    return f"{FRAMES}/{index:06d}.png"


def settings_text(rig: Rig) -> str:
    settings = {"format": FORMAT, "version": VERSION, "rig": asdict(rig)}
    return json.dumps(settings, indent=2, default=lambda number: number.item()) + "\n"  # NumPy's


def log_row(index: int, rig: Rig, sample: Sample, stretch: int) -> dict[str, str]:
    """The stretch comes last, so that a row which has been cut short is known by lacking it."""
    row = {
        "image": image_name(index),
        "time_s": f"{index / rig.frames_per_second:.4f}",
        "steering": f"{sample.steering:.6f}",
        "speed_mps": f"{sample.speed_mps:.6f}",
        "turn_rad_s": f"{sample.turn_rad_s:.6f}",
        "rough": f"{sample.rough:d}",
    }
    if sample.scan is not None:
        row[SCAN] = " ".join(f"{1000 * metres:.0f}" for metres in sample.scan.tolist())
    return row | {"stretch": str(stretch)}


def read_own(folder: Folder, name: str = LOG) -> Log:
    rig = _read_rig(folder)
    if name not in folder.files():
        raise AlvinnError(f"{folder.path} has lost its {name}. Restore it, or record again.")
    cells = read_cells(folder, name)
    if missing := [column for column in COLUMNS if column not in cells.header]:
        raise AlvinnError(
            f"{cells.path} has no column called {missing[0]}. "
            f"Its first row should be: {','.join(COLUMNS)}"
        )
    cells.refuse_split_rows()
    columns = [cells.column(cells.header.index(column)) for column in COLUMNS]
    entries = [_entry(*row) for row in zip(*columns, strict=True)]
    if SCAN in cells.header:
        scans = cells.column(cells.header.index(SCAN))
        gaps = statistics.mode(scan.count(" ") for scan in scans)
        for entry, scan in zip(entries, scans, strict=True):
            entry.scan = scan
            if scan.count(" ") != gaps or not SCAN_CELL.fullmatch(scan):
                entry.skip = DAMAGED
    if not any(math.isnan(entry.number) for entry in entries):
        entries.sort(key=lambda entry: entry.number)  # a spreadsheet may have sorted the rows
    return Log("alvinn", folder, entries, "an ALVINN recording", rig=rig)


def _entry(
    image: str, time: str, steering: str, speed: str, turn: str, rough: str, stretch: str
) -> Entry:
    rumble = TRUTH.get(rough.lower(), number(rough))
    entry = Entry(image, number(steering), last_number(image), number(time), number(stretch))
    entry.speed, entry.turn_rad_s, entry.rough = number(speed), number(turn), rumble != 0
    # NaN fails this too: a row that was cut short has no stretch.
    if not abs(entry.speed) + abs(entry.turn_rad_s) + abs(rumble) + abs(number(stretch)) < 1e9:
        entry.skip = DAMAGED
    return entry


def _read_rig(folder: Folder) -> Rig:
    path, settings = folder.path / SETTINGS, parse_json(folder.text(SETTINGS, MAX_SETTINGS_BYTES))
    damaged = AlvinnError(
        f"{path} is damaged, or not ALVINN's. Restore it, or remove it to read the log as a table."
    )
    if not isinstance(settings, dict) or settings.get("format") != FORMAT:
        raise damaged
    if (version := number(settings.get("version"))) > VERSION:
        raise AlvinnError(
            f"{folder.path} is a version {version:g} recording, newer than this program's "
            f"version {VERSION}. Upgrade ALVINN."
        )
    try:
        rig = Rig(**settings["rig"] | {"camera": Camera(**settings["rig"]["camera"])})
        names = rig.road, rig.weather, rig.driver, rig.landscape, rig.traffic
        sound = (
            version in (1, VERSION)
            and 0.1 <= rig.frames_per_second <= 1000
            and all(type(n) is int for n in (rig.camera.width, rig.camera.height, rig.seed))
            and all(isinstance(name, str) for name in names)
            and type(rig.free) is bool
            and (rig.speed_mps is None or 0 <= rig.speed_mps < 1000)
        )
    except (KeyError, TypeError, ValueError):
        raise damaged from None
    if not sound:
        raise damaged
    return rig
