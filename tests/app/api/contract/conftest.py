import pytest

from tests.support.examples import fenced_server, make_calls


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with fenced_server(tmp_path_factory.mktemp("clients")) as running:
        yield running
        assert "Traceback" not in running.errors, running.errors


@pytest.fixture(scope="package")
def document(server):
    return server.http.get("/openapi.json").json()


@pytest.fixture(scope="package")
def answers(server):
    """The answer to each operation's example, by the operation's id."""
    return make_calls(server)
