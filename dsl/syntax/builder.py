"""Makes a syntax node for each rule of the grammar, as Lark reduces it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from . import nodes
from .nodes import Argument, Chain, Control, Expression, Header, Name
from .numbers import read_number
from .tokens import Token

# What a rule matched: tokens, and the nodes of the rules inside it.
Parts = list[Any]

# Checking them takes time as the square of their number.
MAX_PARAMETERS = 100


class _Body(NamedTuple):
    chain: Chain


class _Parameters(NamedTuple):
    end: int
    items: tuple[nodes.Parameter, ...]


def _name(token: Token) -> Name:
    return Name(token.start, token.end, token.text)


def _without_tokens(parts: Parts) -> tuple[Any, ...]:
    return tuple(part for part in parts if not isinstance(part, Token))


def _arguments(parts: Parts) -> tuple[Argument, ...]:
    return tuple(
        part if isinstance(part, Argument) else Argument(part.start, part.end, None, part)
        for part in _without_tokens(parts)
    )


def _split_body(parts: Parts) -> tuple[Parts, Chain | None]:
    *head, last = parts
    if isinstance(last, _Body):
        return head, last.chain
    return (head, last) if type(last) is tuple else (parts, None)


class Builder:
    def __init__(self, read_text: Callable[[Token], nodes.Text]) -> None:
        self._read_text = read_text

    def chain(self, parts: Parts) -> Chain:
        return _without_tokens(parts)

    def body(self, parts: Parts) -> _Body:
        return _Body(parts[1] if len(parts) > 1 else ())

    def import_line(self, parts: Parts) -> nodes.Import:
        return nodes.Import(parts[0].start, parts[1].end, self._read_text(parts[1]))

    def input_line(self, parts: Parts) -> nodes.Definition:
        controls = _without_tokens(parts)
        listed = nodes.ListOf(controls[0].start, controls[-1].end, controls)
        if len(controls) == 1 and isinstance(controls[0], nodes.ListOf):
            listed = controls[0]
        return nodes.Definition(parts[0].start, listed.end, "input", _name(parts[1]), listed)

    def kind(self, parts: Parts) -> Header:
        head, body = _split_body(parts)
        parent = _name(head[3]) if len(head) > 2 else None
        return Header(head[0].start, head[-1].end, head[0].text, _name(head[1]), parent=parent, body=body)

    def routine(self, parts: Parts) -> Header:
        head, body = _split_body(parts)
        return Header(head[0].start, head[-1].end, head[0].text, _name(head[1]), _arguments(head), body=body)

    status = handler = routine

    def test(self, parts: Parts) -> Header:
        head, body = _split_body(parts)
        keyword, token = head[:2]
        title = self._read_text(token)
        if len(title.parts) != 1 or not isinstance(text := title.parts[0], str) or not text.isprintable():
            hint = 'write one line with no holes, as in `test "bats come":`'
            raise nodes.Unreadable(token, "not-literal", "a test's title is plain text", hint)
        name = Name(token.start, token.end, f"test {text}")
        return Header(keyword.start, head[-1].end, "test", name, _arguments(head), body=body)

    def button(self, parts: Parts) -> Name:
        return _name(parts[0])

    def action(self, parts: Parts) -> Header:
        head, body = _split_body(parts)
        parameters = head[2].items if len(head) > 2 else ()
        return Header(head[0].start, head[-1].end, "action", _name(head[1]), (), parameters, body=body)

    def func(self, parts: Parts) -> Header:
        keyword, name, parameters, _, value = parts
        return Header(keyword.start, value.end, "func", _name(name), (), parameters.items, value=value)

    def arena(self, parts: Parts) -> Header:
        keyword, body = parts
        return Header(keyword.start, keyword.end, "arena", _name(keyword), body=body.chain)

    def parameters(self, parts: Parts) -> _Parameters:
        items = _without_tokens(parts)
        if len(items) > MAX_PARAMETERS:
            message = f"an action or a func has at most {MAX_PARAMETERS} parameters"
            raise nodes.Unreadable(items[MAX_PARAMETERS].name, "too-large", message, "pass a list")
        return _Parameters(parts[-1].end, items)

    def parameter(self, parts: Parts) -> nodes.Parameter:
        dice = parts[0].kind == "dice"
        name, *default = parts[dice:]
        return nodes.Parameter(_name(name), default[-1] if default else None, dice)

    def command(self, parts: Parts) -> nodes.Command:
        handle, verb = (_name(parts[1]), parts[3]) if parts[0].kind == "let" else (None, parts[0])
        return nodes.Command(parts[0].start, parts[-1].end, _name(verb), _arguments(parts), handle)

    def command_with_body(self, parts: Parts) -> nodes.Command:
        return parts[0]._replace(body=parts[1].chain)

    def definition(self, parts: Parts) -> nodes.Definition:
        keyword, name, _, value = parts
        return nodes.Definition(keyword.start, value.end, keyword.text, _name(name), value)

    def assignment(self, parts: Parts) -> nodes.Assignment:
        target, operator, value = parts
        return nodes.Assignment(target.start, value.end, target, operator.text, value)

    def control(self, parts: Parts) -> Control:
        head, body = _split_body(parts)
        return Control(head[0].start, head[-1].end, head[0].text, _arguments(head), body=body)

    jump = control

    def expectation(self, parts: Parts) -> Control:
        control = self.control(parts)
        is_always = isinstance(parts[1], Token)
        return control._replace(form="expect always") if is_always else control

    def otherwise(self, parts: Parts) -> Control:
        control = self.control(parts)
        return control._replace(form="else if") if control.arguments else control

    def for_each(self, parts: Parts) -> Control:
        return self.control(parts)._replace(form="for in", name=_name(parts[1]))

    def phase(self, parts: Parts) -> Control:
        keyword, value, *rest = parts
        return self.control([keyword, self.named([keyword, value]), *rest])._replace(form="phase")

    def named(self, parts: Parts) -> Argument:
        return Argument(parts[0].start, parts[-1].end, _name(parts[0]), parts[-1])

    def argument(self, parts: Parts) -> Argument:
        if isinstance(parts[0], Token):
            return self.named(parts)
        return Argument(parts[0].start, parts[-1].end, None, parts[0], parts[2] if len(parts) > 1 else None)

    def expression(self, parts: Parts) -> Expression:
        return parts[0]

    def conditional(self, parts: Parts) -> nodes.Conditional:
        then, _, condition, _, otherwise = parts
        return nodes.Conditional(then.start, otherwise.end, condition, then, otherwise)

    def binary(self, parts: Parts) -> nodes.Binary:
        left, operator, right = parts
        return nodes.Binary(left.start, right.end, operator.text, left, right)

    def unary(self, parts: Parts) -> Expression:
        operator, operand = parts
        if operator.text == "-" and isinstance(operand, nodes.Number):
            return nodes.Number(operator.start, operand.end, 0.0 - operand.value, operand.unit)
        return nodes.Unary(operator.start, operand.end, operator.text, operand)

    def attribute(self, parts: Parts) -> nodes.Attribute:
        return nodes.Attribute(parts[0].start, parts[2].end, parts[0], _name(parts[2]))

    def subscript(self, parts: Parts) -> nodes.Subscript:
        return nodes.Subscript(parts[0].start, parts[3].end, parts[0], parts[2])

    def call(self, parts: Parts) -> nodes.Call:
        return nodes.Call(parts[0].start, parts[-1].end, _name(parts[0]), _without_tokens(parts))

    def name(self, parts: Parts) -> Name:
        return _name(parts[0])

    def number(self, parts: Parts) -> nodes.Number:
        (token,) = parts
        return nodes.Number(token.start, token.end, *read_number(token.text, token))

    def text(self, parts: Parts) -> nodes.Text:
        return self._read_text(parts[0])

    def flag(self, parts: Parts) -> nodes.Flag:
        return nodes.Flag(parts[0].start, parts[0].end, parts[0].text == "true")

    def bracketed(self, parts: Parts) -> Expression:
        return parts[1]._replace(start=parts[0].start, end=parts[2].end)

    def point(self, parts: Parts) -> nodes.Point:
        return nodes.Point(parts[0].start, parts[4].end, parts[1], parts[3])

    def list_of(self, parts: Parts) -> nodes.ListOf:
        return nodes.ListOf(parts[0].start, parts[-1].end, _without_tokens(parts))
