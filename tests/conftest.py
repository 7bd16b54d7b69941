"""What holds for every test: the same examples on each run, and no skips in CI."""

import os
import signal

import caps
import pytest
from hypothesis import settings

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


def pytest_configure(config):
    # In the background Ctrl-C is ignored, and every command that a test starts would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    config.addinivalue_line("markers", "heavy: too much work for the machine with the JIT off")


@pytest.fixture
def capped():
    with caps.capped():
        yield


def _forbid_skip(report):
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _forbid_skip((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return _forbid_skip((yield))


def pytest_collection_modifyitems(config, items):
    heavy = [item for item in items if item.get_closest_marker("heavy")]
    if heavy and os.environ.get("NUMBA_DISABLE_JIT") == "1" and not config.option.markexpr:
        config.hook.pytest_deselected(items=heavy)
        items[:] = [item for item in items if item not in heavy]
