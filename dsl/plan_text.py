"""A Plan as text, with one spelling for each meaning. It reads as Foescript."""

from collections.abc import Iterator
from decimal import Context, Decimal, localcontext
from math import isinf

from . import plan
from .plan import LIBRARY_PREFIX, Arguments, Block, Expression, Plan, Step
from .plan_view import FORMAT, PLAIN, VERSION, form_of, shown
from .syntax.escapes import ESCAPES
from .syntax.roles import PREPOSITIONS
from .words import FUNCTIONS, STATS, TICKS_PER_SECOND, TRIGGERS, VERBS, Word

_INDENT = "    "
_ONE_LINERS = (plan.Variable, plan.Func, plan.Input)

_CONDITIONAL, _NOT, _COMPARISON, _RANGE, _SIGNED, _TIGHTEST = 0, 3, 4, 5, 8, 9
_BINDING = {"or": 1, "and": 2, "+": 6, "-": 6, "*": 7, "/": 7, "mod": 7}
_ESCAPES = str.maketrans({character: f"\\{escape}" for escape, character in ESCAPES.items()})
# Enough for any float, whatever the caller has set.
_EXACT = Context(prec=20)


def plan_text(script: Plan, entry: str | None = None) -> str:
    """In the format of docs/plans.md. Raises ValueError if `entry` names no routine."""
    script = shown(script, entry)
    own = script.declarations.values()
    one_liners = [line for found in own if isinstance(found, _ONE_LINERS) for line in _declaration(found)]
    arena = ["arena:", *_indented(_settings(script.arena))]
    paragraphs = [
        [f"# {FORMAT} {VERSION}"],
        arena if script.arena else [],
        one_liners,
        *(list(_declaration(found)) for found in own if not isinstance(found, _ONE_LINERS)),
        list(_block(script.main)),
    ]
    return "\n".join("".join(f"{line}\n" for line in lines) for lines in paragraphs if lines)


def _settings(arena: Arguments) -> Iterator[str]:
    for name, value in arena:
        if name == "board" and isinstance(value, plan.ListOf):
            yield from ("board = [", *(f"{_INDENT}{expression_text(row)}," for row in value.items), "]")
        else:
            yield f"{name} = {expression_text(value)}"


def _declaration(declaration: plan.Declaration) -> Iterator[str]:
    head = f"{form_of(declaration)} {declaration.name}"
    match declaration:
        case plan.Variable():
            yield f"{head} = {expression_text(declaration.value)}"
        case plan.Input():
            yield f"{head} = {', '.join(map(_quoted, declaration.controls))}"
        case plan.Func():
            yield f"{head}({_parameters(declaration.parameters)}) = {expression_text(declaration.value)}"
        case plan.Action():
            yield from _opened(f"{head}({_parameters(declaration.parameters)})", declaration.body)
        case plan.Routine():
            yield from _opened(_words(head, *_named(declaration.arguments)), declaration.body)
        case plan.Status():
            yield _words(head, *_named(declaration.arguments)) + ":"
            yield from (_INDENT + step_text(effect).removeprefix("self.") for effect in declaration.effects)
            yield from _indented(_opened("does", declaration.does) if declaration.does else iter(()))
        case plan.Kind():
            yield f"{head} extends {_name(declaration.parent)}:" if declaration.parent else f"{head}:"
            yield from _indented(_members(declaration))


def _members(kind: plan.Kind) -> Iterator[str]:
    yield from (f"{name} = {expression_text(value)}" for name, value in kind.stats)
    yield from (f"var {name} = {expression_text(value)}" for name, value in kind.vars)
    for handler in kind.handlers:
        plain, _ = _split(TRIGGERS[handler.trigger], handler.arguments)
        named = tuple((name, value) for name, value in handler.arguments if name not in ("signal", "button"))
        trigger = "" if handler.trigger == "signal" else handler.trigger
        yield from _opened(_words("on", trigger, *map(expression_text, plain), *_named(named)), handler.body)
    if kind.does:
        yield from _opened("does", kind.does)


def _parameters(parameters: tuple[plan.Parameter, ...]) -> str:
    return ", ".join(
        ("dice " if parameter.dice else "")
        + parameter.name
        + (f"={expression_text(parameter.default)}" if parameter.default else "")
        for parameter in parameters
    )


def _indented(lines: Iterator[str]) -> Iterator[str]:
    return (_INDENT + line for line in lines)


