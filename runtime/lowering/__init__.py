"""Turns a Plan into the machine's tables."""

from .declarations import lower
from .program import Program

__all__ = ["Program", "lower"]
