"""Moves a running world onto an edited script."""

from .migration import Prepared, migrate, prepare
from .report import ReloadReport

__all__ = ["Prepared", "ReloadReport", "migrate", "prepare"]
