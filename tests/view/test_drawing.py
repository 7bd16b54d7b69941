"""What is handed to the shaders and the canvas, checked with no window."""

import io

import numpy as np
import pytest
from PIL import Image

from foescript.dsl import compile_source
from foescript.runtime.view import terrain
from foescript.runtime.view.choices import draw_choice, option_at, option_boxes
from foescript.runtime.view.echoes import MOST_POPUPS
from foescript.runtime.view.effects import Style
from foescript.runtime.view.game import Game
from foescript.runtime.view.gauges import gauges_at
from foescript.runtime.view.hud import draw_hud
from foescript.runtime.view.lore import Bestiary, Tooltip
from foescript.runtime.view.pictures import decode_png
from foescript.runtime.view.results import result_figures
from foescript.runtime.view.streaks import beams
from foescript.runtime.view.terrain import Junction
from foescript.runtime.view.wording import as_figure, wrapped


class Page:
    """A canvas that notes where each text goes. A letter is 8 wide."""

    width, height = 1280, 720

    def __init__(self):
        self.texts = {}

    def panel(self, *_, **__):
        pass

    def measure(self, text, _type):
        return 8 * len(text)

    def wrap(self, text, _type, room, most_lines):
        return wrapped(text, lambda _: 8, room, most_lines)

    def write(self, text, x, y, *_):
        self.texts[text] = x, y
        return 8 * len(text)


def game_at(script, seconds=0.0):
    game = Game(compile_source(script + "\nwait 1min\n"))
    game.nudge(round(seconds * 60))
    return game


def written(draw, *arguments):
    page = Page()
    draw(page, *arguments)
    return page.texts


def test_a_wall_is_rounded_only_at_its_outer_corners():
    rows = terrain.junctions(["#..", "##.", "..#"])
    at = {(x, y): (form, toward_x, toward_y) for x, y, form, toward_x, toward_y in rows.tolist()}
    assert len(at) == 16
    assert at[2, 2] == (Junction.OUTER, -1, -1)
    assert at[1, 2] == (Junction.INNER, 1, 1)
    assert at[1, 1] == (Junction.SIDE, 0, 1)
    assert at[2, 1] == (Junction.DIAGONAL, 1, -1)
    assert at[3, 3][0] == Junction.OPEN


def test_spawn_points_and_destinations_are_marked():
    assert terrain.gates(["S..", "x.D"]).tolist() == [[2.5, 0.5, 1], [0.5, 1.5, 0]]


def test_shows_go_to_their_four_places():
    shows = "".join(f'start show "{at}" value=1 place={at}\n' for at in ("left", "right", "top", "bottom"))
    at = written(draw_hud, game_at(shows), None)
    assert at["left"][0] < 100 < 1100 < at["right"][0]
    assert at["bottom"][1] < 120 < 620 < at["top"][1]


@pytest.mark.parametrize(
    ("arguments", "value", "share"),
    [
        ("value=12345.6", "12,346", None),
        ('value="3 of 9"', "3 of 9", None),
        ("color=red", "", None),
        ("value=3 of=12", "3 / 12", 0.25),
        ("value=0.5 of=1", "", 0.5),
        ("value=9 of=3", "9 / 3", 1),
        ("value=-1 of=0", "0 / 0", 0),
    ],
)
def test_a_show_is_a_value_or_a_bar(arguments, value, share):
    (gauge,) = gauges_at("left", game_at(f'start show "It" {arguments}').displays)
    assert (gauge.value, gauge.share) == (value, share)


def test_figures_are_short():
    assert [as_figure(n) for n in (-0.001, 1 / 3, 2.26, 10, 1e20)] == ["0", "0.33", "2.3", "10", "1e+20"]


def test_text_wraps_between_words_and_ends_in_an_ellipsis():
    assert wrapped("one two\nthree", lambda _: 1, 7, 3) == ["one two", "three"]
    assert wrapped("abcdefghijklmnopq", lambda _: 1, 7, 2) == ["abcdefg", "hijkl…"]


def test_health_shows_for_each_player_that_can_be_hurt():
    assert "HEALTH" in written(draw_hud, game_at(""), None)
    assert "HEALTH" not in written(draw_hud, game_at("player cursor:\n    damage_taken = 0"), None)
    pair = game_at("player ann:\n    health = 31\nplayer bob:\n    health = 42")
    assert {"1  ANN", "31", "2  BOB", "42"} <= set(written(draw_hud, pair, None))


def test_the_results_name_a_fallen_character_and_take_the_scripts_word_first():
    script = (
        'player redFox\nresult "Score" value=12000\nresult "Kills" value="many"\nwait 2s\ntell player: die'
    )
    figures = result_figures(game_at(script, 3))
    assert figures == {
        "CHARACTER": "Red fox",
        "TIME": "0:02",
        "KILLS": "many",
        "SCORE": "12,000",
        "SEED": "1",
    }


@pytest.mark.parametrize("count", range(1, 10))
def test_each_card_is_in_the_window_and_under_its_own_centre(count):
    for option, (left, bottom, width, height) in enumerate(option_boxes(count, 1100, 720)):
        assert 0 < left < left + width < 1100
        assert 0 < bottom < bottom + height < 720
        assert option_at(count, 2200, 1440, 2 * left + width, 2 * bottom + height) == option
    assert option_at(count, 2200, 1440, 5, 5) is None


