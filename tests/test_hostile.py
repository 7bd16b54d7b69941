"""`foe run` ends quickly on a script that asks for the impossible."""

import pytest
from caps import running
from hostile import HOSTILE


@pytest.mark.parametrize(("script", "error"), HOSTILE.values(), ids=HOSTILE)
def test_foe_run_gives_a_result_or_an_error_with_its_line(tmp_path, script, error):
    with running(tmp_path, script, "run", "game.foe", "--for", "1s", "--player", "none") as process:
        said, _ = process.communicate()
    assert process.returncode == (1 if error else 0), said
    assert "Traceback" not in said
    assert (f"error[{error[0]}]" in said and f"game.foe:{error[1]}:" in said) if error else "0:01.00" in said
