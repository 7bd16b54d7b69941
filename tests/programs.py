"""Random scripts that compile, use most of the language, and stay small as they run.

A kind spawns only earlier kinds, and an action or a routine calls only earlier ones. Every endless loop
waits. A script may still fail as it runs, as by dividing by zero.
"""

import random
from dataclasses import dataclass, replace

KINDS = {
    "pellet": "bullet",
    "dart": "bullet",
    "coin": "pickup",
    "bat": "enemy",
    "post": "tower",
    "rat": "enemy",
    "boss": "enemy",
}
_TRIGGERS = (
    "spawn",
    "tick every 0.15s",
    "damage",
    "first_damage",
    "near_death",
    "near_tower",
    "death",
    "despawn",
)


@dataclass(frozen=True)
class Scope:
    """What a step may use."""

    actor: bool = False
    kinds: tuple[str, ...] = ()
    actions: tuple[str, ...] = ()
    routines: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    assignable: tuple[str, ...] = ("gold",)
    handles: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    jumps: tuple[str, ...] = ()
    depth: int = 0

    def inside(self, **changes):
        return replace(self, depth=self.depth + 1, **changes)

    def for_another(self):
        """For a newborn or a recipient, which gets copies of the locals and none of the vars."""
        numbers = tuple(name for name in self.numbers if not name.endswith("Mood"))
        return self.inside(actor=True, kinds=(), routines=(), numbers=numbers, assignable=("gold",), jumps=())


def nested(head, lines):
    return [f"{head}:", *(f"    {line}" for line in lines)]


