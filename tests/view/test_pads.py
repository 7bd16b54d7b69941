"""Gamepads, through pyglet's own controller over a device with no hardware."""

import math

import pyglet
import pytest
from pyglet.input import base
from pyglet.input.controller import Relation

from foescript.dsl import compile_source
from foescript.runtime.view.aiming import STICK_REACH
from foescript.runtime.view.game import Game
from foescript.runtime.view.pads import Pads, find_manager
from foescript.runtime.view.session import Session, Setup

STICKS = ("leftx", "lefty", "rightx", "righty")
TRIGGERS = ("lefttrigger", "righttrigger")
BUTTONS = ("a", "start", "dpleft", "guide")

SCRIPT = """
player hero:
    position = (9, 5)
    on press fire: log "down"
    on release fire: log "up"
    on death: log pointer
wait 60s
"""


class FakeDevice(base.Device):
    """Its sticks count down the screen, as real ones do."""

    def __init__(self):
        super().__init__(None, "fake")
        self.controls = {name: base.AbsoluteAxis(name, -1000, 1000) for name in STICKS}
        self.controls |= {name: base.AbsoluteAxis(name, 0, 1000) for name in TRIGGERS}
        self.controls |= {name: base.Button(name) for name in BUTTONS}

    def get_controls(self):
        return list(self.controls.values())


class Pad(base.Controller):
    def __init__(self):
        axes = {name: Relation("axis", index) for index, name in enumerate(STICKS + TRIGGERS)}
        buttons = {name: Relation("button", index) for index, name in enumerate(BUTTONS)}
        super().__init__(FakeDevice(), {"name": "Fake pad"} | axes | buttons)

    def set(self, **values):
        for name, value in values.items():
            self.device.controls[name].value = value if name in BUTTONS else value * 1000


class Desk(base.ControllerManager):
    """A game, and the pads that are plugged in from the start."""

    def __init__(self, script, *pads):
        self.first, self.tools = pads, []
        self.session = Session(Setup())
        self.session.game = self.game = Game(compile_source(script))
        self.pads = Pads(self, self.session, self.tools.append)

    def get_controllers(self):
        return self.first

    def wait(self, ticks=3):
        for _ in range(ticks):
            self.game.step()
        return self

    @property
    def log(self):
        return [note.text for note in self.game.echoes.log]


def test_the_dead_zone_is_round_and_speed_grows_from_its_edge():
    pad = Pad()
    controls = Desk(SCRIPT, pad).game.controls
    for (x, y), moved in [
        ((0.13, 0.13), (0, 0)),
        ((0.23, 0), (0.04, 0)),
        ((0.99, -0.1), (1, 0.1)),
        ((-1, 1), (-0.7, -0.7)),
    ]:
        pad.set(leftx=x, lefty=y)
        assert controls.take()[:2] == pytest.approx(moved)


def test_a_trigger_that_wavers_is_one_press():
    pad = Pad()
    desk = Desk(SCRIPT, pad)
    heard = []
    for pull in (0.45, 0.55, 0.45, 0.55, 0.35, 0.25, 0.45):
        pad.set(righttrigger=pull)
        heard.append(len(desk.wait().log))
    assert (heard, desk.log) == ([0, 1, 1, 1, 1, 2, 2], ["down", "up"])


def test_a_pad_plugged_in_plays_and_lets_go_when_unplugged():
    desk, pad = Desk(SCRIPT), Pad()
    desk.dispatch_event("on_connect", pad)
    pad.set(a=1, dpleft=1, lefty=1)
    assert (desk.wait().log, desk.session.toast.lines) == (["down"], ["Fake pad"])
    assert desk.game.sim.players()["x"][0] < 9
    desk.dispatch_event("on_disconnect", pad)
    pad.set(righttrigger=1)
    assert (desk.wait().log, desk.game.controls.take()) == (["down", "up"], (0, 0, ()))


def test_a_pad_that_cannot_be_opened_is_left_out():
    busy, free = Pad(), Pad()
    busy.open()
    assert Desk(SCRIPT, busy, free).pads.attach().pads == [free]


def test_the_right_stick_puts_the_crosshair_round_the_player_until_the_mouse_moves():
    pad = Pad()
    desk = Desk(SCRIPT, pad)
    desk.game.controls.mouse = (0.5, 0)
    pad.set(righty=-0.5)
    assert desk.wait().game.pointers == [(9, 5 + STICK_REACH)]
    pad.set(righty=0, leftx=1)
    (pointer,), (hero,) = desk.wait(30).game.pointers, desk.game.sim.players()
    assert hero.x > 11
    assert math.dist(pointer, (hero.x, 5 + STICK_REACH)) < 0.15
    desk.game.controls.aims_by_mouse = True
    assert desk.wait().game.pointers == [(9, 0)]


def test_the_right_stick_is_a_mouse_for_a_player_who_cannot_move():
    pad = Pad()
    desk = Desk(SCRIPT.replace("position = (9, 5)", "speed = 0"), pad)
    pad.set(rightx=1)
    assert desk.wait(10).game.pointers == [(11, 5)]
    assert desk.wait(100).game.pointers == [(18, 5)]


def test_start_is_a_tool_unless_the_script_takes_it():
    for script, tools in ((SCRIPT, ["pad_start"]), ('input map = "pad_start"\n' + SCRIPT, [])):
        pad = Pad()
        desk = Desk(script, pad)
        pad.set(start=1, guide=1)
        assert desk.tools == tools


def test_a_system_with_no_input_devices_has_no_pads(monkeypatch):
    def fail():
        raise FileNotFoundError("/dev/input")

    monkeypatch.setattr(pyglet.input, "ControllerManager", fail)
    assert find_manager() is None
