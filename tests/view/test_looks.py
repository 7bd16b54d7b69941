"""The pixels of boards, pictures and lights, in the real window."""

import numpy as np
from PIL import Image

BOARD = """
arena:
    board = [{rows}]
player cursor:
    damage_taken = 0
    opacity = 0
    position = (8.5, 3.5)
prop lamp:
    color = yellow
    size = 0.5
    sprite = image("lamp.png", frames=2, rate=2)
spawn lamp at (12, 5)
start beam from (2, 7.5) to (6, 7.5) width=0.3 color=red
start every 0.2s: popup "WWW" at (15, 3) color=lime
wait 60min
""".format(rows=", ".join(['"' + "." * 18 + '"'] * 5 + ['"....##..D........."'] + ['"' + "." * 18 + '"'] * 4))


def color_at(pixels, x, y):
    scale = len(pixels) / 10
    return pixels[round((10 - y) * scale), round(x * scale)]


def save_sheet(path, *frames):
    """Each frame's upper half has its color, and its lower half is clear."""
    sheet = Image.new("RGBA", (8 * len(frames), 8))
    for number, color in enumerate(frames):
        sheet.paste(color, (8 * number, 0, 8 * number + 8, 4))
    sheet.save(path)


def test_a_board_with_a_beam_popups_and_a_sheet_that_is_edited_and_then_damaged(play, tmp_path):
    sheet, red, blue, green = tmp_path / "lamp.png", (255, 0, 0), (0, 0, 255), (0, 255, 0)
    save_sheet(sheet, red, blue)
    window = play(BOARD)

    def until_lamp_is(color):
        window.until(lambda _: tuple(color_at(window.pixels(), 12, 5.25)) == color)

    until_lamp_is(red)
    until_lamp_is(blue)
    pixels = window.pixels()
    floor = color_at(pixels, 8.5, 3.5).sum()  # under the player, who cannot be seen
    assert color_at(pixels, 12, 4.75).sum() < 1.5 * floor
    assert color_at(pixels, 4.5, 4.5).sum() > 1.7 * floor > color_at(pixels, 4.04, 4.04).sum()
    assert color_at(pixels, 7.92, 4.5)[1] < 50 < color_at(pixels, 8.07, 4.5)[1]  # the rim of the D
    assert color_at(pixels, 4, 7.5)[0] > 200
    assert max(color_at(pixels, x, y)[1] for x in np.arange(14.5, 15.5, 0.02) for y in (3.3, 3.5, 3.7)) > 180

    save_sheet(sheet, green, green)
    until_lamp_is(green)
    sheet.write_bytes(sheet.read_bytes()[:-24])
    window.until(lambda now: any("cannot draw `lamp.png`" in text for text in now.texts))
    assert color_at(window.pixels(), 12, 5).sum() > 600  # its shape
    window.tap("b")
    assert "Lamp" in window.until_shown("BESTIARY").texts


LIGHTS = """
arena:
    camera = follow
player dot:
    color = white
    shape = square
    glow = 0
    on press fire: bloom 1
wait 60min
"""


def test_the_ground_moves_under_a_following_camera_and_bloom_spreads_light(play):
    window = play(LIGHTS)

    def ground():
        return window.pixels()[120:200]

    still = ground()
    assert np.array_equal(still, ground())
    start = window.after_frames(1).x
    window.hold("Right")
    window.until(lambda now: now.x > start + 2)
    window.release("Right")
    assert not np.array_equal(still, ground())

    unlit = color_at(window.pixels(), 9.45, 5).sum()
    window.tap("space")
    window.until(lambda _: color_at(window.pixels(), 9.45, 5).sum() > unlit + 30)