class Author:
    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.names = 0

    def pick(self, *options):
        """An option that is a function is called, so only the chosen one is written."""
        option = self.dice.choice(options)
        return option() if callable(option) else option

    def maybe(self, text, odds=0.3):
        return text if self.dice.random() < odds else ""

    def name(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def time(self):
        return self.pick("1f", "3f", "25ms", "70ms", "0.1s", "0.2s", "30ms..0.2s", "gap")

    def crowd(self, scope):
        own = ("allies", "opponents", "children", "shots") if scope.actor else ()
        return self.pick("enemies", "towers", "bullets", *KINDS, *own, *scope.groups)

    def search(self, scope, word):
        where = self.maybe(", where=it.health > 1")
        around = self.maybe(f", around={self.place()}", 0.3 if scope.actor else 1)
        return f"{word}({self.crowd(scope)}{self.maybe(', radius=4')}{around}{where})"

    def handle(self, scope):
        word = self.pick("nearest", "weakest", "furthest_along", "any")
        return self.pick(
            "player", lambda: self.search(scope, word), *scope.handles, *["parent"] * scope.actor
        )

    def number(self, scope, depth=0):
        simple = ("1", "2", "0.5", "gold", "level", "round", "(1..3)", "pick(1: 3, 2: 1)", *scope.numbers)
        if depth > 1 or self.dice.random() < 0.5:
            return self.pick(*simple, *("health", "speed", "index") * scope.actor)
        first, second = self.number(scope, depth + 1), self.number(scope, depth + 1)
        return self.pick(
            f"({first} {self.pick(*'++--*/', 'mod')} {second})",
            f"{self.pick('min', 'max')}({first}, {second})",
            f"{self.pick('abs', 'floor', 'sin', 'twice')}({first})",
            f"[{first}, {second}][0..1]",
            lambda: f"({first} if {self.flag(scope, depth + 1)} else {second})",
            lambda: self.search(scope, "count"),
            lambda: f"{self.handle(scope)}.{self.pick('health', 'x', 'speed')}",
        )

    def flag(self, scope, depth=0):
        return self.pick(
            "chance(40%)",
            f"time > {self.pick('0.1s', '0.3s')}",
            lambda: f"{self.number(scope, depth)} {self.pick('<', '>=')} {self.number(scope, depth)}",
            lambda: f"{self.maybe('not ')}{self.handle(scope)}",
        )

    def place(self):
        return self.pick("(1..8, 3..7)", f"({self.dice.randint(1, 7)}, 5)", "(17, 9)")

    def point(self, scope):
        return self.pick(self.place, self.place, lambda: self.handle(scope))

    def motion(self, scope):
        speed = self.maybe(" speed=5..30")
        motion = self.pick(
            lambda: f"move to {self.point(scope)}{speed}",
            f"move by (-2..2, 1) over {self.time()} ease={self.pick('linear', 'smooth', 'ease_in')}",
            f"circle r=0.5 from=0..360 rotations=0.25{self.maybe(' reverse=true')}{speed}",
            "wiggle amplitude=1 period=0.4s",
            lambda: f"chase {self.maybe(self.handle(scope), 0.7)}{speed}",
            f"hover distance=2{speed}",
            lambda: f"charge toward {self.point(scope)}{speed}",
            lambda: f"stay at {self.handle(scope)} + (1, 0)",
            f"follow [{self.place()}, {self.place()}]{speed}",
            lambda: f"turn {self.pick('by 90', 'to 270', 'toward ' + self.point(scope))} over {self.time()}",
            f"accelerate to 0..12 over {self.time()}",
        )
        return motion + self.maybe(f" for {self.time()}", 0.6)

    def instant(self, scope):
        """A step that never waits."""
        steps = [
            lambda: f'log "{self.name("note")} {{time}} {{{self.number(scope)}}}"',
            lambda: f"{self.pick(*scope.assignable)} {self.pick('=', '+=', '-=')} {self.number(scope)}",
        ]
        if scope.actor:
            radius = self.maybe(" radius 3" + self.maybe(" targets=enemies"), 0.5)
            steps += [
                lambda: f"{self.pick('hurt', 'hurt', 'heal')} {self.pick('1', '30%', '1..3')}{radius}",
                self.pick("haste", "fortify", "chilled", "burning") + self.maybe(" for 0.1s") + radius,
                lambda: self.pick(
                    "speed += 1",
                    "heading = 0..360",
                    "size *= 1.2",
                    f"position = {self.place()}",
                    "turn by 45",
                ),
                lambda: f"if {self.flag(scope)}: {self.pick('die', 'die', 'vanish', 'leak')}",
            ]
        return self.pick(*steps)

    def birth(self, scope):
        """The lines, and the scope after them."""
        kind = self.pick(*scope.kinds)
        count = self.pick("", "2 ", "3 ", "1..3 ")
        pacing = self.maybe(self.pick(" every 40ms", " over 0.1s")) if count else ""
        stats = self.maybe(" lifespan=0.1s..0.5s") + self.maybe(" speed=2..20")
        if scope.actor and KINDS[kind] == "bullet":
            aim = self.pick("", " heading=0..360", lambda: f" toward {self.handle(scope)}")
            head = f"fire {count}{kind}{aim}{self.maybe(' spread=90') if count else ''}{pacing}{stats}"
        else:
            head = f"spawn {count}{kind} at {self.point(scope)}{pacing}{stats}"
        newborn = scope.for_another()
        newborn = replace(newborn, numbers=newborn.numbers + ("i", "n") * bool(count))
        if not count and self.maybe("handle"):
            name = self.name("foe")
            head, scope = f"let {name} = {head}", replace(scope, handles=(*scope.handles, name))
        elif self.maybe("group"):
            name = self.name("flock")
            head, scope = f"{head} as {name}", replace(scope, groups=(*scope.groups, name))
        return nested(head, self.block(newborn)) if self.maybe("chain", 0.5) else [head], scope

    def compound(self, scope):
        inner, pause = scope.inside(), f"wait {self.time()}"
        loop = scope.inside(jumps=(*scope.jumps, "break"))
        item = self.name("each")
        return self.pick(
            lambda: nested(f"if {self.flag(scope)}", self.block(inner)) + nested("else", self.block(inner)),
            lambda: nested(f"repeat 2{self.maybe(' speedup=0.5')}", self.block(loop)),
            lambda: nested(
                self.pick("repeat", f"while {self.flag(scope)}"), ["wait 0.1s", *self.steps(loop)]
            ),
            lambda: nested("every 0.15s", self.block(loop)),
            lambda: nested(
                f"for {item} in {self.crowd(scope)}",
                self.block(replace(loop, kinds=(), routines=(), handles=(*scope.handles, item))),
            ),
            lambda: nested(self.pick(f"for {self.time()}", "until time > 0.3s"), self.block(inner)),
            lambda: nested(
                self.pick("together", "race"),
                nested("do", self.block(inner)) + nested("do", self.block(inner)),
            ),
            lambda: [*nested("start", self.block(scope.inside(jumps=()))), pause],
            lambda: nested(
                f"tell {self.pick(self.crowd(scope), self.handle(scope))}", self.block(scope.for_another())
            ),
        )

    def steps(self, scope, count=None):
        lines = []
        for _ in range(count or self.dice.randint(1, 3)):
            step = self.pick(
                *("instant", "instant", "wait", "let"),
                *["motion"] * 2 * scope.actor,
                *["birth"] * 2 * bool(scope.kinds),
                *["compound"] * max(4 - 2 * scope.depth, 0),
                *["action"] * bool(scope.actor and scope.actions),
                *["run"] * bool(scope.routines),
                *["jump"] * bool(scope.jumps and scope.depth),
            )
            if step == "birth":
                made, scope = self.birth(scope)
                lines += made
            elif step == "let":
                name = self.name("k")
                lines.append(f"let {name} = {self.number(scope)}")
                scope = replace(scope, numbers=(*scope.numbers, name), assignable=(*scope.assignable, name))
            elif step == "compound":
                lines += self.compound(scope)
            else:
                lines.append(self.line(step, scope))
        return lines

    def line(self, step, scope):
        match step:
            case "instant":
                return self.instant(scope)
            case "motion":
                return self.motion(scope)
            case "wait":
                return self.pick(f"wait {self.time()}", f"wait until {self.flag(scope)} for 0.2s")
            case "action":
                return f"{self.pick(*scope.actions)} {self.number(scope)}{self.maybe(' roll=2..5')}"
            case "run":
                return f"run pick({self.pick(*scope.routines)}, {self.pick(*scope.routines)}) for 0.3s"
            case _:
                return f"if {self.flag(scope)}: {self.pick(*scope.jumps)}"

    def block(self, scope, count=None):
        cleanup = nested("finally", [self.instant(scope)]) if self.maybe("finally", 0.15) else []
        return self.steps(scope, count) + cleanup

    def kind(self, name, scope):
        role, parent = KINDS[name], " extends rat" if name == "boss" else ""
        lines = [f"speed = {self.pick('3', '2..15')}", f"size = {self.pick('0.3', '0.2..1')}"]
        if role in ("enemy", "tower"):
            lines.append(f"health = {self.pick('1', '4', '2..6 * level')}")
        if name != "pellet":  # which stays a plain bullet
            extra = "pierce = 2" if role == "bullet" else self.pick("grace = 0.1s", "offscreen = respawn")
            lines += [extra, f"var {name}Mood = 0..2"]
            scope = replace(scope, numbers=(f"{name}Mood",), assignable=("gold", f"{name}Mood"))
            triggers = ("spawn", "despawn") if role in ("bullet", "pickup") else _TRIGGERS
            for trigger in self.dice.sample([*triggers, *["hit"] * (role != "tower")], 2):
                options = self.maybe(f" overlap={self.pick('restart', 'stack')} cooldown=50ms")
                handles = ("other",) if trigger == "hit" else ()
                lines += nested(f"on {trigger}{options}", self.block(scope.inside(handles=handles)))
            if self.maybe("does", 0.6):
                lines += nested("does", self.block(scope))
        return nested(f"{role} {name}{parent}", lines)

    def arena(self):
        return [f"camera = {self.pick('fixed', 'follow')}", "lives = 50"]

    def script(self):
        lines = ["param level = 2", "var gold = 1", "const gap = 20ms..0.1s", "func twice(k) = 2 * k"]
        lines += nested("arena", self.arena())
        lines += nested("status chilled for 0.2s stacks=2", ["speed *= 0.5", "size += 0.2"])
        lines += nested("status burning for 0.3s", ["does every 0.1s: hurt 1"])
        actions, routines, kinds = (), (), tuple(KINDS)
        for name in ("dodge", "rage"):
            scope = Scope(actor=True, actions=actions, numbers=("power", "roll"), jumps=("return",))
            lines += nested(f"action {name}(power, dice roll=1..2)", self.block(scope))
            actions += (name,)
        for index, name in enumerate(kinds):
            lines += self.kind(name, Scope(actor=True, kinds=kinds[: min(index, 4)], actions=actions))
        for name in ("first", "second"):
            scope = Scope(kinds=kinds, actions=actions, routines=routines, jumps=("return",))
            lines += nested(f"{self.pick('wave', 'encounter')} {name}", self.block(scope))
            routines += (name,)
        lines += [f"spawn {name} at {self.place()}" for name in ("post", "bat", "boss")]
        lines += ["start run first", "start spawn pellet at (0, 3..7) every 0.1s heading=90 speed=40"]
        lines += self.steps(Scope(kinds=kinds, actions=actions, routines=routines), 4)
        return "\n".join([*lines, "wait 1s", ""])


def random_program(seed):
    """The same text for the same seed."""
    return Author(seed).script()
