"""Lets the bot play many seeds of a script, and reports how hard it is."""

from .games import Game, Tally
from .report import Report, Variant
from .study import balance

__all__ = ["Game", "Report", "Tally", "Variant", "balance"]
