"""Who is at a match, and which of them have seats."""

from __future__ import annotations

import hmac
import itertools
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from gridcade._net import limits
from gridcade._net.names import own_name
from gridcade._net.wire import Message, encode
from gridcade.snake._facade import COLOURS


class Channel(Protocol):
    """The way to one guest. Neither method waits."""

    def send(self, text: str) -> None: ...

    def close(self) -> None: ...


def new_secret() -> str:
    return secrets.token_urlsafe(16)


def is_secret(guess: str, secret: str) -> bool:
    return guess.isascii() and hmac.compare_digest(guess, secret)


@dataclass(eq=False)
class Member:
    id: int
    kind: str  # "guest", "local" or "bot".
    wants_a_seat: bool
    name: str = ""  # A bot's is its skill.
    channel: Channel | None = None
    has_a_seat: bool = False
    said_ready: bool = False
    wins: int = 0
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
        """How it is known, in the lobby and in a round."""
        looks = {"colour": COLOURS[seat], "pattern": seat}
        return {"id": self.id, "name": self.name, "kind": self.kind, **looks, "wins": self.wins}


class Roster:
    def __init__(self) -> None:
        self.seats = limits.MOST_SNAKES  # Fewer, on a field that has no room for so many.
        self._members: dict[int, Member] = {}
        self._ids = itertools.count(1)

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self._members.values()))

    def __len__(self) -> int:
        return len(self._members)

    @property
    def players(self) -> list[Member]:
        """People come before bots, as in every match."""
        return sorted((m for m in self if m.has_a_seat), key=lambda member: member.is_a_bot)

    @property
    def has_a_free_seat(self) -> bool:
        return len(self.players) < self.seats

    def find(self, id: int) -> Member | None:
        return self._members.get(id)

    def holder_of(self, token: str) -> Member | None:
        return next((m for m in self if m.kind == "guest" and is_secret(token, m.token)), None)

    def add(self, kind: str, name: str, wants_a_seat: bool = True) -> Member:
        member = Member(next(self._ids), kind, wants_a_seat, name)
        self._members[member.id] = member
        self.rename(member, name)
        self.fill_seats()
        return member

    def remove(self, member: Member) -> None:
        del self._members[member.id]
        self.fill_seats()

    def rename(self, member: Member, wish: str) -> None:
        if not member.is_a_bot:
            others = (m.name for m in self if m is not member and not m.is_a_bot)
            member.name = own_name(wish, others)

    def set_watching(self, member: Member, is_watching: bool) -> None:
        member.wants_a_seat = not is_watching
        if is_watching:
            member.has_a_seat = member.said_ready = False
        self.fill_seats()

    def fill_seats(self) -> None:
        """Those who came first are served first."""
        for member in self:
            if member.wants_a_seat and not member.has_a_seat and self.has_a_free_seat:
                member.has_a_seat = True

    def broadcast(self, message: Message, own: Mapping[Member, Message] | None = None) -> None:
        """Some may have their `own` in its place. Players come first, as they have to act on it."""
        text = encode(message)
        for member in sorted(self, key=lambda member: not member.has_a_seat):
            if member.channel:
                member.channel.send(encode(own[member]) if own and member in own else text)

    def describe(self) -> Message:
        players = [
            {**member.identity(seat), "ready": member.is_ready, "away": member.is_away}
            for seat, member in enumerate(self.players)
        ]
        watchers = [
            {"id": m.id, "name": m.name, "away": m.is_away, "queued": m.wants_a_seat}
            for m in self
            if not m.has_a_seat
        ]
        return {"players": players, "watchers": watchers}
