"""Plays a Plan."""

from .entry import EntryError
from .simulation import Simulation

__all__ = ["EntryError", "Simulation"]
