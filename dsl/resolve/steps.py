"""Turns blocks of statements into Plan steps."""

from .. import plan
from ..plan import Block, Expression, Step
from ..source import Span
from ..syntax import nodes
from ..syntax.nodes import Chain, Command, Control
from ..syntax.roles import ROLES
from ..words import STATS, Param, Word
from .arguments import match_arguments, vet
from .commands import birth_verb, resolve_birth, resolve_command
from .context import MAX_DEPTH, Ban, Context, Invalid, Scope, Skipped
from .expectations import resolve_expect
from .expressions import expression, resolve_arguments
from .namespace import Row, rows_of

_REPEAT = Word(
    "repeat", "", (Param("count", "count", "", plain=True), Param("speedup", "number", "", plan.Number(0)))
)
_PHASE = Word("for", "", (Param("for", "time", ""), Param("until", "flag", "")))
_PERIOD = Param("every", "time", "")
_IN_FINALLY = Ban(
    "finally-waits", "{} takes time, and `finally` must finish at once", "move it after the block"
)


def groups_in(rows: list[Row]) -> dict[str, Span]:
    """Every `as NAME` in the rows and under them."""
    groups: dict[str, Span] = {}
    pending = [line for _, line in reversed(rows)]
    while pending:
        line = pending.pop()
        for name in line.groups:
            groups.setdefault(name.text, line.span(name))
        pending.extend(reversed(line.children))
    return groups


def body(context: Context, rows: list[Row], scope: Scope) -> Block:
    """The whole of a routine, action, handler or `does`, which is as far as a group reaches."""
    groups = groups_in(rows)
    for name in groups.keys() & scope.locals.keys():
        context.report_at(
            groups[name],
            "duplicate-name",
            f"`{name}` is already in use here",
            "choose another name",
            (scope.locals[name].span, "declared here"),
        )
    return block(context, rows, scope._replace(groups=groups))


def block(context: Context, rows: list[Row], scope: Scope | None = None) -> Block:
    """The rows as a block of their own, in the given scope or else the present one."""
    if not rows:
        return ()
    outer, line = context.scope, context.line
    context.scope = (scope or outer).nested()
    steps = [step for row, elses in _with_elses(rows) for step in _row(context, row, elses)]
    context.scope, context.line = outer, line
    finals = [step for step in steps if isinstance(step, plan.Finally)]
    for final in finals:
        if final is not finals[0]:
            context.report_at(
                final.span,
                "misplaced",
                "a block has at most one `finally`",
                "join the two",
                (finals[0].span, "the first"),
            )
        elif final is not steps[0] and final is not steps[-1]:
            context.report_at(
                final.span,
                "misplaced",
                "`finally` covers its whole block",
                "move it to the start or the end of the block, or wrap a part in `do:`",
            )
    return tuple(steps)


def _with_elses(rows: list[Row]) -> list[tuple[Row, list[Row]]]:
    """Each row, with the `else` rows that belong to it."""
    grouped: list[tuple[Row, list[Row]]] = []
    is_open = False
    for row in rows:
        first, last = row[0][0], row[0][-1]
        form = first.form if isinstance(first, Control | nodes.Broken) else ""
        if is_open and form in ("else", "else if"):
            grouped[-1][1].append(row)
            is_open = form == "else if" or isinstance(first, nodes.Broken)
        else:
            grouped.append((row, []))
            is_open = isinstance(last, nodes.Broken) or (isinstance(last, Control) and last.form == "if")
    return grouped


def _row(context: Context, row: Row, elses: list[Row]) -> list[Step]:
    chain, context.line = row
    if context.depth >= MAX_DEPTH:
        return [Skipped(span=context.too_deep(chain[0]).span)]
    context.depth += 1
    steps: list[Step] = []
    for position, statement in enumerate(chain):
        if isinstance(statement, Command) and (verb := birth_verb(context, statement)):
            rest = chain[position + 1 :]
            if verb == "drop" and rest:
                steps.append(_birth(context, statement, []))
                continue
            if verb == "fire" and rest:
                hint = "write `fire ...: STEP` for the bullet, or give the shooter's step its own line"
                context.report(
                    rest[0], "unclear-then", "after `fire`, `then` could mean the bullet or the shooter", hint
                )
            steps.append(
                _birth(
                    context,
                    statement,
                    [(rest, context.line), *elses] if rest else rows_of(statement.body, context.line),
                )
            )
            break
        steps.append(_statement(context, statement, elses))
    context.depth -= 1
    return steps


def _birth(context: Context, command: Command, rows: list[Row]) -> Step:
    step = resolve_birth(context, command, lambda scope: block(context, rows, scope))
    if command.handle:
        context.declare(command.handle)
    return step


