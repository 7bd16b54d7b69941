"""Which control does what for each player: the defaults, then the script's `input`s, then the user's file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ...dsl.controls import FIRE_CONTROLS

Table = Mapping[str, tuple[str, ...]]  # the controls of each direction, or of each button

DEAD_ZONE = 0.2

DIRECTIONS: Table = {
    "up": ("w", "up", "pad_up"),
    "left": ("a", "left", "pad_left"),
    "down": ("s", "down", "pad_down"),
    "right": ("d", "right", "pad_right"),
}


class Layout(NamedTuple):
    """One player's."""

    move: Table
    buttons: Table

    @property
    def controls(self) -> set[str]:
        return {control for table in self for controls in table.values() for control in controls}

    def without(self, taken: set[str]) -> "Layout":
        return Layout(*({name: _except(own, taken) for name, own in table.items()} for table in self))

    def under(self, top: "Layout") -> "Layout":
        """What `top` names replaces the same here, and takes its controls away from the rest."""
        move, buttons = self.without(top.controls)
        return Layout({**move, **top.move}, {**buttons, **top.buttons})

    def only_of(self, inputs: Table) -> "Layout":
        return Layout(self.move, {name: own for name, own in self.buttons.items() if name in inputs})


_SECOND_KEYS = Layout({direction: (direction,) for direction in DIRECTIONS}, {"fire": ("enter",)})


@dataclass(frozen=True)
class Preferences:
    """What a controls file says."""

    first: Layout = field(default_factory=lambda: Layout({}, {}))
    second: Layout = field(default_factory=lambda: Layout({}, {}))
    dead_zone: float = DEAD_ZONE


def is_pad(control: str) -> bool:
    return control.startswith("pad_")


def layouts(inputs: Table, preferences: Preferences, seats: int, has_pointer: bool) -> list[Layout]:
    """One for each seat. No key serves two players; each has the pad controls on a pad of its own."""
    declared = {name: own for name, own in inputs.items() if (name, own) != ("fire", FIRE_CONTROLS)}
    fire = FIRE_CONTROLS if has_pointer else _except(FIRE_CONTROLS, {"mouse_left"})  # a click inspects
    chosen = Layout({}, declared).under(preferences.first.only_of(inputs))
    first = Layout(DIRECTIONS, {"fire": fire}).under(chosen)
    if seats < 2:
        return [first]
    on_pad = first.without({control for control in first.controls if not is_pad(control)})
    keys = _SECOND_KEYS.without(chosen.controls)
    second = Layout(*map(_joined, keys, on_pad)).under(preferences.second.only_of(inputs))
    first = first.without({control for control in second.controls if not is_pad(control)})
    return [first, second, *[on_pad] * (seats - 2)]


def _except(controls: tuple[str, ...], taken: set[str]) -> tuple[str, ...]:
    return tuple(control for control in controls if control not in taken)


def _joined(some: Table, every: Table) -> Table:
    return {name: some.get(name, ()) + own for name, own in every.items()}