def test_a_choice_says_how_many_are_queued():
    game = game_at('repeat 3: start choose "Level up" from ["Whip: hits hard", "Boots"]')
    texts = set(written(draw_choice, game.sim.question, 0))
    assert {"LEVEL UP", "2 MORE TO COME", "Whip", "Hits hard", "Boots", "confirm"} <= texts


CUES = """
enemy bat:
    fade = 1s
spawn bat at (9, 8):
    wait 1s
    popup 12.345
    burst 50
    pulse radius=3 over=2s
    afterimage over=0.5s
    banner "Boo"
    die
"""


def test_cues_linger_and_are_the_same_after_a_seek():
    def lingering(game):
        echoes = game.echoes
        rows = echoes.effects.rows(game.time), echoes.ghosts.sprites(game.time, 0)
        return *(each.tolist() for each in rows), list(echoes.popups), echoes.banner

    game = game_at(CUES, 1.25)
    bursts, ghosts, popups, banner = before = lingering(game)
    # No explosion: it fades instead.
    assert [row[3] for row in bursts] == [Style.PULSE, Style.SCATTER, Style.SCATTER]
    assert (len(ghosts), popups[0][:3], banner.text) == (2, ("12.3", 9, 8), "Boo")
    game.nudge(150)
    assert lingering(game)[:2] == ([], [])
    game.seek(75)
    assert lingering(game) == before
    game.seek(30)
    assert lingering(game) == ([], [], [], None)


def test_a_flood_of_popups_is_bounded():
    assert len(game_at("repeat 1000: popup 1 at (1, 1)").echoes.popups) == MOST_POPUPS


def test_a_shot_that_meets_a_wall_throws_sparks():
    game = game_at('arena:\n    board = ["....#"]\nbullet dart\nspawn dart at (3, 0.5) heading=90deg', 0.3)
    ((x, _, _, style, *_),) = game.echoes.effects.rows(game.time)
    assert (style, round(x)) == (Style.SPARKS, 4)


def test_a_beam_keeps_to_its_actor_between_ticks():
    game = game_at(
        "enemy bat\nlet it1 = spawn bat at (5, 8), then move by (9, 0) speed=6\nstart beam from (1, 1) to it1",
        1,
    )
    (beam,) = beams(game.displays, game.sim.sprites(), 0.5, 1)
    assert beam[:4] == pytest.approx([1, 1, 10.95, 8])


def test_a_trail_lasts_its_time_and_skips_a_jump():
    script = "enemy bat:\n    trail = 0.5s\nspawn bat at (5, 8), then move by (2, 0) speed=2, then position = (15, 2)"
    game, reaches = game_at(script), {}
    for tick in range(1, 100):
        game.nudge(1)
        game.echoes.trails.extend(game.sim.sprites(), 1, game.time)
        reaches[tick] = game.echoes.trails.rows(game.time)[:, [0, 2]]
    assert (reaches[45].min(), reaches[45].max()) == pytest.approx((5.5, 6.5), abs=0.05)
    assert reaches[70].max() <= 7
    assert not len(reaches[99])


@pytest.mark.parametrize("mode", ["RGBA", "RGB", "P", "L", "LA", "1"])
def test_every_sort_of_png_is_decoded(mode):
    image = Image.new("RGBA", (3, 2), (0, 0, 0, 0))
    image.putpixel((0, 0), (255, 255, 255, 255))
    image.putpixel((2, 1), (255, 0, 0, 128))
    image, file = image.convert(mode), io.BytesIO()
    image.save(file, "PNG")
    expected = np.asarray(Image.open(file).convert("RGBA").convert("RGBa"), int)[::-1]
    assert np.abs(decode_png(file.getvalue()) - expected).max() <= 1
    with pytest.raises(ValueError, match="damaged"):
        decode_png(file.getvalue()[:-24])


DESCRIBED = """
prop rug:
    size = 3
    about = "A rug."
enemy bat:
    about = "A bat."
    on damage cooldown=2s about="Flees.": haste
spawn rug at (9, 5)
spawn bat at (9.3, 5)
spawn bat at (3, 8) opacity=0
"""


@pytest.mark.parametrize(
    ("point", "texts"),
    [
        ((9, 5), {"Bat", "A bat.", "on damage, cooldown 2s", "Flees."}),
        ((7, 5), {"Rug", "A rug."}),
        ((3, 8), set()),
    ],
)
def test_hovering_describes_what_can_be_seen_there(point, texts):
    game = game_at(DESCRIBED)
    game.controls.mouse = point[0] / 18, point[1] / 10
    assert set(written(Tooltip().draw, game)) - {""} == texts


def test_the_bestiary_has_pages_that_wrap_round_and_follows_a_reload():
    game, book = (
        game_at("".join(f"enemy {name}\n" for name in ("ant", "bee", "cat", "dog", "eel", "fly"))),
        Bestiary(),
    )
    assert {"1 / 2", "Ant", "Eel", "TRUE SIZE"} <= set(written(book.draw, game))
    game.bestiary_page = -1
    assert {"2 / 2", "Fly", "Ship"} <= set(written(book.draw, game))
    game.reload(compile_source("enemy yak:\n    size = 50\nwait 1min"))
    assert {"1 / 1", "Yak", "2% OF TRUE SIZE"} <= set(written(book.draw, game))


def test_the_clock_counts_down_near_the_time_limit():
    assert {"LEFT", "1:30"} <= set(written(draw_hud, game_at("arena: time_limit = 90s"), None))
    assert "LEFT" not in written(draw_hud, game_at("arena: time_limit = 3min"), None)