def _statement(context: Context, statement: nodes.Statement, elses: list[Row]) -> Step:
    span = context.span(statement)
    match statement:
        case Command():
            step = resolve_command(context, statement)
            if statement.handle:
                context.declare(statement.handle)
            if statement.body is None:
                return step
            if not isinstance(step, Skipped):
                context.report(
                    statement.verb,
                    "misplaced",
                    f"`{statement.verb.text}` takes no block",
                    "remove the `:`, and write the next steps below it",
                )
            return _doubtful(context, rows_of(statement.body, context.line), span)
        case Control():
            return _control(context, statement, elses, span)
        case nodes.Assignment():
            return _assignment(context, statement, span)
        case nodes.Definition() if statement.form != "input":
            if statement.form != "let":
                hint = f"write `let {statement.name.text} = ...` for a local, or move it to the top level"
                context.report(
                    statement, "misplaced", f"a `{statement.form}` cannot be declared among steps", hint
                )
            value = expression(context, statement.value)
            context.declare(statement.name)
            return plan.Let(statement.name.text, value, span=span)
        case nodes.Broken():
            if statement.form in ("let", "local", "var") and statement.name:
                context.excuse(statement.name)
            if statement.form in ("on", "does", "arena"):
                return Skipped(span=span)
            return _doubtful(
                context,
                [row for _, line in [((), context.line), *elses] for row in rows_of(None, line)],
                span,
            )
        case nodes.Header(form="on"):
            context.report(
                statement,
                "misplaced",
                "a trigger belongs to a kind",
                "move it directly under its `enemy`, `bullet`, `tower`, `player`, `pickup` or `prop`",
            )
        case _:
            word = "import" if isinstance(statement, nodes.Import) else statement.form
            context.report(
                statement,
                "misplaced",
                f"`{word}` belongs at the top level",
                "give it a line of its own, with no indentation",
            )
    return Skipped(span=span)


def _doubtful(context: Context, rows: list[Row], span: Span) -> Skipped:
    """Checks what can be checked under a line whose meaning is not known."""
    members = [row for row in rows if not _is_kind_member(row[0][0])]
    scope = context.for_another_actor(context.scope, None, "")._replace(
        is_doubtful=True, owner=context.scope.owner
    )
    return Skipped(block(context, members, scope) if len(members) == len(rows) else (), span=span)


def _is_kind_member(statement: nodes.Statement) -> bool:
    return isinstance(statement, Control | nodes.Header | nodes.Definition) and statement.form in (
        "on",
        "does",
        "var",
    )


def _control(context: Context, control: Control, elses: list[Row], span: Span) -> Step:
    scope, form = context.scope, control.form
    rows = rows_of(control.body, context.line)
    in_loop = scope._replace(in_loop=True, break_barrier="")
    match form:
        case "if":
            return _if(context, control, elses)
        case "while":
            return plan.While(_subject(context, control), block(context, rows, in_loop), span=span)
        case "every":
            context.use("lasts", control, "`every`")
            period = vet(context, _PERIOD, _subject(context, control, "time"), control.arguments[0])
            return plan.Every(period, block(context, rows, in_loop), span=span)
        case "for in":
            assert control.name
            items = _subject(context, control)
            context.scope = in_loop.nested()
            context.declare(control.name, "is set by its loop")
            body = block(context, rows)
            context.scope = scope
            return plan.ForEach(control.name.text, items, body, span=span)
        case "repeat":
            given = _arguments(context, _REPEAT, control)
            return plan.Repeat(
                given.get("count"), given.get("speedup"), block(context, rows, in_loop), span=span
            )
        case "phase":
            context.use("lasts", control, "a phase")
            given = _arguments(context, _PHASE, control)
            return plan.Phase(given.get("for"), given.get("until"), block(context, rows), span=span)
        case "together" | "race":
            return plan.Parallel(
                form, tuple(_branch(context, [row, *rest]) for row, rest in _with_elses(rows)), span=span
            )
        case "do":
            return plan.Do(block(context, rows), span=span)
        case "start":
            context.use("lasts", control, "`start`")
            bans = {trait: ban for trait, ban in scope.bans.items() if trait != "lasts"}
            return plan.Start(
                block(
                    context,
                    rows,
                    scope._replace(bans=bans, break_barrier="a `start`", return_barrier="a `start`"),
                ),
                span=span,
            )
        case "finally":
            inner = scope._replace(
                bans={**scope.bans, "lasts": _IN_FINALLY},
                break_barrier="a `finally`",
                return_barrier="a `finally`",
            )
            return plan.Finally(block(context, rows, inner), span=span)
        case "tell":
            recipients = _subject(context, control)
            entry = context.names.by_key[recipients.key] if isinstance(recipients, plan.Global) else None
            inner = context.for_another_actor(
                scope, entry if entry and entry.form in ROLES else None, "a `tell` block"
            )
            return plan.Tell(recipients, block(context, rows, inner), span=span)
        case "expect" | "expect always":
            return resolve_expect(context, control)
        case "break" | "return":
            return _jump(context, control, span)
        case "does":
            context.report(
                control, "misplaced", "`does` belongs directly under a kind or a status", "remove `does`"
            )
        case _:
            context.report(
                control,
                "misplaced",
                "this `else` has no `if`",
                "line it up under an `if`, with nothing between them",
            )
    return _doubtful(context, rows, span)


