import pytest

from tests.cli.shell import Shell


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.fixture
def hit():
    return Shell()


@pytest.fixture
def pool(hit):
    hit("new --game pool")
    return hit


@pytest.fixture
def step(hit):
    hit("new --game step")
    return hit
