"""The class race, on the projector."""

from alvinn.ui.race.screen import RaceScreen

__all__ = ["RaceScreen"]
