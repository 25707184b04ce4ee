"""Who is at a match, under which unique names, and which of them have seats."""

import hmac
import itertools
import re
import secrets
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol

from gridcade._games.snake.network.host.page_server import catalogs
from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.messages import cut_to, plain_text
from gridcade._games.snake.network.protocol.wire import Message, encode
from gridcade.snake._facade import COLOURS

# Joiners and variation selectors, which at most change how their neighbours are drawn.
_STYLING = re.compile("[\u034f\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_AS_LATIN = str.maketrans("авекмнорстухіјѕ", "abekmhopctyxijs")
_RESERVED = ("player", "guest", "bot", "bot-short", "you")  # Keys of the page's catalogs.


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
    version: int = limits.NEWEST_VERSION  # The newest version of the protocol that it reads.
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

    def seat_fields(self, seat: int) -> Message:
        """Return the member's fields that the `lobby` and `round` messages share."""
        looks = {"colour": COLOURS[seat], "pattern": seat}
        return {**self.name_fields(), "kind": self.kind, **looks, "wins": self.wins}

    def name_fields(self) -> Message:
        return {"id": self.id, "name": self.name} | ({"number": self.number} if self.number else {})

    def away_fields(self) -> Message:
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

    def clear_readiness(self) -> None:
        for member in self:
            member.said_ready = False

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
            {**member.seat_fields(seat), "ready": member.is_ready, **member.away_fields()}
            for seat, member in enumerate(self.players)
        ]
        watchers = [
            {**m.name_fields(), "queued": m.wants_a_seat, **m.away_fields()}
            for m in self
            if not m.has_a_seat
        ]
        return {"players": players, "watchers": watchers}

    def _enter(self, member: Member) -> None:
        self._members[member.id] = member
        self.rename(member, member.name)
        self.fill_seats()


def unique_name(wish: str, taken: Iterable[str]) -> str:
    """The name wished for, with a number after it if it could be mistaken for another."""
    wish = name = plain_text(wish)
    if not _likeness(wish):
        return ""
    likenesses, number = set(map(_likeness, taken)), 1
    while _likeness(name) in likenesses or _is_reserved(name):
        number += 1
        name = _with_ending(wish, f" {number}")
        if _is_reserved(wish) or _is_reserved(name):
            name = _with_ending(wish, f" #{number}")
    return name


def _with_ending(name: str, ending: str) -> str:
    return cut_to(name, limits.LONGEST_NAME - len(ending)) + ending


def _likeness(name: str) -> str:
    """A key that is equal for names that look the same."""
    letters = unicodedata.normalize("NFKC", _STYLING.sub("", name)).casefold()
    return "".join(letters.translate(_AS_LATIN).split())


def _is_reserved(name: str) -> bool:
    """Whether a screen, in any language, might call someone else this, as with "Player 2"."""
    return _reserved_names().fullmatch(_likeness(name)) is not None


@cache
def _reserved_names() -> re.Pattern[str]:
    forms = (re.escape(_likeness(words[key])) for words in catalogs().values() for key in _RESERVED)
    pattern = "|".join(forms).replace(re.escape("{number}"), r"\d+")
    return re.compile(pattern.replace(re.escape("{bot_title}"), r"\w+"))
