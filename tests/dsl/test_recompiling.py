"""A compile after an edit gives just what a first compile would, down to every place in the text."""

import random
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from textwrap import indent

import pytest

from foescript.dsl import ScriptError, compile_file, compile_source, design_warnings, outlines
from foescript.dsl.plan import walk
from foescript.dsl.resolve import reuse
from foescript.dsl.resolve.context import MAX_DEPTH
from foescript.dsl.words import Word

from .test_assets import png
from .test_robustness import else_ifs, long_sum, nested_blocks, newborns

EXAMPLES = Path(__file__).parents[2] / "examples"
EDITS = 30


def forget():
    outlines.latest_of.cache_clear()
    reuse.latest_of.cache_clear()


def result_of(compile_, *arguments, **options):
    try:
        plan = compile_(*arguments, **options)
    except ScriptError as error:
        return {"errors": error.diagnostics}
    spans = [node.span for node in walk((*plan.declarations.values(), plan.arena, plan.main))]
    return vars(plan) | {"spans": spans, "warnings": design_warnings(plan)}


def edited(text, dice):
    """Most of these leave a script that compiles."""
    rows = text.split("\n")
    row = dice.randrange(len(rows))
    word = dice.choice(list(re.finditer(r"\w+", text)))
    number = dice.choice(list(re.finditer(r"\d+|$", text)))
    blocks = re.split(r"(?m)^(?=\S)", text)
    blocks.insert(dice.randrange(len(blocks)), blocks.pop(dice.randrange(len(blocks))))
    other = dice.choice(re.findall(r"\w+", text))
    declaration = dice.choice(["const {} = 1", "enemy {}", "action {}: wait 1", "prop extra: var {} = 1"])
    return dice.choice(
        [
            "\n".join([*rows[:row], "# note", *rows[row:]]),
            "\n".join(rows[:row] + rows[row + 1 :]),
            "\n".join(rows[: row + 1] + rows[row:]),
            "".join(blocks),
            text[: number.end()] + "1" + text[number.end() :],
            text[: word.start()] + other + text[word.end() :],
            text[: word.start()] + " " + text[word.start() :],
            re.sub(rf"\b{word[0]}\b", word[0] + "_", text),
            f"{declaration.format(other)}\n{text}",
        ]
    )


@pytest.mark.parametrize("game", ["boss", "choppers", "survivors", "towers", "twinstick"])
def test_random_edits_of_an_example(game, tmp_path):
    shutil.copytree(EXAMPLES / game, tmp_path, dirs_exist_ok=True)
    main, dice = tmp_path / "main.foe", random.Random(game)
    paths = [Path(source.name) for source in compile_file(main).sources]
    texts = {path: path.read_text(encoding="utf-8") for path in paths if path.is_relative_to(tmp_path)}

    def result_with(version):
        for path, text in version.items():
            path.write_text(text, encoding="utf-8")
        return result_of(compile_file, main)

    history = []
    for _ in range(EDITS):
        path = dice.choice(list(texts))
        version = texts | {path: edited(texts[path], dice)}
        history.append((version, result_with(version)))
        if "errors" not in history[-1][1]:
            texts = version
    assert {"errors" in result for _, result in history} == {False, True}
    for version, result in history:
        forget()
        assert result_with(version) == result


SPAWNER = "\nwave w: spawn bat\nenemy rat"
BOARD = 'arena: board = ["S.D"]'


