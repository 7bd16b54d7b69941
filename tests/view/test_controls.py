from foescript.runtime.view.controls import Controls

NOTHING = (0, 0, ())


def holding(**keys):
    controls = Controls()
    for key, action in keys.items():
        controls.press(key, action)
    controls.take()
    return controls


def test_held_keys_steer_on_every_tick():
    assert holding(d="right", s="down", space="fire").take() == (1, -1, ("fire",))


def test_opposite_keys_cancel():
    assert holding(a="left", d="right").take() == NOTHING


def test_a_tap_between_two_ticks_counts_for_one():
    controls = Controls()
    controls.press("space", "fire")
    controls.release("space")
    assert [controls.take(), controls.take()] == [(0, 0, ("fire",)), NOTHING]


def test_an_action_lasts_until_the_last_of_its_keys_is_up():
    controls = holding(a="left", arrow="left")
    controls.release("a")
    assert controls.take() == (-1, 0, ())
    controls.release("arrow")
    assert controls.take() == NOTHING


def test_a_release_may_follow_the_loss_of_focus():
    controls = holding(w="up", space="fire")
    controls.release_all()
    controls.release("w")
    assert controls.take() == NOTHING
