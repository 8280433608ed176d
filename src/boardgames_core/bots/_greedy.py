"""Looking one action ahead."""

from __future__ import annotations

import attrs

from ..engine import Action, Turn
from ._first_look import FirstLook
from ._lookahead import Lookahead, in_points


@attrs.frozen(kw_only=True)
class GreedyBot:
    """Looks one action ahead, and takes the largest lead for its team.

    It goes by the game's estimates of the final scores, or else by the scores so far. It takes a
    win that it sees, and never an action that loses at once while another does not. It
    judges a sealed or face-down choice by what happens once the others have chosen at random.

    Both this bot and :class:`SearchBot` take special care in these cases:

    .. list-table::
       :header-rows: 1

       * - Where
         - They judge
       * - seats choose at once
         - a choice by what happens once all have chosen, over up to 12 guesses in which the others
           choose at random. So a bot's place in the order makes no difference
       * - a game has :class:`~boardgames_core.primitives.Piles`
         - an action over up to 12 guesses at the cards. If the next seat cannot see which action it
           was, as with a bid laid face down, they first let the others choose at random
       * - an action changes nothing, and could be played for ever
         - it by the best way to go on from it. So a cost for ending the turn does not keep them
           from ending it
       * - others may answer out of turn
         - an action by what it does if they all decline
       * - a house rule has a step after an action, as a veto does
         - the action by what comes of that step, if it has up to 12 choices
       * - a team is out of the game
         - that it has lost, and is no rival. In a match it is back in the next round, so its points
           still count

    >>> from random import Random
    >>> from boardgames_core import new_game
    >>> game = new_game("indigo", seed=1)
    >>> game.play(GreedyBot()(game.turn(Random(1))))
    """

    name = "greedy"
    """What reports call it."""

    def __call__(self, turn: Turn) -> Action:
        """Return the action to play.

        :param turn: what the seat to move may know.
        """
        if len(turn.legal_actions) == 1:
            return turn.legal_actions[0]
        return next(iter(self.action_values(turn)))

    def action_values(self, turn: Turn) -> dict[Action, float]:
        """Return the team's lead in points after each legal action, best first.

        An action that wins or loses the game has a large amount added or taken off.

        :param turn: what the seat to move may know.
        """
        look = FirstLook(Lookahead(turn))
        look.judge()
        return in_points(look.worths)
