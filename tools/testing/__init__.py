"""Testing scripts with pytest. Nothing heavy is imported until it is used."""

from .traces import trace

__all__ = ["trace"]
