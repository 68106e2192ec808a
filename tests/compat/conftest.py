import pytest

from tests.compat.releases import Host
from tests.tiers import ROOT


@pytest.fixture(scope="module")
def today():
    with Host(ROOT) as host:
        yield host


@pytest.fixture(scope="module")
def released(source_1_0):
    with Host(source_1_0) as host:
        yield host
