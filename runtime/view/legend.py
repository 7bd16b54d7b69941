"""A game's own controls, in words for the key strip and the help."""

from ...dsl import plan as tree
from .aiming import can_move
from .bindings import DIRECTIONS, Layout, is_pad
from .game import Game
from .wording import as_words, one_line

Keys = tuple[tuple[str, str], ...]  # what to press, and what it does

_LONGEST_NAME = 20
_MOST_CONTROLS = 3  # of one input

_NAMES = {
    "mouse_left": "Click",
    "mouse_right": "Right click",
    "mouse_middle": "Middle click",
    **{f"pad_{side}_shoulder": f"Pad {side[0].upper()}B" for side in ("left", "right")},
    **{f"pad_{side}_trigger": f"Pad {side[0].upper()}T" for side in ("left", "right")},
    **{f"pad_{letter}": f"Pad {letter.upper()}" for letter in "abxy"},
}


class _FireUse:
    """Remembers for the latest script whether it reads `fire`, which every script has."""

    def __init__(self) -> None:
        self._plan: tree.Plan | None = None
        self._is_read = False

    def __call__(self, plan: tree.Plan) -> bool:
        if plan is not self._plan:
            nodes = tree.walk((plan.main, *plan.declarations.values()))
            self._plan, self._is_read = plan, any(map(_is_fire, nodes))
        return self._is_read


def _is_fire(node: tree.Node) -> bool:
    match node:
        case tree.Choice("button", "fire") | tree.Input(name="fire"):
            return True
        case _:
            return False


_reads_fire = _FireUse()


def game_keys(game: Game, is_brief: bool) -> Keys:
    """In brief, each has only its first control on the device in use."""
    if not game.is_played:
        return ()
    controls, rows = game.controls, []
    for seat, layout in enumerate(controls.layouts):
        has_pad = any(controls.seat_of(pad) == seat for pad in controls.pads)
        shows_keys = not (is_brief and has_pad and (seat > 0 or not controls.aims_by_mouse))
        shows_pad = has_pad and not (is_brief and shows_keys)
        own = _seat_keys(game, seat, layout, shows_keys, shows_pad)
        who = f"P{seat + 1} " if len(controls.layouts) > 1 else ""
        for names, deed in own:
            most = 1 if is_brief and deed != "move" else _MOST_CONTROLS
            rows += [(" / ".join(names[:most]), who + deed)] if names else []
    return tuple(rows)


def is_taken(game: Game, key: str) -> bool:
    """Whether a tool's key, as the help names it, belongs to the script while the game runs."""
    if key in ("Click", "Drag"):
        return game.mouse_is_taken
    return game.is_played and game.controls.is_bound(key.lower())


def _seat_keys(game: Game, seat: int, layout: Layout, keys: bool, pad: bool) -> list[tuple[list[str], str]]:
    rows = []
    if can_move(game.sim, seat):
        rows.append((_clusters(layout) * keys + ["Left stick"] * pad, "move"))
    if game.has_pointer:
        rows.append((["Mouse"] * (keys and seat == 0) + ["Right stick"] * pad, "aim"))
    # As they were written, so that the author decides which come first on a crowded strip.
    inputs = (each for each in game.sim.plan.declarations.values() if isinstance(each, tree.Input))
    written = sorted(inputs, key=lambda each: each.span.line)
    for button in dict.fromkeys(["fire", *(each.name for each in written)]):
        own = layout.buttons.get(button, ())
        if button != "fire" or _reads_fire(game.sim.plan):
            # Whoever aims with the mouse has a finger on its button.
            ordered = sorted(own, key=lambda control: not (game.has_pointer and control == "mouse_left"))
            names = [_name(control) for control in ordered if (pad if is_pad(control) else keys)]
            rows.append((names, one_line(as_words(button), _LONGEST_NAME)))
    return rows


def _clusters(layout: Layout) -> list[str]:
    """Such as `Arrows` and `WASD`."""
    ways = [[key for key in layout.move[direction] if not is_pad(key)] for direction in DIRECTIONS]
    has_arrows = all(direction in keys for direction, keys in zip(DIRECTIONS, ways, strict=True))
    if has_arrows:
        ways = [[key for key in keys if key not in DIRECTIONS] for keys in ways]
    if has_arrows and not all(ways):
        return ["Arrows"]
    others = [_name(keys[0]) for keys in ways if keys]
    cluster = ("" if all(len(name) == 1 for name in others) else " ").join(others)
    return ["Arrows"] * has_arrows + [cluster] * bool(cluster)


def _name(control: str) -> str:
    return _NAMES.get(control) or control.replace("_", " ").capitalize()
