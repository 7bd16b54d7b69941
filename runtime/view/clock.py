"""Turns frames of any length into whole ticks."""

from ...dsl.words import TICKS_PER_SECOND

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 4, 10)

# A longer frame is a stall, such as a dragged window. Catching up with it would cause the next one.
LONGEST_FRAME = 0.1


class Clock:
    def __init__(self) -> None:
        self.speed: float = 1
        self.paused = False
        self.blend = 0.0  # how far the picture is from the tick before to the latest, from 0 to 1

    def ticks_for(self, seconds: float) -> int:
        """How many ticks a frame of this length owes. What is left over goes to the next frame."""
        if self.paused:
            return 0
        owed = self.blend + min(seconds, LONGEST_FRAME) * self.speed * TICKS_PER_SECOND
        ticks, self.blend = divmod(owed, 1)
        return int(ticks)

    def faster(self) -> None:
        self.speed = min((speed for speed in SPEEDS if speed > self.speed), default=self.speed)

    def slower(self) -> None:
        self.speed = max((speed for speed in SPEEDS if speed < self.speed), default=self.speed)
