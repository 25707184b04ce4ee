import pytest
from hypothesis import settings

from tests.support.terminal import Terminal

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture
def terminal():
    """Starts the real program on a pseudo-terminal, and ends it after the test."""
    started = []

    def start(*args, **options):
        started.append(Terminal(*map(str, args), **options))
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
