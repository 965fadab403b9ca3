"""The lecture's net in a world that we did not write: Gymnasium's CarRacing-v3.

In reading order: senses, controls, pilot, race, teacher, training, scoring, exhibition, pilot_file.
"""

from alvinn.interop.carracing.pilot import Pilot
from alvinn.interop.carracing.pilot_file import load_pilot, save_pilot

__all__ = ["Pilot", "load_pilot", "save_pilot"]
