"""Correct games whose logs and views differ in the ways that ordinary games' do."""

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.testing import check_ruleset
from tests.support.nim import Heap, Nim

frozen = attrs.frozen(kw_only=True)


@attrs.frozen
class Roll(bg.Action):
    value: int

    def __str__(self):
        return f"roll {self.value}"


@attrs.frozen
class Pick(bg.Action):
    value: int

    def __str__(self):
        return f"pick {self.value}"


@frozen
class Table(bg.State):
    public: tuple = ()
    own: tuple = (0, 0)
    unseen: tuple = ()


@frozen
class Sight(bg.View):
    public: tuple
    own: tuple


@frozen
class Small(bg.Ruleset[Table, Sight]):
    """All see `public` and none `unseen`. Of another's `own`, a seat sees only whether it is 0."""

    name = "small"

    def _initial_state(self, first):
        return Table(rules=self, seat=first)

    def _legal_actions(self, state):
        return [Pick(1), Pick(2), Pick(3)]

    def _parse_action(self, text):
        return {"roll": Roll, "pick": Pick}[text[:4]](int(text[5:]))

    def _scores(self, state):
        return (0, 0)

    def _outcome(self, state):
        return self.standings(state, "end") if state.turn == 8 else None

    def _view(self, state, seat):
        own = tuple(n if s == seat or not n else None for s, n in enumerate(state.own))
        return Sight(public=state.public, own=own)

    def _sample_state(self, view, rng):
        own = tuple(rng.randint(1, 3) if n is None else n for n in view.own)
        return Table(rules=self, public=view.public, own=own)


def with_own(state, seat, number):
    return attrs.evolve(
        state, own=tuple(number if s == seat else n for s, n in enumerate(state.own))
    )


@frozen
class RockPaperScissors(Small):
    """The second choice turns both up in the log, and the view keeps only who won."""

    def _apply(self, state, action, emit):
        emit(bg.Note(f"{action}.", seat=state.seat, secret=True))
        if not (first := max(state.own)):
            return with_own(state, state.seat, action.value).with_turn_ended()
        emit(bg.Note(f"{first} against {action.value}."))
        won = (*state.public, (first - action.value) % 3)
        return attrs.evolve(state, own=(0, 0), public=won, unseen=(first,)).with_turn_ended()


@frozen
class LiarsDice(Small):
    """A call shows both dice in the log, and they are then rolled again, one after the other."""

    def _to_move(self, state):
        return state.public[0] if state.public else state.seat

    def _initial_state(self, first):
        return Table(rules=self, seat=first, public=(0, 1))

    def _chance(self, state):
        return bg.Die(6).odds.map(Roll) if state.public else None

    def _apply(self, state, action, emit):
        if isinstance(action, Roll):
            emit(bg.Note(f"{action}.", seat=state.public[0], secret=True))
            state = with_own(state, state.public[0], action.value)
            return attrs.evolve(state, public=state.public[1:])
        if action == Pick(3):
            emit(bg.Note(f"The dice are {state.own}."))
            state = attrs.evolve(state, public=(0, 1))
        return state.with_turn_ended()


@frozen
class Pairs(Small):
    """The second card of a turn is named in the log, and is face down again at once."""

    def _chance(self, state):
        return bg.Die(9).odds.map(Roll)

    def _apply(self, state, action, emit):
        emit(bg.Note(f"turns up a {action.value}.", seat=state.seat))
        if not state.public:
            return attrs.evolve(state, public=(action.value,))
        unseen = (*state.unseen, *state.public, action.value)
        return attrs.evolve(state, public=(), unseen=unseen).with_turn_ended()


@frozen
class Harvest(Small):
    """All see the die, which the view does not keep. Two of its faces fill a hidden hand."""

    def _chance(self, state):
        return bg.Die(6).odds.map(Roll)

    def _apply(self, state, action, emit):
        emit(bg.Note(f"{action}."))
        if action.value < 3:
            state = with_own(state, state.seat, action.value)
        elif action.value == 6:
            state = attrs.evolve(state, public=(*state.public, "robber"))
        return state.with_turn_ended()


@frozen
class Prize(bg.HouseRule[Heap]):
    def bonus(self, state):
        return 0

    def veto(self, state):
        return None


@frozen
class CallsItsRulesItself(Nim):
    rule_base = Prize

    def _scores(self, state):
        rules = [rule for rule in self.house_rules if isinstance(rule, Prize)]
        extra = sum(rule.bonus(state) + bool(rule.veto(state)) for rule in rules)
        return [score + extra for score in super()._scores(state)]


GAMES = [RockPaperScissors, LiarsDice, Pairs, Harvest, CallsItsRulesItself]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("games", [2, pytest.param(30, marks=pytest.mark.slow)])
def test_a_correct_game_passes(game, games):
    check_ruleset(game(), games=games)
