"""The small sums behind the picture: words, the letterbox, shapes and bursts."""

import numpy as np
import pytest

from foescript.dsl.words import CHOICES
from foescript.runtime.view.camera import Box, letterbox
from foescript.runtime.view.effects import MOST_BURSTS, Effects, Style
from foescript.runtime.view.shapes import REACH, TEXELS, shape_fields
from foescript.runtime.view.wording import as_clock, as_words, one_line


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("twoCircles", "two circles"),
        ("two_circles", "two circles"),
        ("wave12Boss", "wave 12 boss"),
        ("bigUFORaid", "big ufo raid"),
        ("großeWelle", "große welle"),
    ],
)
def test_a_name_is_shown_as_words(name, words):
    assert as_words(name) == words


def test_times_are_minutes_and_seconds():
    assert [as_clock(seconds) for seconds in (0, 59.99, 605)] == ["0:00", "0:59", "10:05"]


def test_a_scripts_text_is_kept_to_one_line():
    assert one_line("<b>{a}</b>\n\x1b!", 20) == "<b>{a}</b>  !"
    assert one_line("abcde", 5) == "abcde"
    assert one_line("abcdef", 5) == "abcd…"


@pytest.mark.parametrize(
    ("window", "field"),
    [((900, 500), (0, 0, 900, 500)), ((1100, 500), (100, 0, 900, 500)), ((900, 900), (0, 200, 900, 500))],
)
def test_the_view_is_letterboxed(window, field):
    assert letterbox(Box(-4, 7, 18, 10), *window) == field


def test_every_shape_has_a_body_of_its_own_that_leaves_room_for_its_glow():
    bodies = shape_fields()[..., 0] < 0
    assert len({body.tobytes() for body in bodies}) == len(CHOICES["shape"])
    for body in bodies:
        reach = np.hypot(*(np.argwhere(body).T / TEXELS * 2 - 1)).max() * REACH
        assert 0.95 < reach < REACH - 0.25


def test_bursts_pass_and_their_number_is_bounded():
    effects = Effects(seed=1)
    for _ in range(2 * MOST_BURSTS):
        effects.add(Style.EXPLOSION, 1, 2, 0.4, 0xFF0000, born=10)
    assert len(effects.rows(10.5)) == MOST_BURSTS
    assert len(effects.rows(11.5)) == 0
