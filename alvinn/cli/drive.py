"""alvinn drive: the net steers, live."""

from alvinn.cli import options as o
from alvinn.cli.models import ModelPaths, named_models
from alvinn.cli.output import report, score_in_words


def drive(
    models: ModelPaths = None,
    road: o.RoadOption = "one-lane",
    weather: o.WeatherOption = "clear",
    seed: o.Seed = o.UNSEEN_SEED,
    speed: o.Speed = 12.0,
    screenshot: o.Screenshot = None,
    video: o.Video = None,
    seconds: o.Seconds = None,
    size: o.Size = o.DEFAULT_SIZE,
    light: o.Light = False,
    overwrite: o.Overwrite = False,
    as_json: o.Json = False,
) -> None:
    """Let trained nets steer. The arrow keys take the wheel, and Space gives it back."""
    from alvinn.driving.session import Session
    from alvinn.ui.app import run
    from alvinn.ui.cockpit import Cockpit

    show = o.show_from(screenshot, video, seconds, size, light, overwrite)
    course = o.course_from(road, weather, seed, speed)
    session = Session(course, "keys", named_models(models, course))
    run(Cockpit(session), show)
    score = session.drive.score
    report(as_json, score.report(), f"The net drove {score_in_words(score)}")