def _opened(head: str, body: Block) -> Iterator[str]:
    yield f"{head}:"
    yield from _indented(_block(body))


def _block(steps: Block) -> Iterator[str]:
    for head, _, body in rows(steps):
        yield from _opened(head, body) if body else (head,)


def rows(steps: Block) -> Iterator[tuple[str, Step | None, Block]]:
    """Each line of a block: its text, its step (None for `else`), and the block under it."""
    for step in steps:
        if isinstance(step, plan.If):
            yield from _if(step)
        else:
            inner = step.step if isinstance(step, plan.Cut) else step
            body = getattr(inner, "body", ()) or getattr(inner, "chain", ()) or getattr(inner, "branches", ())
            yield step_text(step), step, body


def _if(step: plan.If) -> Iterator[tuple[str, Step | None, Block]]:
    yield step_text(step), step, step.then
    while len(step.otherwise) == 1 and isinstance(step.otherwise[0], plan.If):
        step = step.otherwise[0]
        yield f"else {step_text(step)}", step, step.then
    if step.otherwise:
        yield "else", None, step.otherwise


def step_text(step: Step) -> str:
    """The step's first line, without its colon and its block."""
    match step:
        case plan.Command():
            word = VERBS.get(step.verb)  # or else it is the host's
            return _words(step.verb, *(_arguments(word, step.arguments) if word else _named(step.arguments)))
        case plan.Spawn():
            return _words(
                f"let {step.handle} =" if step.handle else "",
                step.verb,
                *_arguments(VERBS[step.verb], step.arguments),
                f"as {step.group}" if step.group else "",
                *_named((*step.stats, *step.vars)),
            )
        case plan.ActionCall() | plan.ApplyStatus():
            return _words(_name(step.key), *_named(step.arguments))
        case plan.Cut():
            return _words(step_text(step.step), _labelled("for", step.duration))
        case plan.WaitUntil():
            return _labelled("wait until", step.condition)
        case plan.WaitFor():
            return f"wait for {step.signal}"
        case plan.Expect():
            head = "expect always" if step.always else "expect"
            return _words(_labelled(head, step.condition), _labelled("within", step.within))
        case plan.Let():
            return f"let {step.name} = {expression_text(step.value)}"
        case plan.Assign():
            return f"{expression_text(step.target)} {step.operator} {expression_text(step.value)}"
        case plan.If():
            return _labelled("if", step.condition)
        case plan.While():
            return _labelled("while", step.condition)
        case plan.ForEach():
            return _labelled(f"for {step.name} in", step.items)
        case plan.Repeat():
            return _words(
                "repeat",
                _labelled("", step.count),
                *_named((("speedup", step.speedup),) if step.speedup else ()),
            )
        case plan.Every():
            return _labelled("every", step.period)
        case plan.Phase():
            return _words(_labelled("for", step.duration), _labelled("until", step.until))
        case plan.Parallel():
            return step.mode
        case plan.Tell():
            return _labelled("tell", step.recipients)
        case _:
            return type(step).__name__.lower()


def _words(*words: str) -> str:
    return " ".join(filter(None, words))


def _labelled(label: str, value: Expression | None) -> str:
    return _words(label, expression_text(value)) if value else ""


def _name(key: str) -> str:
    return key.removeprefix(LIBRARY_PREFIX)


def _named(arguments: Arguments) -> list[str]:
    return [
        _labelled(name, value) if name in (PLAIN, *PREPOSITIONS) else f"{name}={expression_text(value)}"
        for name, value in arguments
    ]


def _split(word: Word, arguments: Arguments) -> tuple[list[Expression], Arguments]:
    """The plain values and the named ones, in the order of the word's parameters."""
    given = dict(arguments)
    params = [param for param in word.params if param.name in given]
    plain = [given[param.name] for param in params if param.plain]
    return plain, tuple((param.name, given[param.name]) for param in params if not param.plain)


def _arguments(word: Word, arguments: Arguments) -> list[str]:
    plain, named = _split(word, arguments)
    return [
        *(_operand(value, _TIGHTEST if position else _CONDITIONAL) for position, value in enumerate(plain)),
        *_named(named),
    ]


def expression_text(value: Expression) -> str:
    return _spelt(value)[0]


def _operand(value: Expression, binding: int) -> str:
    text, own = _spelt(value)
    return text if own >= binding else f"({text})"