@pytest.mark.parametrize(
    ("before", "after", "unedited"),
    [
        ("", "const red = blue", "enemy bat: color = red"),
        ("const c = 1", "var c = 1", "const d = c"),
        ("const c = 1", "const c = 1 +", "const d = c"),
        ("action a(x): wait x", "action a(y): wait y", "wave w: a 1s"),
        ("action a(x=1): wait x", "action a(x): wait x", "wave w: a"),
        ("", "action wait(x): log x", "wave w: wait 1"),
        ("", "const i = 1", "enemy bat\nwave w: spawn 2 bat at (i, 1)"),
        ("", "const amount = 1", "enemy bat:\n    on damage: let amount = 2"),
        ("enemy bat: var rage = 0", "enemy bat", "wave w: log player.rage"),
        ("enemy old: var rage = 0", "enemy old", "enemy bat extends old\nenemy imp extends bat: rage = 1"),
        ("enemy bat: position = (1, 1)", "enemy bat", SPAWNER),
        ("prop p: position = (1, 1)", "prop p", "enemy bat\nvar kind = bat\nwave w: spawn kind"),
        ("wave a: signal go", "wave a: wait 1", "wave w: wait for go"),
        ("wave a: signal go value=1", "wave a: signal go", "wave w: wait for go, then log value"),
        (BOARD, "", 'wave w: log tile("S")'),
        ("const caf\u00e9 = 1", "", "const d = cafe\u0301"),
        ("const c = 1", "", 'wave w: log "{c}"'),
        ("", "\n\n", "func own() = speed\nwave w: wait own(),\n    then wait 1deg"),
    ],
)
def test_an_edit_that_changes_what_another_declaration_means(before, after, unedited):
    texts = [f"{edit}\n{unedited}\n" for edit in (before, after)]
    cold = []
    for text in texts:
        forget()
        cold.append(result_of(compile_source, text))
    assert [result_of(compile_source, text) for text in texts] == cold


def test_a_picture_is_read_again(tmp_path):
    main, picture = tmp_path / "main.foe", tmp_path / "bat.png"
    main.write_text('enemy bat: sprite = image("bat.png", frames=2)\n')
    for width in (8, 8, 6):
        picture.write_bytes(png(width))
        assert compile_file(main).assets == {"bat.png": png(width)}
    picture.write_bytes(png(7))
    assert [each.code for each in result_of(compile_file, main)["errors"]] == ["bad-asset"]
    picture.unlink()
    assert [each.code for each in result_of(compile_file, main)["errors"]] == ["bad-asset"]


def test_a_params_value_and_a_hosts_words_hold_for_one_compile():
    text = "param p = 1\nconst c = 2\nwave w: quake\nwave v: wait for boom\nrun w, then run v, then log p"
    host = {"words": [Word("quake", "")], "signals": ["boom"]}
    for params, unused in (({"p": "c"}, []), ({}, ["unused-declaration"])):
        plan = compile_source(text, params=params, **host)
        assert (list(plan.host_words), plan.host_signals) == (["quake"], ("boom",))
        assert [each.code for each in design_warnings(plan)] == unused
    assert len(result_of(compile_source, text)["errors"]) == 2


def test_only_what_an_edit_touches_is_resolved_again(monkeypatch):
    text = "action a(x): wait x\nwave caller: a 1s\nwave other: wait 2s\n"
    compile_source(text)
    resolved, resolve = [], reuse.resolve_declaration
    monkeypatch.setattr(
        reuse,
        "resolve_declaration",
        lambda context, entry: resolved.append(entry.key) or resolve(context, entry),
    )
    compile_source("\nconst fresh = 1\n" + text.replace("x", "y"))
    assert sorted(resolved) == ["a", "caller", "fresh"]


@pytest.mark.parametrize("make", [nested_blocks, long_sum, else_ifs, newborns])
def test_the_deepest_declaration_can_move(make):
    text = "enemy bat\nwave w:\n" + indent(make(MAX_DEPTH), " ")
    assert compile_source(text) == compile_source("\n" + text)


def test_threads_may_compile_versions_of_one_script_at_once():
    text = (Path(__file__).parent / "tour.foe").read_text(encoding="utf-8")
    dice = random.Random(1)
    versions, cold = [edited(text, dice) for _ in range(8)], []
    for version in versions:
        forget()
        cold.append(result_of(compile_source, version))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda version: result_of(compile_source, version), versions * 4)) == cold * 4


def test_what_is_kept_is_bounded():
    for number in range(reuse.KEPT_SCRIPTS + 1):
        compile_source("const c = 1", f"{number}.foe")
    for number in range(outlines.KEPT_FILES + 1):
        outlines.latest_of(f"{number}.foe")
    assert reuse.latest_of.cache_info().currsize == reuse.KEPT_SCRIPTS
    assert outlines.latest_of.cache_info().currsize == outlines.KEPT_FILES
    compile_source("const old = 1")
    compile_source("const new = 1")
    assert "old" not in reuse.latest_of("<script>").compile[1]
