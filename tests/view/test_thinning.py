import numpy as np

from foescript.runtime.machine.enums import Role
from foescript.runtime.machine.memory import dtype_of
from foescript.runtime.machine.records import Sprite
from foescript.runtime.view.camera import Box
from foescript.runtime.view.thinning import MOST_DRAWN, thinned

VIEW = Box(0, 0, 18, 10)


def crowd(count):
    sprites = np.zeros(count, dtype_of(Sprite))
    sprites["role"], sprites["id"] = Role.ENEMY, np.arange(count)
    return sprites


def test_up_to_the_limit_all_are_drawn():
    assert len(thinned(crowd(MOST_DRAWN), VIEW)) == MOST_DRAWN


def test_past_it_one_is_drawn_for_each_spot_and_the_players():
    sprites = crowd(MOST_DRAWN + 1)
    sprites["role"][0] = Role.PLAYER
    sprites["x"][1:4] = 3, 9, 1000
    assert thinned(sprites, VIEW)["id"].tolist() == [0, 1, 2, 3, MOST_DRAWN]
