import pytest

from onefold.es_plugin import Collection


@pytest.fixture
def collection(address):
    with Collection(address) as opened:
        yield opened
