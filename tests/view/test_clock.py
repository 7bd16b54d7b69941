import pytest

from foescript.runtime.view.clock import Clock


@pytest.mark.parametrize("rate", [24, 30, 59.94, 60, 75, 144, 240])
@pytest.mark.parametrize("speed", [0.1, 1, 10])
def test_game_time_is_the_same_at_any_refresh_rate(rate, speed):
    clock = Clock()
    clock.speed = speed
    ticks = 0
    for frame in range(1, 500):
        ticks += clock.ticks_for(1 / rate)
        assert 0 <= clock.blend < 1
        assert ticks + clock.blend == pytest.approx(frame / rate * speed * 60)


def test_a_stall_is_not_caught_up_with():
    clock = Clock()
    assert clock.ticks_for(30) == 6
    assert clock.ticks_for(0.02) == 1


def test_a_paused_clock_holds_the_picture_where_it_is():
    clock = Clock()
    clock.ticks_for(0.025)
    clock.paused = True
    assert clock.ticks_for(0.05) == 0
    assert clock.blend == pytest.approx(0.5)


def test_the_speed_runs_from_a_tenth_to_ten_times_and_stops_there():
    clock = Clock()
    for _ in range(20):
        clock.faster()
    assert clock.speed == 10
    for _ in range(20):
        clock.slower()
    assert clock.speed == 0.1
