"""Where each player's `pointer` is: under the mouse, or where the right stick puts it."""

from math import hypot

from ...dsl.words import TICKS_PER_SECOND
from ..machine.enums import Stat
from ..machine.stats import stat_of
from ..simulation import Simulation
from .camera import Box
from .controls import Controls, Vector

STICK_REACH = 3.0  # from the player to the crosshair

_CURSOR_SPEED = 1.2  # heights of the view a second
_PLACES = 2  # after the point: finer than a pixel, and short in a replay


class Aiming:
    def __init__(self) -> None:
        self._bearings: dict[int, Vector] = {}  # a stick that is let go leaves the crosshair where it was

    def aim(self, sim: Simulation, controls: Controls, seat: int) -> None:
        """Gives the simulation this tick's pointer, if the player has pointed anywhere."""
        if seat == 0 and controls.aims_by_mouse:
            _, _, width, height = sim.view
            place = controls.mouse and (controls.mouse[0] * width, controls.mouse[1] * height)
        else:
            place = self._by_stick(sim, seat, controls.stick("right", seat))
        if place:
            sim.aim(round(place[0], _PLACES), round(place[1], _PLACES), seat)

    def _by_stick(self, sim: Simulation, seat: int, tilt: Vector) -> Vector | None:
        view, (across, up) = Box(*sim.view), tilt
        if not can_move(sim, seat):  # there is nothing to aim from, so the stick moves it as a mouse would
            x, y = last_aim(sim, seat) or (view.width / 2, view.height / 2)
            stride = _CURSOR_SPEED * view.height / TICKS_PER_SECOND
            return min(max(x + across * stride, 0), view.width), min(max(y + up * stride, 0), view.height)
        if length := hypot(across, up):
            self._bearings[seat] = across / length, up / length
        if seat not in self._bearings:
            return None
        w, (across, up) = sim.engine.world, self._bearings[seat]
        body = w.bodies[w.seats[seat].actor]
        return body.x - view.left + across * STICK_REACH, body.y - view.bottom + up * STICK_REACH


def last_aim(sim: Simulation, seat: int) -> Vector | None:
    """From the bottom left of the view."""
    row = sim.engine.world.seats[seat]
    return (row.aim_x, row.aim_y) if row.aims else None


def can_move(sim: Simulation, seat: int) -> bool:
    w = sim.engine.world
    return bool(w.seats[seat].actor) and stat_of(w, w.seats[seat].actor, Stat.SPEED) > 0


def taken_seats(sim: Simulation) -> list[int]:
    return [seat for seat, actor in enumerate(sim.engine.world.seats.array["actor"].tolist()) if actor]
