"""What the players hold down and point at, as the simulation wants to hear it."""

from collections import Counter
from collections.abc import Hashable
from math import hypot

from ...dsl.controls import FIRE_CONTROLS
from .bindings import Layout, Preferences, Table, is_pad, layouts

Vector = tuple[float, float]

# Each tap takes two ticks to tell, so a spun wheel must not go on pressing long after it has stopped.
_MOST_WAITING_TAPS = 4


class Controls:
    """A control is a name of `dsl.controls.CONTROLS`, and its `source` a pad or one of two keys of that name."""

    def __init__(self) -> None:
        self.preferences = Preferences()
        self.pads: list[Hashable] = []  # in the order that they were plugged in
        self.mouse: Vector | None = None  # in shares of the view, from its bottom left
        self.aims_by_mouse = True  # until the first player's right stick moves
        self.layouts: list[Layout] = []
        self._bound_for: object = None
        self._held: set[tuple[str, Hashable]] = set()
        self._sticks: dict[tuple[str, Hashable], Vector] = {}
        # A press counts for one tick even if the key is up again by then.
        self._taps: Counter[tuple[int, str]] = Counter()
        self._nudges: set[tuple[int, str]] = set()
        self._told: dict[int, tuple[str, ...]] = {}
        self.bind({"fire": FIRE_CONTROLS}, seats=1, has_pointer=False)

    def bind(self, inputs: Table, seats: int, has_pointer: bool) -> None:
        """What is held stays held, and means what it is now bound to."""
        if (wanted := (inputs, self.preferences, seats, has_pointer)) != self._bound_for:
            self._bound_for, self.layouts = wanted, layouts(*wanted)

    def is_bound(self, control: str) -> bool:
        return any(control in layout.controls for layout in self.layouts)

    def seat_of(self, pad: Hashable) -> int:
        """Where there are too few pads, the first players have the keyboard."""
        seats = len(self.layouts)
        return (self.pads.index(pad) + max(seats - len(self.pads), 0)) % seats

    def press(self, control: str, source: Hashable = None) -> None:
        for seat, (move, buttons) in enumerate(self.layouts):
            if is_pad(control) and self.seat_of(source) != seat:
                continue
            held = self._held_at(seat)
            self._nudges.update((seat, direction) for direction, own in move.items() if control in own)
            for button, own in buttons.items():
                if control in own and held.isdisjoint(own):
                    self._taps[seat, button] = min(self._taps[seat, button] + 1, _MOST_WAITING_TAPS)
        self._held.add((control, source))

    def release(self, control: str, source: Hashable = None) -> None:
        self._held.discard((control, source))

    def tilt(self, stick: str, pad: Hashable, tilt: Vector) -> None:
        """`stick` is "left" or "right"."""
        self._sticks[stick, pad] = tilt
        if stick == "right" and any(tilt) and self.seat_of(pad) == 0:
            self.aims_by_mouse = False

    def stick(self, stick: str, seat: int) -> Vector:
        """Of the seat's pads, the one that is pushed furthest."""
        tilts = [self._sticks.get((stick, pad), (0, 0)) for pad in self.pads if self.seat_of(pad) == seat]
        return max(tilts, key=lambda tilt: hypot(*tilt), default=(0, 0))

    def plug(self, pads: list[Hashable]) -> None:
        """What a pad that has gone was holding is let go."""
        self.pads = pads
        self._held = {(name, source) for name, source in self._held if not is_pad(name) or source in pads}
        self._sticks = {stick: tilt for stick, tilt in self._sticks.items() if stick[1] in pads}

    def forget_taps(self) -> None:
        self._taps.clear()
        self._nudges.clear()

    def release_keys(self) -> None:
        """And the mouse's buttons. A pad goes on reporting to a window that has lost the focus."""
        self._held = {held for held in self._held if is_pad(held[0])}
        self.forget_taps()

    def take(self, seat: int = 0) -> tuple[float, float, tuple[str, ...]]:
        """A player's input for one tick, as the arguments of `Simulation.steer`."""
        (move, buttons), held = self.layouts[seat], self._held_at(seat)
        going = {way for way, own in move.items() if held.intersection(own) or (seat, way) in self._nudges}
        self._nudges -= {(seat, way) for way in going}
        dx, dy = ("right" in going) - ("left" in going), ("up" in going) - ("down" in going)
        if not going:
            dx, dy = self.stick("left", seat)
        self._told[seat] = down = tuple(
            button for button, own in buttons.items() if self._is_down(seat, button, bool(held & set(own)))
        )
        return dx, dy, down

    def _is_down(self, seat: int, button: str, is_held: bool) -> bool:
        if not self._taps[seat, button]:
            return is_held
        if button in self._told.get(seat, ()):
            return False  # the script must hear the release before the next press
        self._taps[seat, button] -= 1
        return True

    def _held_at(self, seat: int) -> set[str]:
        return {name for name, source in self._held if not is_pad(name) or self.seat_of(source) == seat}
