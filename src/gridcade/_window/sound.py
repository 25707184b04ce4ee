"""Plays the sound effects through pygame's mixer."""

from contextlib import suppress

import pygame

from gridcade._pixels.sound import RANK, RATE, SOUNDS, samples
from gridcade._window.system import hushed


class Speaker:
    """Plays sounds by name. With no audio device it is silent."""

    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        self._unmade: list[str] = []

    def start(self) -> None:
        with hushed(), suppress(pygame.error):
            pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            self._unmade = list(RANK)

    def make_next_sound(self) -> None:
        """Make one sound, if any is left. Making them all at once would hold up the first keys."""
        if self._unmade:
            name = self._unmade.pop()
            self._sounds[name] = pygame.mixer.Sound(buffer=samples(SOUNDS[name]))

    def play(self, name: str) -> None:
        if name in self._sounds:
            self._sounds[name].play()
