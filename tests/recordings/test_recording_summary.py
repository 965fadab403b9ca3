from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from alvinn.recordings.recording import Recording
from alvinn.recordings.summary import envelope, summarise

COUNT = 600
WAVE = 0.6 * np.sin(np.arange(COUNT) * np.pi / 50)


def noise(index):
    return np.random.default_rng(index).integers(0, 256, (8, 12, 3), np.uint8)


SOUND = Recording(Path("drive"), "table", WAVE, np.zeros(COUNT, np.int64), noise)


def test_a_sound_recording_has_its_figures_and_no_warning():
    summary = summarise(replace(SOUND, seconds_per_frame=0.05, skipped={"excluded": 300}))
    assert (summary.width, summary.height, summary.seconds, summary.warnings) == (12, 8, 30, [])
    assert summary.steering.deviation == pytest.approx(0.6 / 2**0.5)
    assert summary.steering.left_share == pytest.approx(0.49)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"steering": 0 * WAVE}, "always 0"),
        ({"steering": np.round(1.6 * WAVE)}, "only 3 values"),
        ({"steering": np.append(np.round(1.6 * WAVE[3:]), [0.3, 0.4, -0.1])}, "keyboard"),
        ({"reversing": np.arange(COUNT) < 30}, "reversing in 5%"),
        ({"steering": WAVE * (np.arange(COUNT) % 4 == 0)}, "is exactly zero"),
        ({"steering": -np.abs(WAVE)}, "100% of the turning is to the left"),
        ({"steering": np.clip(4 * WAVE, -1, 1)}, "full lock"),
        ({"steering": WAVE[:100]}, "Only 100 frames"),
        ({"skipped": {"missing image": 200}}, "25% of the records"),
        ({"stretch": np.arange(COUNT)}, "shuffled"),
        ({"parked": np.arange(COUNT) < 60}, "parked in 10%"),
        ({"frame": lambda i: 0 * noise(i)}, "blank"),
        ({"frame": lambda i: noise(i // 9)}, "repeat"),
        ({"frame": lambda i: noise(i) // 10}, "dark"),
    ],
)
def test_each_fault_gets_its_own_warning(change, words):
    (warning,) = summarise(replace(SOUND, **change)).warnings
    assert words in warning


def test_a_shortened_trace_keeps_its_spikes():
    starts, lows, highs = envelope(np.array([0, 9, 0, 0, 0, -9, 0.0]), 2)
    assert (starts.tolist(), lows.tolist(), highs.tolist()) == ([0, 3], [0, -9], [9, 0])