def _subject(context: Context, control: Control, wanted: str = "") -> Expression:
    return expression(context, control.arguments[0].value, wanted)


def _arguments(context: Context, word: Word, control: Control) -> dict[str, Expression]:
    return dict(
        resolve_arguments(context, word, match_arguments(context, word, control.arguments, control)[0])
    )


def _if(context: Context, control: Control, elses: list[Row]) -> Step:
    span, condition = context.span(control), _subject(context, control)
    then = block(context, rows_of(control.body, context.line))
    if not elses:
        return plan.If(condition, then, span=span)
    ((following, *_), line), *rest = elses
    if isinstance(following, Control) and following.form == "else":
        return plan.If(condition, then, block(context, rows_of(following.body, line)), span=span)
    nested: Chain = (following._replace(form="if"),) if isinstance(following, Control) else (following,)
    return plan.If(condition, then, block(context, [(nested, line), *rest]), span=span)


def _branch(context: Context, rows: list[Row]) -> Step:
    steps = block(context, rows)
    if isinstance(steps[0], plan.Finally) and len(steps) == 1:
        context.report_at(
            steps[0].span,
            "misplaced",
            "`finally` cannot be a branch of its own",
            "put it in a branch's `do:`, or outside",
        )
    if len(steps) == 1 and isinstance(steps[0], plan.Do) and len(steps[0].body) == 1:
        return steps[0] if isinstance(steps[0].body[0], plan.Finally) else steps[0].body[0]
    return steps[0] if len(steps) == 1 else plan.Do(steps, span=steps[0].span)


def _jump(context: Context, control: Control, span: Span) -> Step:
    scope, is_break = context.scope, control.form == "break"
    barrier = scope.break_barrier if is_break else scope.return_barrier
    if is_break and not scope.in_loop:
        context.report(
            control,
            "bad-jump",
            "this `break` is not in a loop",
            "write `return` to end a routine or an action",
        )
    elif barrier:
        context.report(
            control,
            "bad-jump",
            f"`{control.form}` cannot leave {barrier}",
            "set a `var`, and test it outside with `until` or `if`",
        )
    return plan.Break(span=span) if is_break else plan.Return(span=span)


def _assignment(context: Context, assignment: nodes.Assignment, span: Span) -> Step:
    written = assignment.target
    target = expression(context, written, "variable")
    if isinstance(target, Invalid) and isinstance(written, nodes.Name):
        context.excuse(written)
    elif refusal := _why_fixed(context, target):
        reason, hint = refusal
        target = context.report(written, "read-only", f"`{context.line.quote(written)}` {reason}", hint)
    stat = STATS.get(target.name) if isinstance(target, plan.Member) else None
    wanted = stat.type if stat and assignment.operator in ("=", "+=", "-=") else ""
    return plan.Assign(target, assignment.operator, expression(context, assignment.value, wanted), span=span)


def _why_fixed(context: Context, target: Expression) -> tuple[str, str] | None:
    """Why the target cannot be assigned, and what to do instead."""
    copy = "keep a value of your own with `let`"
    match target:
        case plan.Local():
            binding = context.scope.locals[target.name]
            if binding.fixed:
                return binding.fixed, copy
            if binding.owner != context.scope.owner:
                return (
                    "is only a copy here, as another actor runs this",
                    "share it as a top-level `var`, or " + copy,
                )
        case plan.Global():
            form = context.names.by_key[target.key].form
            if form in ("const", "param"):
                return f"is a {form}, which never changes", "declare it with `var`"
            if form != "var":
                return f"names the {form}, and is not a variable", copy
        case plan.Member(name="x" | "y"):
            return "cannot be set alone", "assign the whole point, as in `position = (3, position.y)`"
        case plan.Member() if STATS[target.name].set_by == "birth":
            return "is fixed at birth", f"set it in the kind, or in the spawn with `{target.name}=...`"
        case plan.Member() if STATS[target.name].set_by == "nobody":
            return "is set by the game", copy
        case plan.Index():
            return "is part of a list, and lists do not change", "assign a whole new list"
        case plan.Member() | plan.KindVar() | plan.Builtin(name="lives") | Invalid():
            pass
        case _:
            return "is not a variable", copy
    return None
