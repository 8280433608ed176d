"""A leak by every way out of a card game, and games that only look as if they had one."""

from itertools import islice

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.testing import check_ruleset
from tests.support.duel import Bid, Burn, Deal, Duel, Sight, frozen

SEEDS = range(2)


def others(state, seat):
    return tuple(card for s, hand in enumerate(state.hands) if s != seat for card in hand)


# Views.


@frozen
class Extra(Sight):
    extra: object


@frozen
class ViewHasTheSum(Duel):
    def _view(self, state, seat):
        return Extra(**self.sight(state, seat), extra=sum(others(state, seat)))


@frozen
class ViewHasEveryHand(Duel):
    """Its sampler copies what the view shows, so only the log says that hands are secret."""

    def sight(self, state, seat):
        return {**super().sight(state, seat), "hands": state.hands}


@frozen
class HasNoView(Duel):
    _view, _sample_state = bg.Ruleset._view, bg.Ruleset._sample_state

    def encode(self, view):
        return []


@frozen
class Smuggling(Sight):
    _truth: object = attrs.field(eq=False, repr=False)

    def _json(self):
        return {"hands": self.hands}


@frozen
class ViewKeepsTheState(Duel):
    def _view(self, state, seat):
        return Smuggling(**self.sight(state, seat), truth=state)


@frozen
class SamplesTheTruth(ViewKeepsTheState):
    def _sample_state(self, view, rng):
        return view._truth


# Text, pictures, JSON and encodings. The samples are the truth, so that only a fork can tell.


@frozen
class Text(SamplesTheTruth):
    def draw_text(self, view, names):
        return f"truth: {view._truth.burnt} {view._truth.hands}"


@frozen
class Picture(SamplesTheTruth):
    def draw_svg(self, view, names):
        return bg.drawing.Svg(100, 100, title=f"truth: {view._truth.burnt} {view._truth.hands}")


@frozen
class Talkative(Smuggling):
    def _json(self):
        return {"hands": self._truth.hands, "burnt": self._truth.burnt}


@frozen
class Json(SamplesTheTruth):
    def _view(self, state, seat):
        return Talkative(**self.sight(state, seat), truth=state)

    def draw_text(self, view, names):
        return ""

    def draw_svg(self, view, names):
        return bg.drawing.Svg(1, 1)


@frozen
class Numbers(ViewKeepsTheState):
    def encode(self, view):
        return [view._truth.burnt]


LAST_VIEWED = {}


@frozen
class TextByASideDoor(Duel):
    def _view(self, state, seat):
        LAST_VIEWED["state"] = state
        return super()._view(state, seat)

    def draw_text(self, view, names):
        return str(LAST_VIEWED["state"].hands)


# Legal actions and refusals.


@frozen
class ForbidsLosingBids(Duel):
    def _legal_actions(self, state):
        bids = super()._legal_actions(state)
        return [bid for bid in bids if all(bid.card > card for _, card in state.bids)] or bids


@frozen
class RefusalNamesTheHolder(Duel):
    def _why_not(self, state, action):
        refusal = super()._why_not(state, action)
        if refusal and state.burnt and action.card in others(state, state.seat):
            return bg.Refusal(refusal.code, "another seat holds that")
        return refusal


@frozen
class RefusalCodeNamesTheBurnt(Duel):
    def _why_not(self, state, action):
        refusal = super()._why_not(state, action)
        return bg.Refusal("burnt", refusal.message) if action == Bid(state.burnt) else refusal


# Logs.


@frozen
class LogTells(Duel):
    kind: str = "deal"

    def tell(self, state, action, emit):
        if str(action).startswith(self.kind):
            emit(bg.Note(f"{action}."))
        else:
            super().tell(state, action, emit)


@frozen
class LogTellsTheWrongSeat(Duel):
    def tell(self, state, action, emit):
        seat = 0 if isinstance(action, Deal) else None
        emit(bg.Note(f"{action}.", seat=seat, secret=True))


@attrs.frozen
class Dealt(bg.Event):
    """Its sentence is discreet, and its field is not."""

    card: int


@frozen
class LogTellsInAField(Duel):
    def tell(self, state, action, emit):
        if isinstance(action, Deal):
            emit(Dealt(action.card))


@attrs.frozen
class Whispered(bg.Event):
    seat: int
    card: int

    def seen_by(self, seat):
        return self if not seat or seat == self.seat else None


@frozen
class LogTellsSeatZeroAndSpectators(Duel):
    def tell(self, state, action, emit):
        if isinstance(action, Deal):
            emit(Whispered(self.to_move(state), action.card))


@frozen
class LogTellsLater(Duel):
    def tell(self, state, action, emit):
        super().tell(state, action, emit)
        if isinstance(action, Bid):
            kept = set(state.hands[state.seat]) - {action.card}
            emit(bg.Note(f"keeps {sorted(kept)}.", seat=state.seat))


@frozen
class Commentary(bg.HouseRule[bg.State]):
    name = "commentary"

    def after(self, state, before, action, emit):
        emit(bg.Note(f"That was {action}."))
        return state


