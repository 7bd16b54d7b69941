"""Which sheets are read again after a save."""

import gc
import weakref

from foescript.dsl import compile_file
from foescript.dsl.sheets import reading, rows
from foescript.dsl.sheets.latest import keep_latest


def test_a_save_reads_one_sheet_of_a_hundred(tmp_path, monkeypatch):
    for number in range(100):
        (tmp_path / f"{number}.csv").write_text(f"name,health\nbat{number},1\n")
    (tmp_path / "main.foe").write_text("".join(f'import "{number}.csv"\n' for number in range(100)))
    compile_file(tmp_path / "main.foe")

    split, read, seen = reading.split_cells, rows._Reader.read, []
    monkeypatch.setattr(reading, "split_cells", lambda text: seen.append(text) or split(text))
    monkeypatch.setattr(rows._Reader, "read", lambda reader: seen.append("its rows") or read(reader))
    (tmp_path / "7.csv").write_bytes(b"name,health\nbat7,55\n")
    plan = compile_file(tmp_path / "main.foe")
    assert seen == ["name,health\nbat7,55\n", "its rows"]
    assert dict(plan.declarations["bat7"].stats)["health"].value == 55


def test_the_old_readings_of_a_sheet_are_let_go():
    read = keep_latest(lambda _text, name: name)(lambda text, _name: {text})
    readings = [weakref.ref(read(f"save {number}", "bats.csv")) for number in range(10)]
    gc.collect()
    assert [each() for each in readings if each()] == [{"save 8"}, {"save 9"}]
