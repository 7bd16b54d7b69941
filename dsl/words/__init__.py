"""Every built-in word, declared once. The checker, the lowering and the reference all read these records."""

from .declarations import (
    APPLY_STATUS,
    ARENA,
    EVENT,
    EXPECT,
    MAX_SEEDS,
    STATUS,
    TEST,
    TRIGGER_LOCALS,
    TRIGGERS,
    WINDOW_SIGNALS,
)
from .functions import FUNCTIONS, VALUES
from .records import TICKS_PER_SECOND, Param, Stat, Word
from .stats import STATS
from .types import CHOICES, COLORS, TYPES
from .verbs import VERBS

__all__ = [
    "APPLY_STATUS",
    "ARENA",
    "CHOICES",
    "COLORS",
    "EVENT",
    "EXPECT",
    "FUNCTIONS",
    "MAX_SEEDS",
    "STATS",
    "STATUS",
    "TEST",
    "TICKS_PER_SECOND",
    "TRIGGERS",
    "TRIGGER_LOCALS",
    "TYPES",
    "VALUES",
    "VERBS",
    "WINDOW_SIGNALS",
    "Param",
    "Stat",
    "Word",
]
