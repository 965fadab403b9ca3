import pytest

from alvinn import AlvinnError, open_recording
from alvinn.recordings.exclusions import SIDECAR, exclude, excluded, restore
from alvinn.recordings.recording import from_samples


@pytest.mark.parametrize("kind", ["own", "tub_v1", "tub_v2", "udacity", "table"])
def test_excluding_is_honoured_and_can_be_undone(make, kind):
    path = getattr(make, kind)()
    before = make.contents()
    exclude(open_recording(path), 1, 3)
    assert set(make.contents().items() - before.items()) == {
        (make.folder / SIDECAR, (make.folder / SIDECAR).read_bytes())
    }
    shorter = open_recording(make.folder)
    make.check(shorter, [0, 3, 4, 5], {"excluded": 2})
    assert shorter.stretch[0] != shorter.stretch[1]

    everything = open_recording(path, include_excluded=True)
    make.check(everything)
    restore(everything, 2, 3)
    assert excluded(everything).tolist() == [False, True, False, False, False, False]
    restore(everything, 0, 99)
    assert make.contents() == before


def test_an_exclusion_stays_with_its_image(make):
    exclude(open_recording(make.table()), 3, 4)
    (make.folder / "0.jpg").unlink()
    make.check(open_recording(make.folder), [1, 2, 4, 5], {"excluded": 1, "missing image": 1})


def test_an_exclusion_across_two_tubs_holds_for_each_alone(make):
    make.tub_v1("a/")
    make.tub_v2(inside="b/")
    exclude(open_recording(make.folder), 5, 8)
    make.check(open_recording(make.folder / "a"), range(5), {"excluded": 1})
    make.check(open_recording(make.folder / "b"), range(2, 6), {"excluded": 2})


def test_what_cannot_work_says_why(make):
    with pytest.raises(AlvinnError, match="only in memory"):
        exclude(from_samples([make.sample(0)], make.rig), 0, 1)
    exclude(open_recording(make.own()), 0, 6)
    with pytest.raises(AlvinnError, match="Restore some"):
        open_recording(make.folder)
    make.text(SIDECAR, '{"excluded_images": [')
    with pytest.raises(AlvinnError, match="delete it to restore"):
        open_recording(make.folder)
