import pytest

from gridcade._games.snake.network.guest import client
from gridcade._games.snake.network.host.host import Host
from gridcade._games.snake.network.protocol import limits
from tests.support.network import setup_of


@pytest.fixture
def hosting(monkeypatch, caplog):
    """Starts a host on loopback, with no countdown, and stops it after the test."""
    monkeypatch.setattr(limits, "COUNTDOWN", 0)
    # A busy machine must not pass for a silent guest or host.
    monkeypatch.setattr(limits, "HELLO_TIME", 60)
    monkeypatch.setattr(client, "SILENCE", 60)
    monkeypatch.setattr(client, "RETRY_AFTER", 0.01)
    hosts = []

    def start(setup=None, **options):
        hosts.append(Host(setup or setup_of(), **options))
        hosts[-1].start("127.0.0.1", 0)
        return hosts[-1]

    yield start
    for host in hosts:
        host.stop()
    # What the host's thread raises is only logged.
    records = caplog.get_records("call") + caplog.records
    assert [r for r in records if r.name == "asyncio" or "handler failed" in r.msg] == []
