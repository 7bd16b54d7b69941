"""Short ways to compile a few lines and look at the result."""

from textwrap import dedent, indent

from foescript.dsl import ScriptError, compile_source

# Declarations that any test's script may use.
CAST = """
enemy bat:
    var rage = 0
enemy orc
bullet pellet
pickup gem
wave opening:
    wait 1s
"""


def plan_of(script, **params):
    return compile_source(dedent(script) + "\n" + CAST, params=params)


def as_actor(script):
    """The steps as a kind's own behaviour."""
    return "enemy tester:\n    does:\n" + indent(dedent(script), " " * 8)


def steps_of(script, declarations=""):
    return plan_of(as_actor(script) + "\n" + dedent(declarations)).declarations["tester"].does


def value_of(text, declarations=""):
    (step,) = steps_of(f"let value = {text}", declarations)
    return step.value


def underlined(span):
    return span.source.text.split("\n")[span.line - 1][span.column - 1 : span.end_column - 1]


def diagnostics_of(script):
    try:
        plan_of(script)
    except ScriptError as error:
        return error.diagnostics
    return ()


def mistakes(script):
    """Each mistake's code and the text that it underlines."""
    return [(problem.code, underlined(problem.span)) for problem in diagnostics_of(script)]
