"""Imports end, however many, deep or circular they are, and whatever they name."""

import os

import pytest

from foescript.dsl import ScriptError, compile_file
from foescript.dsl.loader import MAX_FILE_BYTES, MAX_FILES, MAX_GAME_BYTES

OWN_FILES = MAX_FILES - 2  # the library gives every game two


@pytest.fixture
def game(tmp_path):
    """Writes `0.foe`, `1.foe` and so on, and compiles the first."""

    def compile_texts(texts):
        for number, text in enumerate(texts):
            (tmp_path / f"{number}.foe").write_bytes(text.encode())
        return compile_file(tmp_path / "0.foe")

    return compile_texts


def problems_in(game, texts):
    with pytest.raises(ScriptError) as caught:
        game(texts)
    return caught.value.diagnostics


def imports(numbers):
    return "".join(f'import "{number}.foe"\n' for number in numbers)


SHAPES = {
    "chain": lambda count: [*(imports([number]) for number in range(1, count)), ""],
    "ring": lambda count: [imports([number, (number + 1) % count]) for number in range(count)],
    "fan": lambda count: [imports(range(count)), *[imports([0])] * (count - 1)],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_number_of_files_is_limited(game, shape):
    def texts(count):
        return [f"{text}enemy bat{number}" for number, text in enumerate(SHAPES[shape](count))]

    assert f"bat{OWN_FILES - 1}" in game(texts(OWN_FILES)).declarations
    (problem,) = problems_in(game, texts(OWN_FILES + 1))
    assert (problem.code, str(MAX_FILES) in problem.message) == ("too-large", True)


def test_missing_files_are_not_looked_for_without_end(game):
    assert len(problems_in(game, [imports(range(1, 10 * MAX_FILES))])) <= MAX_FILES


def test_an_imported_file_is_limited(game):
    assert "bat" in game([imports([1]), "enemy bat\n".ljust(MAX_FILE_BYTES, "#")]).declarations
    (problem,) = problems_in(game, [imports([1]), "#" * (MAX_FILE_BYTES + 1)])
    assert (problem.code, problem.span.source.name[-5:]) == ("too-large", "1.foe")


def test_the_bytes_of_a_whole_game_are_limited(game):
    full = MAX_GAME_BYTES // MAX_FILE_BYTES
    texts = [imports(range(full + 1)).ljust(MAX_FILE_BYTES, "#"), *["#" * MAX_FILE_BYTES] * (full - 1)]
    assert game([*texts, ""]).main == ()
    (problem,) = problems_in(game, [*texts, "#"])
    assert f"{MAX_GAME_BYTES:,}" in problem.message


@pytest.mark.skipif(os.name != "posix", reason="needs pipes and devices among the files")
@pytest.mark.parametrize("name", ["odd.foe", "odd.csv", "odd.xlsx"])
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.mkdir(), "not a file"),
        (lambda path: os.mkfifo(path), "not a file"),
        (lambda path: path.symlink_to("/dev/zero"), "not a file"),
        (lambda path: path.symlink_to(path), "there is no file"),
    ],
    ids=["folder", "pipe", "device", "link to itself"],
)
def test_what_is_no_file_is_never_opened(game, tmp_path, name, make, cause):
    make(tmp_path / name)
    (problem,) = problems_in(game, [f'import "{name}"'])
    assert cause in problem.message


def test_a_link_to_its_own_folder_does_not_make_new_files(game, tmp_path):
    (tmp_path / "again").symlink_to(tmp_path)
    assert len(game(['import "again/0.foe"\nenemy bat']).sources) == 3
