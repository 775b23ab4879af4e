import os

import pytest

from tests.support.postgres import Postgres, programs
from tests.support.server import Server


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        pytest.skip("PostgreSQL is not installed.")
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """Shared by the tests that only add games to it."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert "Traceback" not in running.errors, running.errors


@pytest.fixture
def own_server(tmp_path):
    """For a test that kills it."""
    with Server(tmp_path) as running:
        yield running


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure in CI. {report.longrepr[2]}"
    return report
