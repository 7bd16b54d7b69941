"""What the harness must know about each script in `workloads/`."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

SIZE_STEP = 40
"""Sizes are multiples of this, so that storm's forty rings each hold a whole number of pellets."""


@dataclass(frozen=True)
class Workload:
    name: str
    kind: str
    """The kind of which there are `actors` in the steady state."""
    family: Literal["enemies", "bullets"]
    player: Literal["idle", "none"]
    warm_up_ticks: int
    has_dice: bool

    @property
    def script(self) -> Path:
        return Path(__file__).parent / "workloads" / f"{self.name}.foe"


WORKLOADS = {
    workload.name: workload
    for workload in (
        # The furthest chopper reaches the circle after 4.5 s.
        Workload("chains", "chopper", "enemies", "none", warm_up_ticks=300, has_dice=True),
        # A dart starts 141 units or more from the player, so at speed 4 none can hit in the first 35 s.
        Workload("swerve", "dart", "bullets", "idle", warm_up_ticks=120, has_dice=True),
        # The last drummer is born at 0.5 s and first casts at 1 s.
        Workload("auras", "drummer", "enemies", "none", warm_up_ticks=120, has_dice=True),
        # Pellets expire from 4 s on, 4 units from the turret: in view, and 6 units short of the player.
        Workload("storm", "pellet", "bullets", "idle", warm_up_ticks=300, has_dice=False),
    )
}