LEAKS = [
    (ViewHasTheSum(), "'sampled view'.*another view"),
    (ViewHasEveryHand(), "'log'.*hides 'deal .*view gives it away"),
    (HasNoView(), "'log'.*view gives it away"),
    (ViewKeepsTheState(), r"'secrets'.*view\._truth is"),
    (SamplesTheTruth(), r"'secrets'.*view\._truth is"),
    (Text(), "'secrets'.*text has 'truth"),
    (Picture(), "'secrets'.*SVG has"),
    (Json(), "'secrets'.*JSON has"),
    (Numbers(), "'sampled view'.*encoding has"),
    (TextByASideDoor(), "'sampled view'.*text has"),
    (ForbidsLosingBids(), "other legal actions"),
    (RefusalNamesTheHolder(), "refusal of.*another seat holds"),
    (RefusalCodeNamesTheBurnt(), "refusal of.*'burnt'"),
    (LogTells(kind="deal"), "'log'.*it has 'deal"),
    (LogTells(kind="deal", cards=7), "'log'.*it has 'deal"),
    (LogTells(kind="burn"), "'log'.*it has 'burn"),
    (LogTells(kind="bid"), "'log'.*it has 'bid"),
    (LogTells(kind="bid", players=3), "'log'.*it has 'bid"),
    (bg.Rounds(LogTells(kind="deal"), 2), "'log'.*it has 'deal"),
    (LogTellsTheWrongSeat(), "'log'.*seat 0's log"),
    (LogTellsInAField(), r"'log'.*Dealt\(card="),
    (LogTellsSeatZeroAndSpectators(), r"'log'.*Whispered\(seat="),
    (LogTellsLater(), "'log'.*keeps"),
    (bg.new_ruleset("indigo", house_rules=[Commentary()]), "'log'.*That was draw"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "report"), LEAKS, ids=range(len(LEAKS)))
def test_a_leak_is_found_whatever_the_seed(rules, report):
    for seed in SEEDS:
        with pytest.raises(AssertionError, match=report):
            check_ruleset(rules, seed=seed)


def test_the_law_of_logs_can_be_left_out():
    check_ruleset(LogTells(), games=2, check_logs=False)


# No leak.


@frozen
class Forgetful(Duel):
    """The log turns the bids up, and the view does not keep them."""

    def sight(self, state, seat):
        return {**super().sight(state, seat), "shown": frozenset()}


@frozen
class Tricks(Forgetful):
    """Cards are played face up, and a trick is gone from the view as its last card falls."""

    def tell(self, state, action, emit):
        if isinstance(action, Bid):
            emit(bg.Note(f"{action}.", seat=state.seat))
        else:
            super().tell(state, action, emit)

    def sight(self, state, seat):
        return {**super().sight(state, seat), "bids": state.bids}


@frozen
class Peeks(Duel):
    """A seat that bids sees the next seat's hand, and has to remember it."""

    def tell(self, state, action, emit):
        super().tell(state, action, emit)
        if isinstance(action, Bid):
            hand = state.hands[(state.seat + 1) % self.players]
            emit(bg.Note(f"peeks at {hand}.", seat=state.seat, secret=True))


@frozen
class Silent(Duel):
    def tell(self, state, action, emit):
        pass

    def turn_up(self, bids, emit):
        pass


@frozen
class OpenHands(ViewHasEveryHand):
    def tell(self, state, action, emit):
        emit(bg.Note(f"{action}.", secret=isinstance(action, Burn)))

    def sight(self, state, seat):
        return {**super().sight(state, seat), "bids": state.bids}


@frozen
class SpectatorsSeeAll(Duel):
    def sight(self, state, seat):
        sight = super().sight(state, seat)
        return {**sight, "hands": state.hands} if seat is None else sight


SOUND = [
    Duel(),
    Duel(players=3),
    Duel(cards=7),
    bg.Rounds(Duel(), 2),
    Forgetful(),
    Tricks(),
    Tricks(players=3),
    Peeks(),
    Silent(),
    OpenHands(),
    SpectatorsSeeAll(),
]


@pytest.mark.slow
@pytest.mark.parametrize("rules", SOUND, ids=range(len(SOUND)))
def test_a_game_that_keeps_its_secrets_passes(rules):
    check_ruleset(rules, games=2)


@pytest.mark.slow
@pytest.mark.parametrize("rules", SOUND, ids=range(len(SOUND)))
def test_no_seed_gives_a_false_alarm(rules):
    check_ruleset(rules, games=20)


def test_a_hurried_first_game_gives_no_false_alarm_in_the_next(monkeypatch):
    """On a slow machine a law may stop before it has seen that views do show such actions."""

    def run(game, pieces, fewest=None):
        state = game.rng.getstate()
        list(islice(pieces, 1 if game.states[0].seat == 0 else None))
        game.rng.setstate(state)

    monkeypatch.setattr("boardgames_core.testing._check._run", run)
    check_ruleset(Forgetful(), games=2)
