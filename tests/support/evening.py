"""The screens of a host and its guests, with no socket between, on one clock that is wound."""

from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import patch

from gridcade._games.snake.match.game_choice import ChosenGame
from gridcade._games.snake.match.seats import Seats
from gridcade._games.snake.network.guest import guest
from gridcade._games.snake.network.host import rounds
from gridcade._games.snake.network.host.host import Host
from gridcade._games.snake.network.protocol.wire import Fields, decode
from gridcade._games.snake.network.screens import host_lobby
from gridcade._games.snake.network.screens.guest_lobby import GuestLobby
from gridcade.snake._facade import load_variant
from tests.support.network import PromptThreads, WoundLoop
from tests.support.player import Player

# The first is as long as a link on a home network gets.
LINKS = [
    f"http://{place}:8765/#Zk3vR1x0bC9mQ2hYc1d4Zw" for place in ("192.168.178.100", "10.0.0.7")
]


class Loop(WoundLoop):
    call_soon_threadsafe = WoundLoop.call_soon
    run_forever = None  # The host's thread is never started.


class WoundHost(Host):
    def __init__(self, loop, *args, **options):
        with patch("gridcade._games.snake.network.host.host.PunctualLoop", lambda: loop):
            super().__init__(*args, **options)
        assert self._loop is loop, "a real loop that nobody runs would never end a round"
        self.room = self._room
        self.room.rounds._threads = PromptThreads()

    def start(self, bind, port):
        self.links = LINKS

    def stop(self):
        self.room.close()


class Channel:
    """A guest's connection, which a test can cut."""

    def __init__(self, room, **hello):
        self.room, self.inbox = room, guest.Inbox()
        self.guest = guest.Guest(self.inbox, self.say, "the host")
        self.member = room.admit(self, Fields(hello))

    def say(self, message):
        self.room.handle(self.member, Fields(message))

    def send(self, text):
        self.inbox.put(decode(text), len(text))

    def close(self):
        pass

    def cut(self):
        self.room.lose(self.member)
        self.inbox.set_state(guest.ConnectionState.RECONNECTING)

    def mend(self):
        self.member = self.room.admit(self, Fields({"token": self.member.token}))


class Evening(ExitStack):
    """`make` gives a `Player` or a `Window` for a first screen."""

    def __init__(self, make=Player):
        super().__init__()
        self.loop, self.make, self.screens = Loop(), make, []
        clock = SimpleNamespace(perf_counter=self.loop.time)
        for module, name, stand_in in (
            (guest, "time", clock),
            (rounds, "secrets", SimpleNamespace(randbits=lambda _: 1)),
            (host_lobby, "Host", self._new_host),
        ):
            self.enter_context(patch.object(module, name, stand_in))

    def _new_host(self, *args, **options):
        self.host = WoundHost(self.loop, *args, **options)
        return self.host

    def open(self, first_screen, **options):
        screen = self.make(first_screen, **options)
        self.screens.append(screen)
        self.callback(screen.app.context.store.close)
        self.callback(screen.app.close)
        self.wait(0.2)
        return screen

    def hosting(self, people=1, bots=(), variant="arcade", mode="survival", speed=10, **options):
        def lobby(context):
            game = ChosenGame(context, load_variant(variant), mode, speed)
            return host_lobby.start_hosting(context, game, Seats(people, bots), "", 0)

        return self.open(lobby, **options)

    def call(self, name, **hello):
        """A guest with no screen."""
        return Channel(self.host.room, name=name, **hello)

    def joining(self, name, **hello):
        channel = self.call(name, **hello)
        screen = self.open(lambda context: GuestLobby(context, channel.guest))
        screen.channel = channel
        return screen

    def wait(self, seconds=0.2):
        for _ in range(round(seconds * 20)):
            self.loop.wind(0.05)
            for screen in self.screens:
                screen.now += 0.05
                if screen.app.running and screen.app.wait() == 0:  # As a loop would sleep.
                    screen.app.tick()

    def play_out(self):
        """To the standings, and until they take keys."""
        self.wait()
        while self.host.room.rounds.current:
            self.wait()
        self.wait(1)


def network_screens(make):
    """Each screen of a host and a guest at its fullest, with its name."""
    with Evening(make) as evening:
        host = evening.hosting(people=2, bots=("easy",) * 2)
        yield "lobby", host
        friend = evening.joining("Zed")
        for number in range(7):
            evening.call(f"Zed {number}" + " Zed" * number)
        evening.wait()
        yield "lobby-full", host
        yield "lobby-guest", friend
        for id in ("link", "game", "add", "watchers", "go"):
            host.app.click(id)
            yield f"lobby-{id}", host
            host.app.press("esc")
        for screen, name in ((host, "host"), (friend, "guest")):
            for key, dialog in (("?", "help"), ("esc", "leave")):
                screen.app.press(key)
                yield f"{name}-{dialog}", screen
                screen.app.press("esc")
        evening.host.start_round()
        evening.wait()
        yield "guest-play", friend
        friend.channel.cut()
        evening.wait()
        yield "guest-cut-off", friend
        friend.channel.mend()
        for member in evening.host.room.roster.players[1:]:
            evening.host.room.rounds.current.give_up(member)
        evening.play_out()
        yield "host-standings", host
        yield "guest-standings", friend
        evening.host.stop()
        evening.wait()
        yield "guest-farewell", friend
