"""The table in a notebook, where the page's requests go through the kernel."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..engine import Bot, Game, State, View
from ..errors import PluginError
from ._room import Room

if TYPE_CHECKING:
    from anywidget import AnyWidget


def widget(
    game: Game[State, View],
    *,
    seats: str | Iterable[str | Bot | None] | None = None,
    using: Iterable[type] = (),
    pace: float = 0.9,
    language: str | None = None,
) -> AnyWidget:
    """Return the table as a Jupyter widget. It shows the host's page, and opens no port.

    Clicks are played in ``game`` itself, and a move that a cell makes there shows on the page.
    Once the page has started or opened another game, the widget's ``game`` attribute is that one.

    :param game: the game.
    :param seats: ``"human"``, a bot or a bot's name for each seat, or one for all. It is written
        to ``game.meta["seats"]``, and by default read from there. A game that does not say gets a
        person against greedy bots if it is new, and people in every seat if it has begun.
    :param using: classes of games and house rules that are not installed, for new games and
        opened files. Those of ``game`` need not be named.
    :param pace: the least time that a bot takes over a move, in seconds. At a table with one
        device, the page's fast pace makes it a third of that.
    :param language: that of the page, such as ``"fr"``. By default it follows the browser.
    :raises OptionError: if an argument cannot be used, or a bot is unknown.
    :raises PluginError: if anywidget, which the ``notebook`` extra brings, is not installed.

    >>> from boardgames_core import new_game
    >>> widget(new_game("indigo", seed=7), seats=["human", "search"]).game
    <Game of indigo: 2 actions, seat 0 to move>
    """
    room = Room(game, seats, pace, None)
    try:
        from ._widget import TableWidget
    except ModuleNotFoundError as error:
        advice = "install it, or boardgames-core with its extra [notebook]"
        raise PluginError(f"the table's widget needs anywidget; {advice}") from error
    return TableWidget(room, using, language)
