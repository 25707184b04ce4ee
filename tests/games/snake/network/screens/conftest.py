import pytest

from tests.support.evening import Evening


@pytest.fixture
def evening():
    with Evening() as evening:
        yield evening
