import pytest

from tests.compat.releases import COMMITS, Host
from tests.tiers import ROOT


@pytest.fixture(scope="module")
def today():
    with Host(ROOT) as host:
        yield host


@pytest.fixture(scope="module", params=COMMITS)
def released(request, source_of):
    """The command line of each earlier release."""
    with Host(source_of(request.param)) as host:
        yield host
