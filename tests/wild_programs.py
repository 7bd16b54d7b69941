"""Random scripts with the rest of the language too: boards, signals, input, the library, and absurd numbers."""

from dataclasses import replace

from programs import KINDS, Author, Scope, nested

_ABSURD = ("0", "(0 - 1)", "inf", "(0 - inf)", "1000000000", "(0 - 999999999)", "0.000000001", "pow(10, 300)")
_ENEMY = "pick(bat: 2, rat: 1)"


class WildAuthor(Author):
    def __init__(self, seed):
        super().__init__(seed)
        self.absurdity = self.pick(0, 0.02, 0.1)
        self.has_board = self.dice.random() < 0.6

    def is_absurd(self):
        return self.dice.random() < self.absurdity

    def amount(self, usual):
        return f"(gold * 0 + {self.pick(*_ABSURD)})" if self.is_absurd() else usual

    def time(self):
        return f"({self.amount('1')} * 1s)" if self.is_absurd() else super().time()

    def crowd(self, scope):
        return self.pick("players", "props", "pickups", "door") if self.maybe("?") else super().crowd(scope)

    def handle(self, scope):
        return self.pick("marked", "nobody") if self.maybe("?", 0.15) else super().handle(scope)

    def place(self):
        if self.is_absurd():
            return f"({self.pick(*_ABSURD[4:7])}, {self.pick('5', *_ABSURD[4:7])})"
        if self.maybe("?", 0.8):
            return super().place()
        on_board = ('tiles("S")[0]', f"next_tile({super().place()})", "any_gate()") * self.has_board
        return self.pick(
            "edge", "view_centre", "steering", "(view_size / 2)", "spot", "(direction(0..360) * 4)", *on_board
        )

    def number(self, scope, depth=0):
        if self.is_absurd():
            return self.amount("1")
        if depth > 1 or self.maybe("?", 0.75):
            return super().number(scope, depth)
        first, second = self.number(scope, depth + 1), self.number(scope, depth + 1)
        return self.pick(
            f"{self.pick('sqrt', 'ceil', 'round', 'cos', 'countdown_from')}({first})",
            f"pow({first}, {second})",
            f"clamp({first}, 0, {second})",
            f"shuffled([{first}, {second}, 3])[{self.amount('1')}]",
            self.pick("len(hoard)", "hoard[0]", "lives", "choice", "whole(1..3)", "luck_of(surge)"),
            lambda: f"distance({self.point(scope)}, {self.point(scope)})",
            lambda: f"cos(bearing({self.point(scope)}, {self.point(scope)}))",
            lambda: f"stacks(chilled, of={self.handle(scope)})",
            lambda: self.search(scope, "total_health"),
            *[lambda: f"steps_left({self.point(scope)}{self.maybe(', to=' + self.place(), 0.5)})"]
            * self.has_board,
        )

    def flag(self, scope, depth=0):
        if self.maybe("?", 0.7):
            return super().flag(scope, depth)
        here, there = self.place(), self.place()
        on_board = (
            f"is_wall({here})",
            f"can_see({here}, {there})",
            f"can_block({here})",
            f'tile({here}) == "."',
        )
        return self.pick(
            self.pick("autopilot", "victory", "defeat"),
            "held(dash)",
            f"near({here}, {there}, by=3)",
            lambda: f"is_a({self.handle(scope)}, rat)",
            lambda: f"(chance(50%) {self.pick('and', 'or')} {super(WildAuthor, self).flag(scope, depth)})",
            *on_board * self.has_board,
        )

    def motion(self, scope):
        if self.maybe("?", 0.6):
            return super().motion(scope)
        size, speed, cut = self.amount("2"), self.amount("9"), self.maybe(f" for {self.time()}", 0.7)
        motion = self.pick(
            f"circle r={size} rotations={self.amount('1')} speed={speed}",
            f"wiggle amplitude={size} period={self.time()} along={speed}",
            f"move by ({size}, 1) speed={speed}",
            f"hover distance={size} speed={speed}",
            f"charge toward {self.place()} speed={speed}",
            f"accelerate to {speed} over {self.time()}",
            f"turn by {speed} over {self.time()}",
            f"curve [{self.place()}, {self.place()}]",
            self.pick("home", "stalk", "face_pointer", "be_held", "dart_off", "laser"),
            *["march", "hunt", f"walk to {self.place()}"] * self.has_board,
        )
        return motion + cut

    def instant(self, scope):
        if self.maybe("?", 0.5):
            return super().instant(scope)
        size = self.amount("2")
        steps = [
            lambda: f"signal alarm{self.maybe(' to ' + self.crowd(scope), 0.5)} value={self.number(scope)}",
            lambda: f"hoard = [{self.number(scope)}, len(hoard)]",
            lambda: f"marked = {self.handle(scope)}",
            lambda: f"spot = {self.place()}",
            lambda: f'story = "{{story}} {{{self.handle(scope)}}} {{hoard}}"',
            lambda: f'result "Gold" value={self.number(scope)}',
            lambda: f"if chance(2%): {self.pick('win', 'lose', 'lives -= ' + size)}",
            self.pick("banner story", f"popup story at {self.place()}", f"burst {size} at {self.place()}"),
            self.pick(f"pulse at {self.place()} radius {size}", f"play tone({size}, over={self.time()})"),
            "focus player",
        ]
        if scope.actor:
            stats = ("health", "max_health", "speed", "size", "heading", "damage", "damage_taken", "pierce")
            steps += [
                lambda: f"{self.pick(*stats, 'glow', 'luck')} = {self.number(scope)}",
                self.pick(
                    "solid = true", "solid = false", f"grace = {self.time()}", f"trail = {self.time()}"
                ),
                f"walls = {self.pick('pass', 'slide', 'stop')}",
                f"offscreen = {self.pick('stay', 'despawn', 'respawn')}",
                f"color = rgb({size}, 0, 255)",
                f"{self.pick('hurt', 'heal')} {self.amount('1')} radius {size}",
                f"{self.pick('ghostly', 'chilled')} radius {size} stacks={self.amount('3')} for {self.time()}",
                f"cure {self.pick('ghostly', 'chilled')}{self.maybe(f' radius {size}', 0.5)}",
                self.pick("afterimage", *["drop coin chance=20%"] * ("coin" in scope.kinds)),
            ]
        return self.pick(*steps)

    def birth(self, scope):
        if self.maybe("?", 0.6):
            return super().birth(scope)
        size = self.amount("3")
        layout = self.pick(
            f"ring({size}, around={self.place()})",
            f"mob(distance={size})",
            f"line({self.place()}, {self.place()})",
            f"grid(columns={size}, around={self.place()})",
        )
        stat = self.pick("solid=true", f"size={size}", f"speed={size}", f"lifespan={self.time()}")
        lines = [f"spawn {self.pick('2', '5', '40')} {self.pick(*scope.kinds)} at {layout} {stat}"]
        if not scope.actor:
            lines += [
                f"horde {_ENEMY} batch=1..3 every {self.time()} minimum=4 total=30 for 0.5s",
                "events [surge] every 0.2s for 0.5s" if scope.routines else "spawn door at (4.5, 4.5)",
                f"spawn {self.pick('door', 'hero')} at {self.place()} lifespan={self.time()}",
            ]
        return [self.pick(*lines)], scope

    def compound(self, scope):
        if self.maybe("?", 0.7):
            return super().compound(scope)
        inner, item = scope.inside(), self.name("each")
        counted = scope.inside(numbers=(*scope.numbers, item), jumps=(*scope.jumps, "break"))
        return self.pick(
            lambda: nested(f"for {item} in hoard", self.block(counted)),
            lambda: nested(f"for {item} in 1..{self.amount('3')}", self.block(counted)),
            lambda: nested(f"for {self.time()} until {self.flag(scope)}", self.block(inner)),
            lambda: nested(f"repeat 3 speedup={self.amount('1')}", self.block(inner)),
            lambda: nested("race", ["wait for alarm", *nested("do", self.block(inner))]),
            lambda: nested(
                f"for {self.time()}",
                [
                    self.pick(
                        f'show "Gold" value={self.number(scope)} of={self.amount("9")}',
                        f"shake {self.amount('1')}",
                        f"loop tone({self.amount('440')})",
                        f"beam to {self.place()} from {self.place()} width={self.amount('1')}",
                    )
                ],
            ),
            lambda: ['if chance(20%): choose "Which" from ["this", story]'],
        )

    def kind(self, name, scope):
        lines = super().kind(name, scope)
        if name != "pellet":
            extras = [self.pick("solid = true", "walls = stop", "fade = 0.1s", "damage = 0.5")]
            extras += nested("on alarm cooldown=0.1s", self.block(scope.inside()))
            lines += [f"    {line}" for line in extras]
        return lines

    def arena(self):
        lines = [f"max_enemies = {self.pick('0', '20')}", f"time_limit = {self.pick('inf', '3s')}"]
        if self.has_board:
            width = self.dice.randint(2, 18)
            rows = ["".join(self.dice.choices(".#", (5, 1), k=width)) for _ in range(self.dice.randint(1, 9))]
            lines.append(
                "board = [{}]".format(", ".join(f'"{row}"' for row in ["SD".ljust(width, "."), *rows]))
            )
        return super().arena() + lines

    def script(self):
        libraries = ("combat", "paths", "patterns", "rooms", "survival", *["defence"] * self.has_board)
        lines = [f'import "{name}"' for name in libraries]
        lines += ["var hoard = [1]", "var marked = nobody", "var spot = (3, 3)", 'var story = "once"']
        lines += ['input dash = "shift"', "func countdown_from(k) = countdown_from(k - 1) if k > 0 else 0"]
        lines += ["prop door:\n    blocks = true", "action dart_off: move by direction(heading) over 0.1s"]
        lines += nested(
            "status ghostly for 0.2s", ["solid = true", "walls = pass", "size *= 2", "speed = 20"]
        )
        scope = Scope(actor=True, kinds=tuple(KINDS)[:3], depth=1)
        hero = ["health = 40", "position = (2, 4)"]
        for trigger in ("press dash", "release fire", "pause", "damage cooldown=0.1s", "death"):
            hero += nested(f"on {trigger}", self.block(scope))
        lines += nested(f"player hero extends {self.pick('ship', 'survivor')}", hero)
        lines += nested("event surge chance=80% luck=1", self.block(replace(scope, actor=False)))
        return "\n".join([*lines, "start every 0.4s: signal alarm value=1", super().script(), "wait 2s", ""])


def wild_program(seed):
    """The same text for the same seed."""
    return WildAuthor(seed).script()
