"""The most that a recording may hold. Each is checked before the memory for it is taken."""

from alvinn.errors import AlvinnError

MAX_RECORDS = 2_000_000  # 27 hours at 20 frames a second
MAX_FOLDERS = 10_000  # that are searched for recordings
MAX_LOG_BYTES = 256 * 2**20
MAX_ROW_CHARACTERS = 10_000
MAX_RECORD_CHARACTERS = 2**20  # a tub's record may hold a whole lidar scan
MAX_SETTINGS_BYTES = 64 * 2**20  # a tub's manifest can list a great many deleted records
MAX_IMAGE_BYTES = 64 * 2**20
MAX_IMAGE_SIDE = 4096


def check_record_count(count: int, where: object) -> None:
    if count > MAX_RECORDS:
        raise AlvinnError(f"{where} has over {MAX_RECORDS:,} records. Split it into parts.")
