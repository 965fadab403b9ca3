"""What `demo`, `record` and `drive` share: setting out, and what comes back."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from alvinn.api.options import as_path, course_words
from alvinn.driving.keeper import NetKeeper
from alvinn.driving.person import DEVICES
from alvinn.driving.score import Score
from alvinn.driving.session import Session, corrected_name
from alvinn.errors import AlvinnError
from alvinn.files import nearby, quoted
from alvinn.pilot.model import Model
from alvinn.pilot.model_file import BUNDLED
from alvinn.recordings.opening import open_recording
from alvinn.recordings.recording import Recording, from_samples
from alvinn_sim.drivers import SCRIPTED

if TYPE_CHECKING:
    from alvinn.ui.app import Show

Stored = str | Path | Model


class Outing:
    """A run in the cockpit. In a notebook it is still going on, and each attribute is up to date.

    It also has each key of `report()` as an attribute, such as `km` and `interventions`.
    """

    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def model(self) -> Model | None:
        """The net that was last taught. None if it is new and has learned nothing."""
        return self.session.tuition.model if self.session.can_hand_over else None

    @property
    def models(self) -> list[Model]:
        return self.session.models

    @property
    def recording(self) -> Recording | None:
        """What was driven by anyone but the net."""
        keeper = self.session.keeper
        if keeper.folders:
            return open_recording(keeper.folders[0])
        return from_samples(list(keeper.unwritten), keeper.rig) if keeper.unwritten else None

    @property
    def score(self) -> Score:
        """Of the net's own driving."""
        return self.session.drive.score

    @property
    def saved(self) -> str:
        """Where everything went, once the run is over."""
        return self.session.farewell

    def report(self) -> dict[str, object]:
        session = self.session
        folders, file = session.keeper.folders, session.tuition.keeper.latest
        return {
            **({} if session.correcting else {"ready_seconds": session.ready_after_s}),
            **self.score.report(),
            "recording_path": str(folders[0]) if folders else None,
            "model_path": file and str(file),
        }

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name == "session" or name not in (facts := self.report()):
            raise AttributeError(f"An Outing has no {name!r}. See its report().")
        return facts[name]

    def __str__(self) -> str:
        session, lines = self.session, []
        if session.ready_after_s is not None:
            lines.append(f"The net was ready after {session.ready_after_s:.1f} s of driving.")
        elif not session.correcting:
            learned = session.tuition.learned
            lines.append("The net was not yet ready." if learned else "The net learned nothing.")
        if self.score.seconds or session.correcting:
            lines.append(f"The net drove {self.score}" if self.score.seconds else str(self.score))
        if session.tuition.keeper.latest:
            files = [t.keeper.latest or t.model.path for t in session.tuitions]
            names = " ".join(quoted(nearby(file)) for file in files if file)
            lines.append(f"Next: alvinn drive {names}{course_words(session.world.course)}")
        return "\n".join(filter(None, [*lines, self.saved]))

    def __repr__(self) -> str:
        state = self.saved or ("over" if self.session.closed else "still going")
        return f"<Outing: the net drove {self.score.km:.2f} km; {state}>"


def check_driver(driver: str, show: "Show | None" = None) -> bool:
    """Whether a person is there to drive. One with no window is refused, but for a picture."""
    if driver in SCRIPTED:
        return False
    if driver not in DEVICES:
        known = ", ".join([*DEVICES, *SCRIPTED])
        raise AlvinnError(f"No driver is called {driver!r}. Try {known}.")
    from alvinn.ui.app import can_interact

    assert show
    if not (can_interact(show) or show.screenshot or show.video):
        raise AlvinnError(
            "There is no display to drive in. Use --driver teacher or --driver novice."
        )
    return can_interact(show)


def files_of(models: Sequence[Stored | None]) -> list[Path | None]:
    paths = [model.path if isinstance(model, Model) else model for model in models]
    return [as_path(path) if path else None for path in paths]


def save_beside(session: Session, originals: Sequence[Path | None]) -> None:
    """Each net that came from a file is saved next to it, once it has learned something more."""
    for tuition, file in zip(session.tuitions, originals, strict=False):
        if file and file.parent != BUNDLED:
            tuition.keeper = NetKeeper(file.with_name(corrected_name(file.stem)))


def go(session: Session, show: "Show") -> Outing:
    from alvinn.ui.app import run
    from alvinn.ui.cockpit import Cockpit

    run(Cockpit(session), show)
    return Outing(session)
