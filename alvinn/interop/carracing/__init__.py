"""The lecture's net in a world that we did not write: Gymnasium's CarRacing-v3.

In reading order: world, pilot, teacher, training.
"""

from alvinn.interop.carracing.pilot import load_pilot

__all__ = ["load_pilot"]
