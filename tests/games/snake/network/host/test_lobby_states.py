"""The lobby as a state machine: guests come, reload, sleep, leave and are removed in any order."""

from collections import Counter
from dataclasses import dataclass

import pytest
from hypothesis import seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from gridcade._games.snake.network.protocol import limits
from gridcade._games.snake.network.protocol.wire import Fields
from tests.support.network import Table, Visitor, setup_of

SEATS, WINS_NEEDED = 4, 3
NAMES = st.sampled_from(["", "Ann", "ann", "Ann 2", "Player 2"])
ANYONE = st.integers(0, 11)


@dataclass(eq=False)
class Person:
    """What a guest's own device knows, and what ought to be true of that guest."""

    visitor: Visitor
    secret: str
    id: int
    token: str
    number: int
    wins: int = 0
    away_since: float | None = None
    has_left: bool = False
    is_removed: bool = False
    had_a_seat: bool = False

    @property
    def is_here(self):
        return self.away_since is None and not (self.has_left or self.is_removed)


class Lobby(RuleBasedStateMachine):
    def __init__(self, auto, reached):
        super().__init__()
        self.table = Table(setup_of(mode="survival", wins_needed=WINS_NEEDED), auto=auto)
        self.room, self.loop, self.auto = self.table.room, self.table.loop, auto
        self.room.roster.seats = SEATS
        self.people, self.reached, self.is_match_over = [], reached, False
        self.start, self.room.rounds.start = self.room.rounds.start, self.check_and_start

    def check_and_start(self, setup):
        players = self.room.roster.players
        if self.auto:
            for person in self.people:
                if person.visitor.member in players:
                    assert person.is_here
                    assert person.visitor.member.said_ready
        if self.is_match_over:
            self.is_match_over = False
            for person in self.people:
                person.wins = 0
        self.start(setup)

    def pick(self, number, condition=lambda person: person.is_here):
        """A list of one, or of none."""
        fitting = [person for person in self.people if condition(person)]
        return [fitting[number % len(fitting)]] if fitting else []

    def cut_off(self, person):
        self.room.lose(person.visitor.member)
        person.away_since = self.loop.now

    def connect(self, person):
        hello = {"secret": person.secret, "token": person.token}
        code = self.room.why_refused(Fields(hello))
        is_link_old = person.secret != self.room.secret
        if person.is_removed:
            assert code == "removed"
            self.reached[code] += 1
            return
        assert code == ""
        self.reached["back by an old link"] += is_link_old
        self.reached["back by an old link after quitting"] += is_link_old and person.has_left
        self.reached["back late to wins"] += bool(person.wins) and not self.is_listed(person)
        person.away_since, person.has_left = None, False
        person.visitor = self.table.visit(**hello)
        assert person.visitor.latest("welcome")["id"] == person.id

    def get_ready(self, but=()):
        for person in self.people:
            if person.is_here and person not in but:
                person.visitor.guest.set_ready(True)

    def is_listed(self, person):
        if person.away_since is None:
            return person.is_here
        return not person.is_removed and self.loop.now < person.away_since + limits.SEAT_TIME

    @initialize()
    def three_come_and_play(self):
        for name in ("Ann", "Bob", ""):
            self.come(name)
        self.play_a_round(winner=0)

    @precondition(lambda self: len(self.people) < 6)
    @rule(name=NAMES)
    def come(self, name):
        visitor = self.table.visit(name=name)
        welcome = visitor.latest("welcome")
        known_by = welcome["id"], welcome["token"], len(self.people) + 1
        self.people.append(Person(visitor, self.room.secret, *known_by))

    @rule(who=ANYONE, ready=st.booleans())
    def say_ready(self, who, ready):
        for person in self.pick(who):
            person.visitor.guest.set_ready(ready)

    @rule(but=ANYONE, seconds=st.sampled_from([61, 0, 55]))
    def all_but_one_get_ready(self, but, seconds):
        self.get_ready(but=self.pick(but))
        self.loop.wind(seconds)

    @rule(who=ANYONE, was_ready=st.booleans())
    def one_sleeps_and_the_rest_get_ready(self, who, was_ready):
        self.say_ready(who, was_ready)
        self.loop.wind(0)
        self.sleep(who, seconds=0)
        self.get_ready()

    @rule(who=ANYONE, name=NAMES)
    def rename(self, who, name):
        for person in self.pick(who):
            person.visitor.guest.set_name(name)

    @rule(who=ANYONE, watch=st.booleans())
    def watch_or_play(self, who, watch):
        for person in self.pick(who):
            person.visitor.guest.set_watching(watch)
            person.had_a_seat &= not watch

    @rule(who=ANYONE, seconds=st.sampled_from([0.5, 31]))
    def reload(self, who, seconds):
        for person in self.pick(who):
            self.cut_off(person)
            self.loop.wind(seconds)
            self.connect(person)

    @rule(who=ANYONE, seconds=st.sampled_from([0, 31]))
    def sleep(self, who, seconds):
        for person in self.pick(who):
            self.cut_off(person)
        self.loop.wind(seconds)

    @rule(who=ANYONE)
    def one_sleeps_and_another_takes_the_seat(self, who):
        for person in self.pick(who):
            self.cut_off(person)
            while self.room.roster.has_a_free_seat or len(self.room.roster) == SEATS:
                self.come("")
            self.loop.wind(31)
            self.connect(person)

    @rule(who=ANYONE)
    def come_back(self, who):
        for person in self.pick(who, lambda person: not person.is_here):
            self.connect(person)

    @rule(who=ANYONE)
    def leave(self, who):
        for person in self.pick(who):
            person.visitor.guest.leave()
            person.has_left, person.had_a_seat = True, False

    @rule(who=ANYONE)
    def remove(self, who):
        for person in self.pick(who, self.is_listed):
            secret, person.is_removed = self.room.secret, True
            self.room.remove(person.visitor.member)
            assert self.room.why_refused(Fields({"secret": secret})) == "secret"

    @rule(seconds=st.sampled_from([5, 25, 31, 61]))
    def wait(self, seconds):
        self.loop.wind(seconds)

    @rule(winner=ANYONE)
    def play_a_round(self, winner):
        """The others give up. Until then it stays in its countdown."""
        if self.auto:
            self.get_ready()
            self.loop.wind(0)
        elif not self.table.playing and len(self.room.roster.players) > 1:
            self.table.start()
        if playing := self.table.playing:
            for number, member in enumerate(playing.players):
                if number != winner % len(playing.players):
                    playing.give_up(member)
            self.room.rounds._timer.cancel()
            self.room.rounds._move(playing)
            assert playing.contest.over
            for person in self.people:
                if playing.contest.winner is not None:
                    person.wins += person.id == playing.players[playing.contest.winner].id
                self.is_match_over |= person.wins == WINS_NEEDED

    @invariant()
    def all_see_the_truth(self):
        self.loop.wind(2.01)  # For the latest lobby to reach everyone.
        listed = {person.id: person for person in self.people if self.is_listed(person)}
        for person in (each for each in self.people if each.is_here):
            lobby, me = person.visitor.guest.lobby, person.visitor.guest.me
            everyone = (*lobby.players, *lobby.watchers)
            # A seat may have run out since the latest lobby was sent.
            assert {each.id for each in everyone if not each.away} == {
                id for id, each in listed.items() if each.is_here
            }
            assert listed.keys() <= {each.id for each in everyone}
            names = [each.name.casefold() for each in everyone if each.name]
            assert len(names) == len({*names} - {"player 2"})
            assert me.number == person.number
            has_a_seat = me in lobby.players
            if has_a_seat:
                assert me.wins == person.wins
            elif person.had_a_seat:
                assert me.lost_seat, "a guest who loses a seat is told why"
                self.reached[f"lost a seat: {me.lost_seat}"] += 1
            person.had_a_seat = has_a_seat

    @invariant()
    def no_seat_is_wasted_and_no_round_is_overdue(self):
        roster = self.room.roster
        assert len(roster.players) == min(SEATS, sum(member.wants_a_seat for member in roster))
        assert {member.id for member in roster} == {p.id for p in self.people if self.is_listed(p)}
        if self.auto and len(roster.players) > 1 and not self.table.playing:
            ready = [each for each in roster.players if each.said_ready and not each.is_away]
            assert ready != roster.players
            self.reached["waited for"] += all(m in ready or m.is_away for m in roster.players)


@pytest.mark.parametrize("auto", [True, False], ids=["headless", "hosted"])
def test_nobody_loses_a_seat_or_wins_unawares(auto, monkeypatch):
    monkeypatch.setattr(limits, "COUNTDOWN", 3600)
    reached = Counter()
    run_state_machine_as_test(
        seed(1)(lambda: Lobby(auto, reached)),
        settings=settings(max_examples=80, stateful_step_count=40, deadline=None, database=None),
    )
    cases = {"removed", "back by an old link", "back by an old link after quitting"}
    cases |= {"back late to wins", "lost a seat: away"}
    if auto:
        cases |= {"waited for", "lost a seat: not-ready"}
    assert set(+reached) == cases
