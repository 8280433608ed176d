"""The laws of encodings, teams and rules that do nothing, and the bound on the kit's work."""

import itertools
import random
import time

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.testing import check_ruleset
from tests.support.duel import Bid, Deal, Duel, frozen
from tests.support.nim import Heap, Nim, Take

CALLS = itertools.count()


@frozen
class LacksAnAction(Duel):
    def all_actions(self):
        return super().all_actions()[1:]


@frozen
class LacksAResult(Duel):
    def all_chance_results(self):
        return [Deal(card) for card in range(1, self.cards + 1)]


@frozen
class ListsText(Duel):
    def all_actions(self):
        return list(map(str, super().all_actions()))


@frozen
class ListsInAnyOrder(Duel):
    def all_actions(self):
        return random.Random(next(CALLS)).sample(super().all_actions(), self.cards)


@frozen
class ListsTwoWithOneText(Duel):
    def all_actions(self):
        return [*super().all_actions(), Bid("1")]


@frozen
class EncodesTheHand(Duel):
    def encode(self, view):
        return view.hands[view.seat]


@frozen
class Encodes(Duel):
    number: str

    def encode(self, view):
        return [{"nan": float("nan"), "none": None, "varying": next(CALLS)}[self.number]]


@frozen
class LeavesItsBounds(Duel):
    encoding_bounds = (0, 1)

    def encode(self, view):
        return view.points


@frozen
class CrashesAtTheEnd(Duel):
    def encode(self, view):
        return [view.hands[view.seat][0]] if view.has_burnt else [0]


@frozen
class SamplesWithoutItsRng(Duel):
    def _sample_state(self, view, rng):
        return super()._sample_state(view, random.Random(next(CALLS)))


@frozen
class FreeBids(bg.HouseRule[bg.State]):
    name = "free-bids"

    def extra_actions(self, state):
        return [Take(1), Take(2)]

    def parse_action(self, text):
        return Take(int(text[5:])) if text.startswith("take") else None

    def play(self, state, action, emit):
        return state


@frozen
class ListsHalf(FreeBids):
    def all_actions(self, rules):
        return [Take(1)]


@frozen
class NimRule(bg.HouseRule[Heap]):
    def heap(self, left: int) -> int:
        """A declaration needs no body."""

    def most(self, most: int, state: Heap) -> int:
        raise NotImplementedError


@frozen
class Hooked(Nim):
    rule_base = NimRule

    def _initial_state(self, first):
        return Heap(rules=self, seat=first, left=self.ask(NimRule.heap, 9))

    def _legal_actions(self, state):
        return super()._legal_actions(state)[: self.ask(NimRule.most, 2, state)]


@frozen
class TwoPaths(Hooked):
    def _legal_actions(self, state):
        actions = super()._legal_actions(state)
        return actions[::-1] if self.is_hooked(NimRule.most) else actions


@frozen
class PathOfOneHookAlone(Hooked):
    def _scores(self, state):
        alone = self.is_hooked(NimRule.heap) and not self.is_hooked(NimRule.most)
        return [score + alone for score in super()._scores(state)]


@frozen
class SettlesTooMuch(Nim):
    def _settle(self, state, emit):
        return state.with_seat(0)


@frozen
class DrawsAnotherWay(Hooked):
    def draw_text(self, view, names):
        return "hooked" if self.is_hooked(NimRule.heap) else "plain"


@frozen
class NamesItsRules(Hooked):
    def draw_text(self, view, names):
        return ", ".join(rule.name for rule in self.house_rules)


@frozen
class TakesNoRules(Nim):
    def _prepare(self):
        if self.house_rules:
            raise bg.OptionError("no house rules here")


@frozen
class ListsEachCopy(Duel):
    def all_chance_results(self):
        return super().all_chance_results() * 2


@pytest.mark.parametrize(
    ("rules", "report"),
    [
        (LacksAnAction(), "'encoding'.*all_actions lacks bid 1"),
        (LacksAResult(), "'encoding'.*all_chance_results lacks burn"),
        (ListsText(), "'encoding'.*'bid 1', which is no action"),
        (ListsInAnyOrder(), "'encoding'.*lists of all actions vary"),
        (ListsTwoWithOneText(), "'encoding'.*both written 'bid 1'"),
        (EncodesTheHand(), r"'encoding'.*has \d numbers, and had 0"),
        (Encodes(number="nan"), "'encoding'.*not finite"),
        (Encodes(number="none"), "'encoding'.*no number"),
        (Encodes(number="varying"), "'encoding'.*varying numbers"),
        (LeavesItsBounds(), "'encoding'.*outside 0 to 1"),
        (CrashesAtTheEnd(), "'encoding'.*IndexError"),
        (Duel(house_rules=[ListsHalf()]), "'encoding'.*rule's all_actions lacks take 2"),
        (SamplesWithoutItsRng(), "'pure'.*a sample varies"),
        (TwoPaths(), "'idle rule'.*the hook most, changes the legal actions"),
        (bg.Rounds(TwoPaths(), 2), "'idle rule'.*the hook most"),
        (PathOfOneHookAlone(), "'idle rule'.*the hook heap, changes the scores"),
        (SettlesTooMuch(), "'idle rule'.*no hook, changes the seat to move"),
        (DrawsAnotherWay(), "'idle rule'.*the hook heap.*text has 'plain'"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_broken_ruleset_fails_its_law(rules, report):
    with pytest.raises(AssertionError, match=f"the law {report}"):
        check_ruleset(rules)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        Hooked(),
        NamesItsRules(),
        TakesNoRules(),
        ListsEachCopy(),
        Duel(house_rules=[FreeBids()]),
        Duel(players=3, house_rules=[bg.Teams()]),
        Duel(house_rules=[bg.Cooperative(points=3)]),
    ],
    ids=lambda rules: type(rules).__name__,
)
def test_what_plays_correctly_passes(rules):
    check_ruleset(rules, games=2)


@frozen
class Wide(Nim):
    """Sixty turns with a thousand choices each."""

    def _initial_state(self, first):
        return Heap(rules=self, seat=first, left=60)

    def _legal_actions(self, state):
        next(CALLS)
        return WIDE

    def _apply(self, state, action, emit):
        return attrs.evolve(state, left=state.left - 1, secret=action.count).with_turn_ended()


WIDE = [Take(count) for count in range(1000)]


def test_a_slow_ruleset_is_asked_little_more_than_playing_it_takes(monkeypatch):
    # On this clock, listing the actions takes a hundredth of a second.
    monkeypatch.undo()  # this one is about the limit on time
    monkeypatch.setattr(time, "thread_time", lambda: int(repr(CALLS)[6:-1]) / 100)
    before = next(CALLS)
    check_ruleset(Wide())
    playing = 5 * 60 * 2
    assert playing < next(CALLS) - before < 4 * playing
