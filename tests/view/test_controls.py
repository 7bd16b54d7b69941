"""From controls to a tick's input, with no game."""

from foescript.dsl.controls import FIRE_CONTROLS
from foescript.runtime.view.bindings import Layout, Preferences
from foescript.runtime.view.controls import Controls

NOTHING = (0, 0, ())


def bound(seats=1, has_pointer=False, preferences=None, **inputs):
    controls = Controls()
    controls.preferences = preferences or Preferences()
    controls.bind({"fire": FIRE_CONTROLS} | inputs, seats, has_pointer)
    return controls


def hold(controls, *names, source=None):
    for name in names:
        controls.press(name, source)
    return controls


def tap(controls, name):
    controls.press(name)
    controls.release(name)


def buttons(controls, ticks):
    return [controls.take()[2] for _ in range(ticks)]


def test_held_keys_steer_on_every_tick():
    controls = hold(bound(), "d", "s", "space")
    assert controls.take() == controls.take() == (1, -1, ("fire",))


def test_opposite_keys_cancel():
    assert hold(bound(), "a", "d").take() == NOTHING


def test_a_tap_between_two_ticks_counts_for_one():
    controls = bound()
    tap(controls, "space")
    tap(controls, "w")
    assert [controls.take(), controls.take()] == [(0, 1, ("fire",)), NOTHING]


def test_each_notch_of_the_wheel_is_a_press_and_a_release_up_to_a_limit():
    controls = bound(swap=("wheel_up",))
    for _ in range(50):
        tap(controls, "wheel_up")
    assert buttons(controls, 10) == [("swap",), ()] * 4 + [(), ()]


def test_a_release_between_two_ticks_is_heard_too():
    controls = hold(bound(), "space")
    controls.take()
    controls.release("space")
    controls.press("space")
    assert buttons(controls, 3) == [(), ("fire",), ("fire",)]


def test_an_action_lasts_unbroken_until_the_last_of_its_keys_is_up():
    controls = hold(bound(dash=("shift",)), "a", "shift", source="one")
    controls.take()
    hold(controls, "left", "shift", source="other")
    controls.release("a", "one")
    controls.release("shift", "one")
    assert controls.take() == (-1, 0, ("dash",))
    controls.release("left", "other")
    controls.release("shift", "other")
    assert controls.take() == NOTHING


def test_a_release_may_follow_the_loss_of_focus():
    controls = hold(bound(), "w", "space")
    controls.release_keys()
    controls.release("w")
    assert controls.take() == NOTHING


def test_a_scripts_input_takes_its_controls_from_fire_and_from_movement():
    assert hold(bound(dash=("space",), sell=("s",)), "space", "s").take() == (0, 0, ("dash", "sell"))


def test_a_click_fires_only_in_a_game_with_a_pointer():
    assert hold(bound(), "mouse_left").take() == NOTHING
    assert hold(bound(has_pointer=True), "mouse_left").take() == (0, 0, ("fire",))


def test_two_players_share_the_keyboard():
    controls = hold(bound(seats=2, dash=("shift",)), "w", "shift", "left", "enter")
    assert [controls.take(0), controls.take(1)] == [(0, 1, ("dash",)), (-1, 0, ("fire",))]


def test_a_lone_pad_is_the_second_players_and_two_are_one_each():
    controls = bound(seats=2)
    controls.plug(["old"])
    hold(controls, "pad_a", source="old")
    assert [controls.take(0), controls.take(1)] == [NOTHING, (0, 0, ("fire",))]
    controls.plug(["old", "new"])
    controls.tilt("left", "new", (0.5, 0))
    assert [controls.take(0), controls.take(1)] == [(0, 0, ("fire",)), (0.5, 0, ())]


def test_preferences_replace_what_they_name_and_take_its_controls():
    first, second = Layout({"up": ("e",)}, {"dash": ("space",)}), Layout({}, {"dash": ("m",)})
    controls = bound(2, preferences=Preferences(first, second), dash=("shift",), use=("e",))
    hold(controls, "w", "shift")
    assert controls.take(0) == NOTHING
    hold(controls, "e", "space", "m")
    assert [controls.take(0), controls.take(1)] == [(0, 1, ("dash",)), (0, 0, ("dash",))]
