"""Which routine is being played over and over, and when it is time to go round again."""

from ..simulation import Simulation
from ..trace import Row

Routine = tuple[str, str]  # form and name


class Loop:
    """With no routine, it is the whole game that loops."""

    def __init__(self, routine: Routine | None) -> None:
        self.routine = routine
        self._is_inside = True
        self._has_ended = False

    def hear(self, row: Row) -> None:
        if row["event"] in ("begin", "end") and (row["form"], row["name"]) == self.routine:
            self._has_ended |= self._is_inside and row["event"] == "end"
            self._is_inside |= row["event"] == "begin"

    def rearm(self, is_inside: bool) -> None:
        """After a jump in time. From outside it waits for a beginning, as an earlier run may yet end."""
        self._is_inside, self._has_ended = is_inside, False

    def is_due(self, sim: Simulation) -> bool:
        return (self._has_ended or sim.outcome is not None) and self.start(sim) is not None

    def start(self, sim: Simulation) -> int | None:
        """The tick in which the run began, if it has. One that began as the last ended does not count."""
        if self.routine is None:
            return 0
        last = sim.tick - self._has_ended
        marks = reversed(sim.history.marks)
        return next((m.tick for m in marks if (m.form, m.name) == self.routine and m.tick <= last), None)
