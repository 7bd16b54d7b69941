"""A script's own words are never passed over in silence."""

import pytest

from foescript.dsl import ScriptError, compile_source, design_warnings


@pytest.mark.parametrize(
    "script",
    [
        "action row(n): spawn 2 bat at (n, 5)\nrow 12",
        "for i in [7, 8]: spawn 2 bat at (i, 1)",
        "var n = 0\nspawn 2 bat at (1, 1): log n",
    ],
)
def test_a_name_that_a_spawn_would_hide_is_an_error(script):
    with pytest.raises(ScriptError, match="could be yours or the spawn's"):
        compile_source("enemy bat\n" + script)


@pytest.mark.parametrize(
    "script",
    [
        "action row(n): spawn n bat at (i / n, 5)\nrow 12",
        "for i in [7, 8]: spawn 2 bat at (1, 1)",
        "spawn 2 bat at (i, 1): spawn 3 bat at (i, n)",
    ],
)
def test_it_is_none_where_only_one_thing_can_be_meant(script):
    assert compile_source("enemy bat\n" + script).main


def test_a_stage_that_top_level_statements_put_out_of_use_is_a_warning():
    (warning,) = design_warnings(compile_source('log "hello"\nstage main:\n    wait 1s'))
    assert (warning.code, warning.span.line) == ("unused-declaration", 2)


def test_a_name_of_the_script_hides_a_var_of_a_library_kind():
    plan = compile_source('import "survival"\nvar level = 7\nplayer hero extends survivor\nlog level')
    assert "log level" in str(plan)
