"""Plays a Plan."""

from .entry import EntryError
from .host import ActorId, Degrees, Host, Point, Seconds
from .simulation import Simulation

__all__ = ["ActorId", "Degrees", "EntryError", "Host", "Point", "Seconds", "Simulation"]
