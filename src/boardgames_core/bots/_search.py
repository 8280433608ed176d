"""Looking far ahead, by playing many lines."""

from __future__ import annotations

import attrs

from ..engine import Action, Turn
from ..errors import OptionError, check_int, quoted
from ._budget import Budgeted
from ._halving import Halving


@attrs.frozen(kw_only=True)
class SearchBot:
    """Plays many lines ahead, over guesses at what is hidden and at the dice.

    It is a Monte Carlo tree search of information sets. Lines go to the end of the game, or for a
    few turns if the game has an evaluation. Where nothing is hidden it proves wins and losses.

    A *line* is one way for the game to go on.

    1. Its candidates are the actions that the greedy bot likes best, as many as the budget pays
       for.
    2. It guesses what is hidden, and the dice. Every candidate gets a line with the same guess, so
       that luck favours none of them. The worse half is dropped in stages.
    3. A choice that several lines meet joins the tree, where each seat learns what is best for it.
       A choice is known by the view of the seat that makes it, so no seat there goes by another's
       cards. A long list of actions is admitted gradually, in the greedy order.
    4. Where there is no chance and nothing is hidden, the tree proves wins and losses. A candidate
       that is proven lost makes room for the next.
    5. Beyond the tree, a line goes on in one of two ways:

    .. list-table::
       :header-rows: 1

       * - The game has
         - A line goes
         - Seats choose
       * - an evaluation, its own or a house rule's
         - for four turns, or once round a larger table
         - greedily
       * - none, so that the scores may mislead
         - to the end of the game or the round. If the budget would not pay for 16 such lines, they
           are cut shorter and go by the scores
         - at random; but greedily if there are dice, and the greedy bot can tell the actions apart

    Beyond the tree, sealed choices are random, as is all that follows the bot's own face-down
    choice. A greedy seat would go by what it cannot see.

    A few lines can be lucky. So the choice of the greedy bot stands unless another is clearly
    better: with an evaluation among up to 12 actions, and without one wherever there are dice. Of a
    longer list, a greedy seat tries only every fourth action, those that mattered before, and the
    neighbours of one that matters now.

    :raises OptionError: if the budget or the seconds are not above 0.

    >>> from random import Random
    >>> from boardgames_core import new_game
    >>> game = new_game("indigo", seed=1)
    >>> game.play(SearchBot(budget=1000)(game.turn(Random(1))))
    """

    name = "search"
    """What reports call it."""
    budget: int = 5000
    """The most actions and guesses for one move. With a seed, the move is the same anywhere."""
    seconds: float | None = None
    """A limit on the time for one move as well. The move then depends on the machine."""

    def __attrs_post_init__(self) -> None:
        check_int("budget", self.budget, 1)
        if self.seconds is not None and not (
            isinstance(self.seconds, int | float) and self.seconds > 0
        ):
            raise OptionError(f"seconds must be a number above 0, not {quoted(self.seconds)}")

    def __call__(self, turn: Turn) -> Action:
        """Return the action to play.

        :param turn: what the seat to move may know.
        """
        if len(turn.legal_actions) == 1:
            return turn.legal_actions[0]
        return next(iter(self.action_values(turn)))

    def action_values(self, turn: Turn) -> dict[Action, float]:
        """Return a rating for each legal action, best first.

        It runs from about 0 for a loss to about 1 for a win, and is no probability. Actions that
        were dropped early are rated on less evidence.

        :param turn: what the seat to move may know.
        """
        return Halving(Budgeted(turn, self.budget, self.seconds)).values()