def _spelt(value: Expression) -> tuple[str, int]:
    """The text, and how tightly it binds."""
    match value:
        case plan.Number():
            with localcontext(_EXACT):
                return _number(value), _SIGNED if value.value < 0 else _TIGHTEST
        case plan.HealthShare():
            return _spelt(value.share)
        case plan.Unary(operator="not"):
            return f"not {_operand(value.operand, _NOT)}", _NOT
        case plan.Unary():
            return f"-{_operand(value.operand, _TIGHTEST)}", _SIGNED
        case plan.Range():
            return f"{_operand(value.low, _SIGNED)}..{_operand(value.high, _SIGNED)}", _RANGE
        case plan.Binary():
            binding = _BINDING.get(value.operator, _COMPARISON)
            left = _operand(value.left, binding + (binding == _COMPARISON))
            return f"{left} {value.operator} {_operand(value.right, binding + 1)}", binding
        case plan.Conditional():
            then, condition = (_operand(part, _CONDITIONAL + 1) for part in (value.then, value.condition))
            return f"{then} if {condition} else {expression_text(value.otherwise)}", _CONDITIONAL
        case _:
            return _atom(value), _TIGHTEST


def _atom(value: Expression) -> str:
    match value:
        case plan.Local() | plan.Group() | plan.Builtin() | plan.Choice() | plan.Signal():
            return value.name
        case plan.Asset():
            return _asset(value)
        case plan.Global():
            return _name(value.key)
        case plan.Flag():
            return "true" if value.value else "false"
        case plan.Text():
            parts = (
                part.translate(_ESCAPES) if isinstance(part, str) else f"{{{expression_text(part)}}}"
                for part in value.parts
            )
            return f'"{"".join(parts)}"'
        case plan.Point():
            return f"({expression_text(value.x)}, {expression_text(value.y)})"
        case plan.ListOf():
            return f"[{', '.join(map(expression_text, value.items))}]"
        case plan.Pick():
            weights = [f": {expression_text(weight)}" for weight in value.weights] or [""] * len(
                value.options
            )
            options = map(expression_text, value.options)
            return f"pick({', '.join(map(''.join, zip(options, weights, strict=True)))})"
        case plan.KindVar(subject=None) if value.name in STATS:
            return value.name  # `self.` would reach the stat
        case plan.Member() | plan.KindVar():
            return f"{_operand(value.subject, _TIGHTEST) if value.subject else 'self'}.{value.name}"
        case plan.Index():
            return f"{_operand(value.items, _TIGHTEST)}[{expression_text(value.index)}]"
        case plan.BuiltinCall() if value.name not in FUNCTIONS:  # the host's
            return _call(value.name, [], value.arguments)
        case plan.BuiltinCall():
            word = FUNCTIONS[value.name]
            plain, named = _split(word, value.arguments)
            if word.params[0].variadic and isinstance(plain[0], plan.ListOf):
                plain = list(plain[0].items)
            return _call(value.name, plain, named)
        case plan.FuncCall():
            plain = [given for name, given in value.arguments if name == PLAIN]
            return _call(_name(value.key), plain, value.arguments[len(plain) :])
        case _:
            raise TypeError(f"a Plan holds no {type(value).__name__}")


def _quoted(text: str) -> str:
    return expression_text(plan.Text((text,)))


def _asset(asset: plan.Asset) -> str:
    given = {"frames": plan.Number(asset.frames), "rate": plan.Number(asset.rate)}
    params = [param for param in FUNCTIONS[asset.form].params if not param.plain]
    named = tuple((param.name, given[param.name]) for param in params if given[param.name] != param.default)
    return _call(asset.form, [plan.Text((asset.path,))], named)


def _call(name: str, plain: list[Expression], named: Arguments) -> str:
    arguments = [*map(expression_text, plain), *(f"{key}={expression_text(value)}" for key, value in named)]
    return f"{name}({', '.join(arguments)})"


def _number(number: plan.Number) -> str:
    if isinf(number.value):
        return "inf" if number.value > 0 else "-inf"
    digits, unit = Decimal(repr(number.value)), number.unit
    if unit == "%":
        digits *= 100
    ticks = round(number.value * TICKS_PER_SECOND)
    if unit == "s" and digits * 1000 != int(digits * 1000) and ticks / TICKS_PER_SECOND == number.value:
        return f"{ticks}f"
    return f"{digits.normalize():f}{unit}"
