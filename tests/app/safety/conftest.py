import pytest

from tests.support.examples import fenced_server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with fenced_server(tmp_path_factory.mktemp("safety")) as running:
        yield running
        assert "Traceback" not in running.errors, running.errors
