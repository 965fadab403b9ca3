"""alvinn.drive: trained nets steer, live, and learn from whoever takes the wheel."""

from typing import Unpack

from alvinn.api.models import ModelSources, listed, named_models
from alvinn.api.options import UNSEEN_SEED, CourseAndWindow, checked, course_from, show_from
from alvinn.api.outing import Outing, files_of, go, save_beside
from alvinn.driving.session import Session
from alvinn.files import check_outputs


@checked
def drive(models: ModelSources = None, **options: Unpack[CourseAndWindow]) -> Outing:
    """The most confident of the models steers; by default they are the bundled ones.

    A net that you correct is saved as NAME-corrected.npz beside the original, which is unchanged.
    """
    course, show = course_from(options, seed=UNSEEN_SEED), show_from(options)
    given = listed(models)
    originals = files_of(given)
    check_outputs(show.screenshot, show.video, inputs=originals, overwrite=show.overwrite)
    session = Session(course, "keys", named_models(given, course))
    save_beside(session, originals)
    return go(session, show)
