"""What the player holds down, as the simulation wants to hear it."""

from collections.abc import Hashable

from ...dsl.words import CHOICES


class Controls:
    """An action is a direction (`left`, `right`, `up`, `down`) or the name of a button."""

    def __init__(self) -> None:
        # By key, so that letting go of `A` does not undo the left arrow.
        self._held: dict[Hashable, str] = {}
        # A press counts for one tick even if the key is up again by then.
        self._taps: set[str] = set()

    def press(self, key: Hashable, action: str) -> None:
        self._held[key] = action
        self._taps.add(action)

    def release(self, key: Hashable) -> None:
        self._held.pop(key, None)

    def forget_taps(self) -> None:
        self._taps.clear()

    def release_all(self) -> None:
        self._held.clear()
        self._taps.clear()

    def take(self) -> tuple[int, int, tuple[str, ...]]:
        """The input for one tick, as the arguments of `Simulation.steer`."""
        active = self._taps.union(self._held.values())
        self._taps.clear()
        return (
            ("right" in active) - ("left" in active),
            ("up" in active) - ("down" in active),
            tuple(button for button in CHOICES["button"] if button in active),
        )
