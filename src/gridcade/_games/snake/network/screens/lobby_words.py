"""The sentences and labels that describe a lobby and the people in it."""

from gridcade._core.language import tr, trn
from gridcade._core.text import paragraph
from gridcade._games.snake.match.seats import KEYS
from gridcade._games.snake.network.protocol.messages import GameInfo, LobbyState, Player, Watcher
from gridcade._games.snake.network.screens.adapters import seats_of
from gridcade._games.snake.records.labels import twist_name
from gridcade._games.snake.words import PLAIN_CHOICES, game_name
from gridcade._ui.view import Text
from gridcade._ui.words import speed_text

_MOST_NAMED = 2


def describe_game(game: GameInfo) -> str:
    parts = [
        game_name(game.mode, game.title),
        tr(game.map) if game.map else f"{game.width}x{game.height}",
        speed_text(game.speed),
        *map(twist_name, game.twists),
        *(tr(PLAIN_CHOICES[key][1]) for key in game.options),
    ]
    return ", ".join(parts)


def names_in(lobby: LobbyState) -> dict[int, str]:
    """The name to show for each player and watcher, by id."""
    names = seats_of(lobby.players).names()
    players = {player.id: name for player, name in zip(lobby.players, names, strict=True)}
    return players | {
        each.id: each.name or tr("Guest {number}", number=each.number or each.id)
        for each in lobby.watchers
    }


def as_yours(name: str) -> str:
    return tr("{name} (you)", name=name)


def state_of(member: Player | Watcher) -> Text:
    if member.away:
        return Text(tr("away"), "bad")
    if isinstance(member, Watcher):
        return Text(tr("waits for a seat") if member.queued else tr("watches"), "quiet")
    return Text(tr("ready"), "good") if member.ready else Text(tr("not ready"), "quiet")


def keys_at_the_host(lobby: LobbyState) -> dict[int, Text]:
    """The keys of each person at the host's keyboard, by id, if several share it."""
    people = [player.id for player in lobby.players if player.kind == "local"]
    keys = {id: Text(tr(name)) for id, name in zip(people, KEYS, strict=False)}
    return keys if len(people) > 1 else {}


def who_is_awaited(lobby: LobbyState, but: int | None = None) -> str:
    """Whom the next round waits for, or nothing if all are there and ready."""
    names, players = names_in(lobby), [each for each in lobby.players if each.id != but]
    away = [names[player.id] for player in players if player.away]
    late = [names[player.id] for player in players if not (player.away or player.ready)]
    absence = tr("Waiting for {names} to come back.", names=", ".join(away)) if away else ""
    if len(late) > _MOST_NAMED:
        count = trn("{count} player is not ready.", "{count} players are not ready.", len(late))
        return paragraph(absence, count)
    return paragraph(absence, tr("Not ready: {names}.", names=", ".join(late)) if late else "")


def why_seat_was_lost(me: Player | Watcher | None) -> str:
    if me is None or not me.lost_seat:
        return ""
    if me.lost_seat == "not-ready":
        return tr("You were not ready in time, and lost your seat. Your wins are kept.")
    if isinstance(me, Player):
        return tr("You were away for too long, but have a seat again. Your wins are kept.")
    return tr("You were away for too long, and lost your seat. Your wins are kept.")
