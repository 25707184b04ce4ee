"""Who is at a match, and which of them have seats."""

import hmac
import itertools
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from gridcade._games.snake.network.host.unique_names import unique_name
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.wire import Message, encode
from gridcade.snake._facade import COLOURS


class Channel(Protocol):
    """How the host sends to one guest. Neither method waits."""

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def is_secret(guess: str, secret: str) -> bool:
    return guess.isascii() and hmac.compare_digest(guess, secret)


@dataclass(eq=False)
class Member:
    """A person or a bot at the match, who plays or watches."""

    id: int
    kind: str  # "guest", "local" or "bot".
    wants_a_seat: bool
    name: str = ""  # A bot's is its skill.
    number: int = 0  # A person's, as in "Player 3". Nobody else ever gets it.
    channel: Channel | None = None
    has_a_seat: bool = False
    said_ready: bool = False
    wins: int = 0
    lost_seat: str | None = None  # Why, "away" or "not-ready", until it next chooses or plays.
    token: str = field(default_factory=new_secret)

    @property
    def is_a_bot(self) -> bool:
        return self.kind == "bot"

    @property
    def is_away(self) -> bool:
        return self.kind == "guest" and self.channel is None

    @property
    def is_ready(self) -> bool:
        return self.said_ready or self.kind != "guest"

    def identity(self, seat: int) -> Message:
        """Return the member's fields that the `lobby` and `round` messages share."""
        looks = {"colour": COLOURS[seat], "pattern": seat}
        return {**self.naming(), "kind": self.kind, **looks, "wins": self.wins}

    def naming(self) -> Message:
        return {"id": self.id, "name": self.name} | ({"number": self.number} if self.number else {})

    def presence(self) -> Message:
        return {"away": self.is_away} | ({"lost_seat": self.lost_seat} if self.lost_seat else {})


class Roster:
    """The members of a match. It also remembers the guests who have gone, with their wins."""

    def __init__(self) -> None:
        self.seats = limits.MOST_SNAKES  # Fewer, on a field that has no room for so many.
        self._members: dict[int, Member] = {}
        self._gone: list[Member] = []
        self._ids, self._numbers = itertools.count(1), itertools.count(1)

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self._members.values()))

    def __len__(self) -> int:
        return len(self._members)

    @property
    def players(self) -> list[Member]:
        """The members who have seats, people before bots."""
        return sorted((m for m in self if m.has_a_seat), key=lambda member: member.is_a_bot)

    @property
    def has_a_free_seat(self) -> bool:
        return len(self.players) < self.seats

    def find(self, id: int) -> Member | None:
        return self._members.get(id)

    def holder_of(self, token: str) -> Member | None:
        """Return the guest with this reconnection token, whether still a member or gone."""
        guests = (member for member in (*self, *self._gone) if member.kind == "guest")
        return next((guest for guest in guests if is_secret(token, guest.token)), None)

    def add(self, kind: str, name: str, wants_a_seat: bool = True) -> Member:
        number = 0 if kind == "bot" else next(self._numbers)
        member = Member(next(self._ids), kind, wants_a_seat, name, number)
        self._enter(member)
        return member

    def bring_back(self, member: Member) -> None:
        """Readmit a guest who had gone, at the end of the queue for seats."""
        self._gone.remove(member)
        self._enter(member)

    def remove(self, member: Member, may_come_back: bool) -> None:
        del self._members[member.id]
        member.has_a_seat = member.said_ready = False
        if may_come_back:
            self._gone.append(member)
        if len(self._gone) > limits.MOST_REMEMBERED:
            self._gone.remove(min(self._gone, key=lambda guest: guest.wins))
        self.fill_seats()

    def clear_wins(self) -> None:
        for member in (*self, *self._gone):
            member.wins = 0

    def rename(self, member: Member, wish: str) -> None:
        """Give a person a unique name. The names of departed guests with wins stay taken."""
        if not member.is_a_bot:
            people = [m for m in self if not m.is_a_bot] + [m for m in self._gone if m.wins]
            member.name = unique_name(wish, (m.name for m in people if m is not member))

    def set_watching(self, member: Member, is_watching: bool) -> None:
        member.wants_a_seat, member.lost_seat = not is_watching, None
        if is_watching:
            member.has_a_seat = member.said_ready = False
        self.fill_seats()

    def fill_seats(self) -> None:
        """Give the free seats to those who want one, in the order in which they came."""
        for member in self:
            if member.wants_a_seat and not member.has_a_seat and self.has_a_free_seat:
                member.has_a_seat = True

    def broadcast(self, message: Message, own: Mapping[Member, Message] | None = None) -> None:
        """Send to everyone, players first. Those in `own` get their own message instead."""
        text = encode(message)
        for member in sorted(self, key=lambda member: not member.has_a_seat):
            if member.channel:
                member.channel.send(encode(own[member]) if own and member in own else text)

    def describe(self) -> Message:
        players = [
            {**member.identity(seat), "ready": member.is_ready, **member.presence()}
            for seat, member in enumerate(self.players)
        ]
        watchers = [
            {**m.naming(), "queued": m.wants_a_seat, **m.presence()}
            for m in self
            if not m.has_a_seat
        ]
        return {"players": players, "watchers": watchers}

    def _enter(self, member: Member) -> None:
        self._members[member.id] = member
        self.rename(member, member.name)
        self.fill_seats()
