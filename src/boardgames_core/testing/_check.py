"""Holding a ruleset to every law, within a bounded amount of work."""

from __future__ import annotations

import time
from collections.abc import Iterator
from typing import TypeVar

from ..engine import Action, Ruleset, State, View
from ..engine._door import checked_ruleset
from ..errors import check_int
from ._due import check_due
from ._idle import check_idle_rules
from ._imitations import check_imitations
from ._known import check_known_states
from ._leaks import check_forks, check_sampled_choices, check_samples
from ._logs import Logs
from ._optional import check_optional_methods
from ._playthrough import Playthrough
from ._sealed import check_sealed
from ._spaces import Spaces
from ._steps import check_pickles, check_record, check_steps
from ._teaching import check_teaching
from ._translations import check_translations

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)

# Each group of laws does a fixed amount of work for a game, and yields after every piece of it.
# For a slow ruleset it stops early: after so much processor time, once it has done so many pieces.
_SECONDS = 0.15
_FEWEST_PIECES = 20


def check_ruleset(
    rules: Ruleset[S, V],
    *,
    games: int = 5,
    seed: int = 0,
    max_actions: int = 10_000,
    check_logs: bool = True,
) -> None:
    """Play random games, and hold the ruleset and its house rules to the laws of the library.

    The cheap laws are checked at every step, and the others on a sample of the states and actions.
    If a ruleset is slow, each group of laws stops after 0.15 seconds of processor time a game, so
    a slower machine may try fewer.

    .. list-table::
       :header-rows: 1

       * - Law
         - What must hold
       * - ``starts``
         - ``initial_state`` gives a state.
       * - ``house rule``
         - No hook of a house rule raises an error, or gives an answer of the wrong kind.
       * - ``pure``
         - The same call gives the same answer, and changes no state. A sampled state depends only
           on the view and the ``rng``.
       * - ``odds``
         - Chance gives a ``Distribution`` of actions.
       * - ``listed``
         - Every legal action can be applied, and none is listed twice.
       * - ``refused``
         - An action that is not listed is refused.
       * - ``notation``
         - ``parse_action(str(action))`` gives the action back. With steps or house rules it is
           enough that ``Game.play`` reads it, as it does a card that a rule has added.
       * - ``no dead end``
         - Until the end, there is a seat to move and something to play.
       * - ``ends``
         - A game ends within ``max_actions``, with an outcome that fits its seats.
       * - ``pickle``
         - The ruleset, its states and its actions come back equal.
       * - ``record``
         - A saved game opens as the same game, also between sealed choices, which can be taken
           back.
       * - ``sampled view``
         - A state that is sampled from a view has that view, and looks the same to that seat in
           every way. So no ``guess`` of a house rule may change what is legal.
       * - ``secrets``
         - Two states that can be reached, and give a seat equal views, look the same to it in every
           way.
       * - ``log``
         - A seat's log and its view keep the same secrets.
       * - ``sealed``
         - Seats that choose at once may do so in any order. Until the last has, no other seat can
           tell one choice from another.
       * - ``due``
         - Which steps are due, for whom and with what values, gives no secret away.
       * - ``known state``
         - The scores, events and views that are worked out from ``_known_state`` are the true ones,
           or else raise. So it may not hold ``None`` for a hidden value.
       * - ``encoding``
         - ``all_actions`` and ``all_chance_results`` list all that occurs, in a stable order.
           ``encode`` always gives as many finite numbers, within any ``encoding_bounds``.
       * - ``optional methods``
         - ``evaluate``, ``action_places`` and ``draw_action`` take the arguments that the library
           gives them, and return what it expects. Pictures and encodings are called by the laws
           above.
       * - ``places``
         - The picture of the seat that moves has each place that its moves declare.
       * - ``teaching``
         - The help, the prompts, the buttons' words, the motions and the ending can all be worked
           out. An upright picture has the same places as the usual one.
       * - ``translations``
         - Each ``.po`` file in a folder of ``translations`` has its compiled ``.mo`` beside it.
       * - ``idle rule``
         - A house rule that does nothing changes nothing. This is tried for every hook, the game's
           own included.

    ``encoding`` applies only to a game that has all three methods, and to a rule sheet as far as
    its fields declare enough for them. A house rule need not be ready for the adapters, but if it
    has ``all_actions`` or ``encode``, those are checked too.

    A log and a view need not tell the same things, so the ``log`` law is broken only in these
    cases:

    - An event names a result of chance that one seat's view shows and this seat's view hides, such
      as the card that an opponent drew. So does a later public event, while the card is still held.
    - An event names a choice before the view does, such as a bid that is still face down.
    - An event names a kind of action that no view ever shows to another seat, such as a burnt card.
      A peek does not count, since everyone may see where a seat looks.
    - The log hides a kind of action from a seat, and that seat's view always gives it away. The
      line that the engine writes for a step without ``says`` or ``seen_by`` does not count as
      hiding.

    :param rules: any ruleset, with its house rules. Their classes must be defined at the top level
        of a module, so that they pickle.
    :param games: how many games to play. More look further, and each seat starts in turn.
    :param seed: chooses the games, and what is tried in them.
    :param max_actions: the length at which a game counts as endless.
    :param check_logs: ``False`` leaves out the law that a seat's log and view keep the same
        secrets, for a game whose views forget on purpose what the log has told.
    :raises AssertionError: naming the broken law, with the actions that lead to it.
    :raises OptionError: if ``rules`` is no ruleset, or a count is less than 1.

    >>> from boardgames_core import new_ruleset
    >>> check_ruleset(new_ruleset("zauberlehrling", house_rules=["six-again"]), games=1)
    """
    rules = checked_ruleset(rules)
    games, max_actions = check_int("games", games, 1), check_int("max_actions", max_actions, 1)
    logs = Logs() if check_logs else None
    spaces: Spaces | None = None
    seen: dict[Action, None] = {}
    read: set[Action] = set()
    for number in range(games):
        game = Playthrough(rules, number % rules.players, f"{seed}/{number}", max_actions)
        if logs is not None:
            logs.games.append(game)
        spaces = spaces or Spaces(game)
        with game.law("listed", 0):
            for choices in game.choices:
                seen.update(dict.fromkeys(choices))
        known = list({**seen, **dict.fromkeys(spaces.actions)})
        _run(game, check_steps(game, list(seen), read))
        _run(game, check_sealed(game))
        check_pickles(game)
        if number == 0:
            played = check_record(game)
            check_translations(game)
        _run(game, spaces.check(game))
        _run(game, check_samples(game, known))
        _run(game, check_due(game))
        _run(game, check_forks(game, known, logs))
        if check_logs:
            _run(game, check_imitations(game))
        _run(game, check_known_states(game))
        check_optional_methods(game)
        if number == 0:
            _run(game, check_teaching(game, played), fewest=8)
        if number < 3:
            _run(game, check_idle_rules(game, singly=number > 0), fewest=game.end + 1)
        check_sampled_choices(game)


def _run(game: Playthrough, pieces: Iterator[None], *, fewest: int = _FEWEST_PIECES) -> None:
    state, until = game.rng.getstate(), time.thread_time() + _SECONDS
    for count, _ in enumerate(pieces, 1):
        if count >= fewest and time.thread_time() > until:
            break
    game.rng.setstate(state)  # what the next group tries does not depend on where this one stopped
