"""Checks the types of a whole script.

Parameters have no annotations. Each action and func is checked once with its parameters unknown, and again
for each list of argument types that it is called with. A mistake that only some arguments bring about is
reported at the argument.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, Self

from .. import plan
from ..diagnostics import Diagnostic
from ..plan import Arguments, Expression, Plan
from ..resolve.script import TOP_LEVEL
from ..words import ARENA, EVENT, STATUS, TEST, TRIGGER_LOCALS, TRIGGERS
from .types import NUMBER, UNKNOWN, Type, join, plain
from .typing_steps import StepTyping

Signature = tuple[Type, ...]
# A var's type widens a step or two at most, but may pass that on to another var.
_MOST_PASSES = 5
# Beyond this many lists of argument types for one callee, further ones go unchecked, so that checking ends.
_MOST_SIGNATURES = 200
_DECLARED_TYPES = {plan.Kind: "kind", plan.Routine: "routine", plan.Status: "status", plan.Input: "button"}
_DOUBTFUL = ("scaled", "mixed")
_TYPE_OF_UNIT = {"s": "time", "deg": "angle"}
# Stands for the declaration in the identity of what a signal carries. No key has a space.
_SIGNAL = "a signal"


class _Outcome(NamedTuple):
    result: Type = UNKNOWN
    problems: tuple[Diagnostic, ...] = ()


def check_types(script: Plan, overrides: Mapping[str, Expression]) -> tuple[Plan, list[Diagnostic]]:
    """The Plan with the params' outside values, and with shares of health and units made explicit."""
    widened: dict[tuple[str, str], Type] = {(_SIGNAL, name): NUMBER for name in script.host_signals}
    typing = _ScriptTyping(script, overrides, widened).run()
    for _ in range(_MOST_PASSES):
        if typing.is_stale:
            typing = _ScriptTyping(script, overrides, widened).run()
    return typing.finished_plan(), typing.problems


