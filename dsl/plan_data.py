"""What a Plan's text says, as lists and dicts that JSON can hold."""

from math import isfinite
from typing import Any

from . import plan
from .plan import LIBRARY_PREFIX, Arguments, Block, Expression, Plan, Step
from .plan_text import expression_text, rows
from .plan_view import FORMAT, PLAIN, VERSION, form_of, shown

Data = dict[str, Any]

# Larger whole numbers are not exact in every JSON reader.
_LARGEST_WHOLE = 2**53


def plan_data(script: Plan, entry: str | None = None) -> Data:
    """In the format of docs/plans.md. Raises ValueError if `entry` names no routine."""
    script = shown(script, entry)
    return {
        "format": FORMAT,
        "version": VERSION,
        "arena": _values(script.arena),
        "declarations": [
            {"form": form_of(each), "name": each.name, **_parts(each)}
            for each in script.declarations.values()
        ],
        "main": _steps(script.main),
    }


def _parts(declaration: plan.Declaration) -> Data:
    match declaration:
        case plan.Variable():
            return {"value": _value(declaration.value)}
        case plan.Input():
            return {"controls": list(declaration.controls)}
        case plan.Func():
            return {"parameters": _parameters(declaration.parameters), "value": _value(declaration.value)}
        case plan.Action():
            return {"parameters": _parameters(declaration.parameters), "steps": _steps(declaration.body)}
        case plan.Routine():
            return {"arguments": _values(declaration.arguments), "steps": _steps(declaration.body)}
        case plan.Status():
            return {
                "arguments": _values(declaration.arguments),
                "effects": _steps(declaration.effects),
                "does": _steps(declaration.does),
            }
        case plan.Kind():
            return {
                "extends": declaration.parent and declaration.parent.removeprefix(LIBRARY_PREFIX),
                "stats": _values(declaration.stats),
                "vars": _values(declaration.vars),
                "triggers": [
                    {"on": each.trigger, "arguments": _values(each.arguments), "steps": _steps(each.body)}
                    for each in declaration.handlers
                ],
                "does": _steps(declaration.does),
            }
        case _:
            raise TypeError(f"a Plan holds no {type(declaration).__name__}")


def _parameters(parameters: tuple[plan.Parameter, ...]) -> list[Data]:
    return [
        {"name": each.name, "default": each.default and _value(each.default), "dice": each.dice}
        for each in parameters
    ]


def _steps(steps: Block) -> list[Data]:
    return [
        {"text": text, **_command(step), **({"steps": _steps(body)} if body else {})}
        for text, step, body in rows(steps)
    ]


def _command(step: Step | None) -> Data:
    match step:
        case plan.Cut() if command := _command(step.step):
            return command | {"arguments": command["arguments"] | {"for": _value(step.duration)}}
        case plan.Command():
            return {"command": step.verb, "arguments": _values(step.arguments)}
        case plan.Spawn():
            return {"command": step.verb, "arguments": _values((*step.arguments, *step.stats, *step.vars))}
        case plan.ActionCall() | plan.ApplyStatus():
            return {"command": step.key.removeprefix(LIBRARY_PREFIX), "arguments": _values(step.arguments)}
        case _:
            return {}


def _values(arguments: Arguments) -> Data:
    return {"1" if name == PLAIN else name: _value(value) for name, value in arguments}


def _value(value: Expression) -> float | bool | str:
    if isinstance(value, plan.Number) and not value.unit and isfinite(value.value):
        is_whole = value.value % 1 == 0 and abs(value.value) < _LARGEST_WHOLE
        return int(value.value) if is_whole else value.value
    return value.value if isinstance(value, plan.Flag) else expression_text(value)
