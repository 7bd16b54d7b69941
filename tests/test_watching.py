"""Saves of every style reach the watcher, whole and once."""

from queue import Queue

import pytest
from sheets.support import workbook

from foescript.dsl import Files, ScriptError
from foescript.runtime import watching
from foescript.runtime.watching import Watcher

PATIENCE_SECONDS = 30


def bat(speed):
    return f"enemy bat:\n    speed = {speed}\n"


@pytest.fixture
def watch(tmp_path):
    watchers = []

    def start(text, name="game.foe"):
        (tmp_path / name).write_text(text)
        watcher, saves = Watcher(tmp_path / name), Queue()
        watchers.append(watcher)
        watcher.start(saves.put)
        return watcher, lambda: saves.get(timeout=PATIENCE_SECONDS).result

    yield start
    for watcher in watchers:
        watcher.close()


def in_place(path, text):
    path.write_text(text)


def by_rename(path, text):
    path.with_suffix(".tmp").write_text(text)
    path.with_suffix(".tmp").replace(path)


def after_moving_aside(path, text):
    path.replace(path.with_suffix(".bak"))
    path.write_text(text)


@pytest.mark.parametrize("save", [in_place, by_rename, after_moving_aside])
def test_each_save_is_heard_once(watch, tmp_path, save):
    watcher, next_save = watch(bat(1))
    assert "speed = 1" in str(watcher.first.result)
    for speed in (2, 3, 4):
        save(tmp_path / "game.foe", bat(speed))
        assert f"speed = {speed}" in str(next_save())


@pytest.mark.parametrize("vanish", [lambda path: path.write_text(""), lambda path: path.unlink()])
def test_a_file_that_is_briefly_empty_or_missing_is_not_believed(watch, tmp_path, monkeypatch, vanish):
    monkeypatch.setattr(watching, "GRACE_SECONDS", PATIENCE_SECONDS)
    path, (_, next_save) = tmp_path / "game.foe", watch(bat(1))
    looks, read = Queue(), watching._read
    monkeypatch.setattr(watching, "_read", lambda paths: looks.put(seen := read(paths)) or seen)
    vanish(path)
    while looks.get(timeout=PATIENCE_SECONDS)[path]:
        pass
    path.write_text(bat(2))
    assert "speed = 2" in str(next_save())


def test_a_file_that_stays_missing_is_an_error_until_it_is_back(watch, tmp_path):
    _, next_save = watch(bat(1))
    (tmp_path / "game.foe").unlink()
    assert isinstance(next_save(), FileNotFoundError)
    (tmp_path / "game.foe").write_text(bat(1))
    assert "speed = 1" in str(next_save())


def test_an_import_added_later_is_watched_while_missing_and_while_broken(watch, tmp_path):
    _, next_save = watch("wait 1s\n")
    by_rename(tmp_path / "game.foe", 'import "cave/deep/bats.foe"\n')
    assert next_save().diagnostics[0].code == "bad-import"
    bats = tmp_path / "cave" / "deep" / "bats.foe"
    bats.parent.mkdir(parents=True)
    by_rename(bats, bat("("))
    assert next_save().diagnostics[0].span.source.name.endswith("bats.foe")
    for speed in (2, 3):
        by_rename(bats, bat(speed))
        assert f"speed = {speed}" in str(next_save())


def test_a_script_that_is_broken_at_first_is_watched(watch, tmp_path):
    watcher, next_save = watch(bat("("))
    assert isinstance(watcher.first.result, ScriptError)
    in_place(tmp_path / "game.foe", bat(2))
    assert "speed = 2" in str(next_save())


def test_other_files_and_saves_of_the_same_text_go_unheard(watch, tmp_path, monkeypatch):
    _, next_save = watch(bat(1))
    looks, read = Queue(), watching._read
    monkeypatch.setattr(watching, "_read", lambda paths: looks.put(seen := read(paths)) or seen)
    (tmp_path / "notes.txt").write_text("faster bats")
    by_rename(tmp_path / "game.foe", bat(1))
    looks.get(timeout=PATIENCE_SECONDS)
    by_rename(tmp_path / "game.foe", bat(2))
    assert "speed = 2" in str(next_save())


def test_the_file_behind_a_link_is_watched(watch, tmp_path):
    real = tmp_path / "elsewhere" / "real.foe"
    real.parent.mkdir()
    (tmp_path / "link.foe").symlink_to(real)
    _, next_save = watch(bat(1), "link.foe")
    by_rename(real, bat(2))
    assert "speed = 2" in str(next_save())


def test_it_polls_where_the_system_refuses_a_watch(watch, tmp_path, monkeypatch):
    def refuse(*_paths, **_options):
        raise OSError("OS file watch limit reached")

    monkeypatch.setattr(watching.watchfiles, "watch", refuse)
    _, next_save = watch(bat(1))
    for speed in (2, 3):
        by_rename(tmp_path / "game.foe", bat(speed))
        assert f"speed = {speed}" in str(next_save())


def bats(speed):
    return workbook([["name", "speed"], ["bat", speed]])


def test_a_sheet_is_watched_while_right_and_while_wrong(watch, tmp_path):
    sheet = tmp_path / "bats.csv"
    sheet.write_text("name,speed\nbat,1")
    _, next_save = watch('import "bats.csv"')
    by_rename(sheet, "name,speed\nbat,9:20")
    assert next_save().diagnostics[0].code == "bad-sheet"
    by_rename(sheet, "name;speed\nbat;2,5")
    assert "speed = 2.5" in str(next_save())


def test_excels_save_is_heard_once_and_its_lock_file_never(watch, tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "GRACE_SECONDS", PATIENCE_SECONDS)
    book, draft, old = (tmp_path / name for name in ("bats.xlsx", "5C2F1000", "A1B2C3D4.tmp"))
    book.write_bytes(bats(1))
    _, next_save = watch('import "bats.xlsx"')
    for speed in (2, 3):
        (tmp_path / "~$bats.xlsx").write_bytes(bytes([speed]))
        draft.write_bytes(bats(speed))
        book.rename(old)
        draft.rename(book)
        old.unlink()
        assert f"speed = {speed}" in str(next_save())


def test_half_a_workbook_is_not_believed(watch, tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "GRACE_SECONDS", PATIENCE_SECONDS)
    book, saved = tmp_path / "bats.xlsx", bats(2)
    book.write_bytes(bats(1))
    _, next_save = watch('import "bats.xlsx"')
    looks, read = Queue(), watching._read
    monkeypatch.setattr(watching, "_read", lambda paths: looks.put(seen := read(paths)) or seen)
    book.write_bytes(saved[:2000])
    for _ in range(3):
        while looks.get(timeout=PATIENCE_SECONDS)[book] != saved[:2000]:
            pass
    book.write_bytes(saved)
    assert "speed = 2" in str(next_save())


def test_a_locked_sheet_is_read_once_it_is_free(watch, tmp_path, monkeypatch):
    sheet, read = tmp_path / "bats.csv", Files.read
    sheet.write_text("name,speed\nbat,1")
    _, next_save = watch('import "bats.csv"')

    def locked(files, path, most):
        if path == sheet:
            raise PermissionError(13, "another program has it open")
        return read(files, path, most)

    monkeypatch.setattr(Files, "read", locked)
    by_rename(sheet, "name,speed\nbat,2")
    assert "another program has it open" in next_save().diagnostics[0].message
    monkeypatch.setattr(Files, "read", read)
    assert "speed = 2" in str(next_save())