class _ScriptTyping(StepTyping):
    def __init__(
        self, script: Plan, overrides: Mapping[str, Expression], widened: dict[tuple[str, str], Type]
    ) -> None:
        super().__init__(script.host_words)
        self.script = script
        self.overrides = overrides
        # By declaration and, for a kind's var, its name.
        self.variables: dict[tuple[str, str], Type] = {}
        self.default_types: dict[int, Type] = {}  # by the value's identity
        self.widened = widened
        self.is_stale = False
        # Tests are checked last and widen no type, so that they cannot change how the game reads.
        self.in_tests = False
        self.settled = self.problems
        self.outcomes: dict[tuple[str, Signature], _Outcome] = {}
        self.unfinished: dict[tuple[str, Signature], bool] = {}  # and whether it has called itself
        self.signatures: Counter[str] = Counter()
        self.var_owners: dict[str, list[plan.Kind]] = {}
        self.shared_var_types: dict[str, list[Type]] = {}
        self.parameter_units: dict[tuple[str, str], str] = {}
        for kind in script.declarations.values():
            if isinstance(kind, plan.Kind):
                for name, _ in kind.vars:
                    self.var_owners.setdefault(name, []).append(kind)

    @contextmanager
    def _inside(self, key: str, problems: list[Diagnostic], is_general: bool = True) -> Iterator[None]:
        readings = self.readings
        saved = self.problems, self.locals, self.kind, readings.key, readings.holds_for_all_calls
        self.problems, self.locals, self.kind = problems, {}, key
        readings.key, readings.holds_for_all_calls = key, is_general
        yield
        self.problems, self.locals, self.kind, readings.key, readings.holds_for_all_calls = saved

    def run(self) -> Self:
        self.check_arguments(ARENA, self.script.arena)
        self.block(self.script.main)
        for key in sorted(self.script.declarations, key=self.script.for_tests.__contains__):
            self.in_tests = key in self.script.for_tests
            self.locals, self.kind, self.readings.key = {}, key, key
            self._declaration(self.script.declarations[key])
        return self

    def finished_plan(self) -> Plan:
        script, readings = self.script, self.readings
        declarations = dict(script.declarations)
        for key in self.overrides.keys() & declarations.keys():
            declarations[key] = replace(declarations[key], value=self.overrides[key])
        for key in readings.affected - {TOP_LEVEL}:
            declarations[key] = readings.apply(declarations[key])
        if TOP_LEVEL in readings.affected:
            script = replace(script, main=readings.apply(script.main), arena=readings.apply(script.arena))
        return replace(script, declarations=declarations)

    def _declaration(self, declaration: plan.Declaration) -> None:
        match declaration:
            case plan.Variable():
                self.global_type(declaration.key)
            case plan.Action() | plan.Func():
                self.problems.extend(self._general(declaration).problems)
                for parameter in declaration.parameters:
                    if parameter.default:
                        self._apply(declaration, {parameter.name: parameter.default}, parameter)
            case plan.Routine():
                self.check_arguments(TEST if declaration.form == "test" else EVENT, declaration.arguments)
                self.block(declaration.body)
            case plan.Status():
                self.check_arguments(STATUS, declaration.arguments)
                for effect in declaration.effects:
                    self.assignment(effect)
                self.block(declaration.does)
            case plan.Kind():
                self.birth_stats(declaration.stats)
                for name, value in declaration.vars:
                    self.kind_var_type(plan.KindVar(None, name))
                    if self._owners(name) != [declaration]:
                        self.store(plan.KindVar(None, name), value, self.type_of(value))
                for handler in declaration.handlers:
                    self.check_arguments(TRIGGERS[handler.trigger], handler.arguments)
                    self.block(handler.body, self._given_to(handler))
                self.block(declaration.does)

    def _given_to(self, handler: plan.Handler) -> dict[str, Type]:
        if isinstance(signal := dict(handler.arguments).get("signal"), plan.Signal):
            return {"value": self.carried_by(signal.name)}
        return {name: plain(found) for name, found in TRIGGER_LOCALS.get(handler.trigger, {}).items()}

    def carried_by(self, signal: str) -> Type:
        return self.widened.get((_SIGNAL, signal), UNKNOWN)

    def send(self, signal: str, value: Expression) -> None:
        found, held = self.type_of(value).once_rolled(), self.carried_by(signal)
        if not found.name:
            return
        joined = join(held, found) if held.name else found
        if joined is None:
            message = f"this is {found}, and elsewhere `{signal}` carries {held}"
            self.report(value, "wrong-type", message, f"give it {held}, or send another signal")
        elif joined != held and not self.in_tests:
            self.widened[_SIGNAL, signal] = joined
            self.is_stale = True

    def global_type(self, key: str) -> Type:
        declaration = self.script.declarations[key]
        if not isinstance(declaration, plan.Variable):
            return plain(_DECLARED_TYPES[type(declaration)])
        if found := self.variables.get((key, "")):
            return found
        found = self._variable((key, ""), declaration.value, rolls=declaration.form == "var")
        if key in self.overrides:
            with self._inside(key, self.settled):
                self.expect(self.overrides[key], found.name or "any")
                given = self.type_of(self.overrides[key])
                if found.name in ("time", "angle"):
                    self.readings.note_unit((self.overrides[key],), found.name)
                elif found.item and given.item:
                    self.common((declaration.value, self.overrides[key]), (found, given))
        return found

    def _variable(self, identity: tuple[str, str], value: Expression, rolls: bool) -> Type:
        if identity not in self.variables:
            self.variables[identity] = UNKNOWN  # in case of a cycle, which is reported elsewhere
            with self._inside(identity[0], self.settled):
                found = self.type_of(value)
            self.variables[identity] = self.widened.get(identity) or (found.once_rolled() if rolls else found)
        return self.variables[identity]

    def _owners(self, name: str, is_own: bool = True) -> list[plan.Kind]:
        """The kinds whose var of this name may be meant."""
        owners = self.var_owners.get(name, [])
        if (
            is_own
            and len(owners) > 1
            and self.kind
            and isinstance(self.script.declarations.get(self.kind), plan.Kind)
        ):
            return [kind for kind in self.script.ancestry(self.kind) if name in dict(kind.vars)][:1] or owners
        return owners

    def _var_types(self, var: plan.KindVar) -> list[Type]:
        """The distinct ones. Many kinds may share a var's name, so theirs are kept until one is widened."""
        owners = self._owners(var.name, var.subject is None)
        if len(owners) == 1 and (known := self.variables.get((owners[0].key, var.name))):
            return [known]
        is_shared = len(owners) > 1
        if is_shared and var.name in self.shared_var_types:
            return self.shared_var_types[var.name]
        each = (
            self._variable((kind.key, var.name), dict(kind.vars)[var.name], rolls=True) for kind in owners
        )
        types = list(dict.fromkeys(each))
        if is_shared and UNKNOWN not in types:
            self.shared_var_types[var.name] = types
        return types

    def kind_var_type(self, var: plan.KindVar) -> Type:
        types = self._var_types(var)
        joined = types[0] if types else UNKNOWN
        for found in types[1:]:
            joined = join(joined, found) or UNKNOWN
        return joined

    def widen(self, target: plan.Global | plan.KindVar, found: Type) -> None:
        if self.in_tests:
            return
        if isinstance(target, plan.Global):
            identities = [(target.key, "")]
        elif self._var_types(target) == [found]:
            return
        else:
            identities = [
                (kind.key, target.name) for kind in self._owners(target.name, target.subject is None)
            ]
        for identity in identities:
            held = self.variables[identity]
            # Each change costs a pass over the script, and one doubtful share is as good as the other.
            alike = ("points", *(_DOUBTFUL if held.share in _DOUBTFUL else ()))
            if found != held and all(found != held._replace(share=share) for share in alike):
                self.variables[identity] = self.widened[identity] = found
                self.is_stale = True
                self.shared_var_types.clear()

    def call(self, key: str, arguments: Arguments, site: plan.Node) -> Type:
        callee = self.script.declarations[key]
        assert isinstance(callee, (plan.Action, plan.Func))
        return self._apply(callee, dict(arguments), site, takes_defaults=True)

    def _apply(
        self,
        callee: plan.Action | plan.Func,
        given: Mapping[str, Expression],
        site: plan.Node,
        takes_defaults: bool = False,
    ) -> Type:
        types = {name: self.type_of(value) for name, value in given.items()}
        taken: list[Type] = []
        for parameter in callee.parameters:
            found = types.get(parameter.name)
            if found is None:
                default = parameter.default if takes_defaults else None
                found = self._default_type(callee, default) if default else UNKNOWN
            taken.append(found if parameter.dice else found.once_rolled())
        signature, general = tuple(taken), self._general(callee)
        for name, value in given.items():
            if unit := self.parameter_units.get((callee.key, name)):
                self.demand(value, UNKNOWN, unit)
                self.readings.note_unit((value,), unit)
        outcome = self._outcome(callee, signature)
        if not outcome.problems:
            return outcome.result
        excused, blamed = set(map(_identity, general.problems)), set[str]()
        for problem in outcome.problems:
            if _identity(problem) in excused:
                continue
            culprit = self._culprit(callee, signature, problem)
            if culprit not in blamed and (culprit in given or not culprit):
                blamed.add(culprit)
                self.problems.append(_at_call(problem, given.get(culprit, site), callee, culprit))
        return UNKNOWN if blamed else outcome.result

    def _default_type(self, callee: plan.Action | plan.Func, default: Expression) -> Type:
        """Its mistakes are reported once, with the declaration."""
        identity = id(default)
        if identity not in self.default_types:
            self.default_types[identity] = UNKNOWN
            with self._inside(callee.key, []):
                self.default_types[identity] = self.type_of(default)
        return self.default_types[identity]

    def _culprit(self, callee: plan.Action | plan.Func, signature: Signature, problem: Diagnostic) -> str:
        """The last parameter without whose type the problem goes away."""
        for position in reversed(range(len(signature))):
            if signature[position].name:
                doubted = (*signature[:position], UNKNOWN, *signature[position + 1 :])
                if _identity(problem) not in map(_identity, self._outcome(callee, doubted).problems):
                    return callee.parameters[position].name
        return ""

    def _general(self, callee: plan.Action | plan.Func) -> _Outcome:
        return self._outcome(callee, (UNKNOWN,) * len(callee.parameters))

    def _outcome(self, callee: plan.Action | plan.Func, signature: Signature) -> _Outcome:
        identity = (callee.key, signature)
        if self.unfinished and identity in self.unfinished:
            self.unfinished[identity] = True
        if identity not in self.outcomes:
            self.signatures[callee.key] += 1
            if self.signatures[callee.key] > _MOST_SIGNATURES:
                return self._general(callee)
            self.outcomes[identity], self.unfinished[identity] = _Outcome(), False
            self.outcomes[identity] = self._check_body(callee, signature)
            if self.unfinished.pop(identity) and isinstance(callee, plan.Func):
                self._settle_recursion(callee, signature)
            if _is_general(signature):
                self._learn_parameter_units(callee)
        return self.outcomes[identity]

    def _settle_recursion(self, func: plan.Func, signature: Signature) -> None:
        """Checks it again, supposing that its own result has the type of a case that does not recurse."""
        cases, identity = [func.value], (func.key, signature)
        with self._inside(func.key, [], is_general=False):
            self.locals = {
                parameter.name: found for parameter, found in zip(func.parameters, signature, strict=True)
            }
            for case in cases:
                if isinstance(case, plan.Conditional):
                    cases += case.then, case.otherwise
                elif (found := self.type_of(case)).name:
                    self.outcomes[identity] = _Outcome(found.once_rolled())
                    break
        self.outcomes[identity] = self._check_body(func, signature)

    def _check_body(self, callee: plan.Action | plan.Func, signature: Signature) -> _Outcome:
        problems: list[Diagnostic] = []
        result = UNKNOWN
        with self._inside(callee.key, problems, _is_general(signature)):
            self.locals = {
                parameter.name: found for parameter, found in zip(callee.parameters, signature, strict=True)
            }
            if isinstance(callee, plan.Func):
                result = self.type_of(callee.value).once_rolled()
            else:
                self.block(callee.body)
        return _Outcome(result, tuple(problems))

    def _learn_parameter_units(self, callee: plan.Action | plan.Func) -> None:
        """A parameter that is only ever used as a time gives its bare arguments that unit; so for angles.

        The library's go by their defaults, so that its bodies never show in a Plan's text.
        """
        if callee.in_library:
            for parameter in callee.parameters:
                default = (
                    parameter.default.low if isinstance(parameter.default, plan.Range) else parameter.default
                )
                if isinstance(default, plan.Number) and default.unit in _TYPE_OF_UNIT:
                    self.parameter_units[callee.key, parameter.name] = _TYPE_OF_UNIT[default.unit]
            return
        uses: dict[str, set[str | None]] = {parameter.name: set() for parameter in callee.parameters}
        for node in plan.walk(callee) if uses else ():
            if isinstance(node, plan.Local) and node.name in uses:
                uses[node.name].add(self.readings.uses.get(id(node)))
        for name, wanted in uses.items():
            if len(wanted) == 1 and (unit := wanted.pop()):
                self.parameter_units[callee.key, name] = unit


def _is_general(signature: Signature) -> bool:
    return not any(found.name for found in signature)


def _identity(problem: Diagnostic) -> tuple[object, ...]:
    return problem.span, problem.related[-1][0] if problem.related else None


def _at_call(problem: Diagnostic, place: plan.Node, callee: plan.Declaration, parameter: str) -> Diagnostic:
    """A problem inside the callee, told at the argument that brings it about."""
    subject = f"this `{parameter}` does" if parameter else "these arguments do"
    related = problem.related or ((problem.span, problem.message),)
    return Diagnostic(problem.code, f"{subject} not suit `{callee.name}`", place.span, problem.hint, related)
