"""A game at the terminal."""

from __future__ import annotations

import copy
from collections.abc import Sequence

from ..bots import bot_rng
from ..drawing import printable
from ..engine import Bot, Game, State, View, to_json
from ..engine._door import one_round, write_file
from ..errors import IllegalActionError, OptionError
from ._menu import Menu
from ._saving import SaveFile
from ._terminal import Terminal

_HELP = """\
Type one of the choices, its number, or a whole action in the game's notation. Also:
  board   draw the position again
  undo    take back the last move that a person made
  help    show this
  quit    save and leave"""

_QUIT = "quit", "exit"
# For the latest events, the choices and the prompt.
_ROWS_BELOW = 20
# Under some house rules bots can go on for ever.
_MOST_BOT_MOVES = 10_000


class Table:
    """People, who share one keyboard, and bots. ``None`` among the bots is a person's seat."""

    def __init__(
        self,
        game: Game[State, View],
        bots: Sequence[Bot | None],
        terminal: Terminal,
        file: SaveFile,
        svg_path: str | None,
    ) -> None:
        self._game, self._bots, self._terminal = game, bots, terminal
        self._file, self._svg_path = file, svg_path
        people = [seat for seat, bot in enumerate(bots) if bot is None]
        self._shared = len(people) > 1
        # The one view that may be on show whoever is looking.
        self._safe_seat = people[0] if len(people) == 1 else None
        self._on_screen = self._safe_seat
        self._warned = False
        self._notices: list[str] = []
        self._told: dict[int | None, int] = {}
        self._catch_up()

    def play(self) -> None:
        """Play to the end, or until someone quits."""
        game, bot_moves = self._game, 0
        while not game.is_over:
            bot = self._bots[game.to_move]
            if bot is None or game.chance is not None:
                bot_moves = 0
                if not self._ask():
                    return
            else:
                bot_moves += 1
                if bot_moves > _MOST_BOT_MOVES * one_round(game.rules)[1]:
                    raise OptionError(f"the bots have made {bot_moves - 1:,} moves with no end")
                # The same position gets the same reply, after an undo or a resume too.
                game.play(bot(game.turn(bot_rng(game.seed, len(game._actions)))))
            self.write_files()
        self._look_as(self._safe_seat)
        self._tell()
        self._terminal.say(f"\n{game.text(self._on_screen)}")

    def write_files(self) -> None:
        """Bring the record and the picture up to date."""
        if self._svg_path is not None:
            write_file(self._svg_path, self._game.svg(self._safe_seat))
        if (path := self._file.path) is not None:
            self._file.write(self._game)
            if self._file.path != path:
                self.notify(f"Something else has changed {path}. Saving to {self._file.path}.")

    def notify(self, text: str) -> None:
        """Say something under the next picture, where it is seen."""
        self._notices.append(text)

    def _ask(self) -> bool:
        """Get one move or an undo from the keyboard. Return false if they quit."""
        game, say = self._game, self._terminal.say
        own_turn = self._bots[game.to_move] is None
        seat = game.to_move if own_turn else self._safe_seat
        if self._look_as(seat):
            # Whoever moved last is still looking, so nothing but Enter may show the next hand.
            prompt = f"Pass the keyboard to {game.names[game.to_move]}, and press Enter. "
            while word := self._terminal.ask(prompt).lower():
                if word in _QUIT:
                    return False
                if word != "undo":
                    say("Press Enter alone, or type undo or quit.")
                elif self._undo():
                    self._on_screen = None
                    return True
        self._show()
        menu = Menu(game, self._terminal)
        menu.offer()
        while True:
            typed = self._terminal.ask(f"{game.names[game.to_move]} (or help)> ")
            word = typed.lower()
            if word in _QUIT:
                return False
            if word in ("help", "?", "board"):
                say(game.text(self._on_screen) if word == "board" else _HELP)
                menu.repeat()
                continue
            if word == "undo":
                if self._undo():
                    return True
                menu.offer()
                continue
            try:
                if actions := menu.read(typed):
                    for action in actions:
                        game.play(action)
                    return True
            except IllegalActionError as error:
                say(f"No: {printable(str(error))}.")
                menu.offer()

    def _undo(self) -> bool:
        """Go back to the last step that was typed. Return false if there is none."""
        trial, count = copy.copy(self._game), 0
        try:
            while not count or (trial.chance is None and self._bots[trial.to_move] is not None):
                trial.undo()
                count += 1
        except IllegalActionError as error:
            self._terminal.say(f"No: {error}.")
            return False
        for _ in range(count):
            self._game.undo()
        self._catch_up()
        self.notify("Taken back.")
        return True

    def _look_as(self, seat: int | None) -> bool:
        """Clear any secret of another seat. Return true if the keyboard must change hands."""
        if not self._shared:
            return False
        if not self._has_secrets():
            self._on_screen = None
            return False
        if seat == self._on_screen:
            return False
        self._terminal.clear()
        if seat is not None and self._on_screen is not None:
            self._on_screen = None  # whoever has just moved sees it land
            self._show()
        self._on_screen = seat
        return seat is not None

    def _has_secrets(self) -> bool:
        """Say whether any seat has seen more than a spectator."""
        game = self._game
        public = {**to_json(game.view(None)), "seat": 0}, game.log(None)
        return any(
            ({**to_json(game.view(seat)), "seat": 0}, game.log(seat)) != public
            for seat in range(game.rules.players)
        )

    def _show(self) -> None:
        """Draw the position, and then what has happened, where it does not scroll away."""
        picture = self._game.text(self._on_screen)
        self._terminal.say(f"\n{picture}\n")
        rows = picture.count("\n") + _ROWS_BELOW
        if not self._warned and not self._terminal.fits(rows):
            self._warned = True
            self._terminal.say(f"(Make the window {rows} rows tall to see it all, or use --svg.)")
        self._tell()

    def _tell(self) -> None:
        """Print the events that whoever is looking has not been told, and any notices."""
        log = self._game.log(self._on_screen)
        for event in log[self._told[self._on_screen] :]:
            self._terminal.say(printable(event.describe(self._game.names.__getitem__)))
        self._told[self._on_screen] = len(log)
        while self._notices:
            self._terminal.say(printable(self._notices.pop(0)))

    def _catch_up(self) -> None:
        """Count everything so far as told, unless the game has only just been dealt."""
        for seat in (None, *range(len(self._bots))):
            self._told[seat] = len(self._game.log(seat)) if self._game.revision else 0
