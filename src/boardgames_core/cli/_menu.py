"""Turning what a person types into an action, without their having to know the notation."""

from __future__ import annotations

import copy
import textwrap
from collections.abc import Sequence

from ..drawing import TextCanvas
from ..engine import Action, ActionPictures, Game, State, View
from ..engine._door import one_round, tidy
from ..errors import IllegalActionError
from ._terminal import Terminal

_LONGEST_MENU = 12
_WIDTH = 78


class Menu:
    """The choices of one step. Many are offered in two stages: a first word, then its actions."""

    def __init__(self, game: Game[State, View], terminal: Terminal) -> None:
        self._game, self._terminal = game, terminal
        self._actions = game.legal_actions()
        self._groups: dict[str, list[Action]] = {}
        for action in self._actions:
            self._groups.setdefault(_parts(action)[0], []).append(action)
        self._numbered: Sequence[Action] = ()

    def offer(self) -> None:
        """Say what can be typed."""
        actions, self._numbered = self._actions, ()
        if len(actions) == 1:
            self._terminal.say(f"Press Enter for: {actions[0]}")
        elif len(self._groups) == 1 and any(_parts(each)[1].isdecimal() for each in actions):
            # Numbering these would make "4" mean one thing in the list and another on the die.
            self._wrapped(f"Type one of: {', '.join(map(str, actions))}")
        elif len(actions) <= _LONGEST_MENU or len(self._groups) == 1:
            self._number(actions)
        else:
            self._wrapped(f"Type one of these to see its choices: {' '.join(self._groups)}")

    def repeat(self) -> None:
        """Show again whatever was last offered."""
        if self._numbered:
            self._number(self._numbered)
        else:
            self.offer()

    def read(self, typed: str) -> list[Action | str]:
        """Return what to play. It is nothing after showing more choices, or what is wrong."""
        text, game = tidy(typed), self._game
        if len(self._actions) == 1:
            only = self._actions[0]
            if text and game.manual_chance and game.chance is None and game.why_not(text):
                # At a real table the die has been thrown already, so its result will do.
                ahead = copy.copy(game)
                ahead.play(only)
                if ahead.chance is not None:
                    result = Menu(ahead, self._terminal)._completed(text)
                    if (refusal := ahead.why_not(result)) is not None:
                        raise IllegalActionError(refusal)
                    return [only, result]
            if text in ("", "1"):
                return [only]
        if not text:
            self.offer()
            return []
        word, _, number = text.rpartition(" ")
        choices = self._groups.get(word, []) if word else self._numbered
        # In "e4 2" the number picks a choice, and in "die 2" it is part of the action.
        spelt = word and any(_parts(choice)[1].isdecimal() for choice in choices)
        if number.isdecimal() and choices and not spelt:
            # With a leading 0 it is no number from the list, but the start of some notation.
            if len(number) < 6 and number[0] != "0" and 1 <= int(number) <= len(choices):
                return [choices[int(number) - 1]]
            self._terminal.say(f"Choose a number from 1 to {len(choices)}.")
            return []
        group = self._groups.get(text.replace(" ", ""), [])
        if any(_parts(action)[1] for action in group):
            self._number(group)
            return []
        return [self._completed(text)]

    def _completed(self, text: str) -> str:
        """Complete half an action, so that a refusal is about the half that was typed."""
        word, rest = _parts(self._actions[0])
        halves = [f"{word} {text}"] if len(self._groups) == 1 else []
        for attempt in (text, *halves, f"{text} {rest}"):
            refusal = self._game.why_not(attempt)
            if refusal is None and attempt in (text, *halves):
                return attempt
            if refusal is not None and refusal.code != "unreadable":
                return attempt
        return text

    def _number(self, actions: Sequence[Action]) -> None:
        self._numbered = actions
        rules = one_round(self._game.rules)[0]
        draw = rules.draw_action if isinstance(rules, ActionPictures) else lambda action: None
        labels = list(map(str, actions))
        if actions is not self._actions:  # the first word, said once, lets more fit in a row
            self._terminal.say(f"{_parts(actions[0])[0]}:")
            labels = [_parts(action)[1] or str(action) for action in actions]
        blocks = [
            f"{number}) {label}\n{draw(action) or ''}".rstrip()
            for number, (action, label) in enumerate(zip(actions, labels, strict=True), 1)
        ]
        width = 2 + max(len(line) for block in blocks for line in block.split("\n"))
        height = max(block.count("\n") for block in blocks)
        columns, canvas = max(1, (_WIDTH + 2) // width), TextCanvas()
        for place, block in enumerate(blocks):
            row, column = divmod(place, columns)
            canvas.put((column * width, row * (height + 1 + bool(height))), block)
        self._terminal.say(str(canvas))

    def _wrapped(self, text: str) -> None:
        self._terminal.say(textwrap.fill(text, _WIDTH, break_on_hyphens=False))


def _parts(action: Action) -> tuple[str, str]:
    word, _, rest = str(action).partition(" ")
    return word, rest
