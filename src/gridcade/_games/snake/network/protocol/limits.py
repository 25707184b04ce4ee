"""The protocol's version and limits, which docs/protocol.md states. Times are in seconds."""

from gridcade.snake._facade import COLOURS

VERSION = 1  # What every `hello` says, so that any host takes it.
NEWEST_VERSION = 2  # It adds the mode `battlesnake`.

MOST_SNAKES = len(COLOURS)
MOST_MEMBERS = 72
MOST_REMEMBERED = 1000  # Guests who have gone, and may come back to their wins.
LONGEST_NAME = 24
TOP_SPEED = 60  # Moves a second.

# A connection is pending until it is welcomed.
MOST_PENDING = 128
HELLO_TIME = 5.0

GUEST_MESSAGE_BYTES = 1024
HOST_MESSAGE_BYTES = 2 * 1024 * 1024
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 40, 80
SYNC_COST = 20  # In messages.
BYTES_A_SECOND, BYTES_AT_ONCE = 16 * 1024, 128 * 1024
MOST_UNREAD_BYTES = 256 * 1024

PING_EVERY, PONG_TIME = 5.0, 10.0
SEAT_TIME = 30.0  # How long a disconnected guest's seat is kept.
READY_TIME = 60.0  # How long those who are ready wait for the rest.
RETURN_TIME = 1.0  # For a guest who has come back to say what it chose while it was away.
COUNTDOWN = 3.0

MOST_TURNS = 8  # The most turns that the host queues for one snake.
LONGEST_WAIT = 16  # The moves for which a turn may wait for its step.

# A guest takes larger numbers from a host as a breach of the protocol.
MOST_ROUNDS = 1_000_000
LONGEST_WAIT_MS = 3_600_000
