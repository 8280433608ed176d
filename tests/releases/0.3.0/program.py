"""A program written for 0.3.0. It must print program.out in every release.

It is edited only by an upgrade step of the changelog. It uses what that release added, and prints
only what is promised: no wording, no picture, no bot's choice.
"""

from random import Random

import attrs

import boardgames_core as bg
from boardgames_core.games.indigo import Indigo
from boardgames_core.games.zauberlehrling import Zauberlehrling
from boardgames_core.testing import check_ruleset

frozen = attrs.frozen(kw_only=True)
PACK = bg.Card.pack(bg.Suit.SPADES)


@frozen
class Table(bg.State):
    cards: bg.Piles[bg.Card]
    faults: bg.PerSeat[int]
    bids: bg.PerSeat[int]


def hand(state, seat):
    return state.cards[seat]


@frozen
class Duck(bg.RuleSheet[Table, bg.MaskedView[Table]]):
    """All show a card at once. The highest rolls for faults, and too many put a player out."""

    name, lowest_wins = "duck", True
    players: int = 3
    limit: int = 3
    deal = bg.Deal[Table]("cards", PACK)

    def _player_counts(self):
        return (3, 4)

    def _initial_state(self, first):
        cards = bg.Piles(PACK, hands=self.players, face_up=["shown"])
        zeros = bg.PerSeat([0] * self.players)
        state = Table(rules=self, seat=first, cards=cards, faults=zeros, bids=zeros)
        return state.then(self.deal.to(*range(self.players), cards=3))

    def _turn(self, state):
        return state.then(self.show.by(*range(self.players)), self.settle)

    @bg.move("show {card}", card=PACK, choices=hand, places={"card": "hand"})
    def show(self, state, seat, card):
        cards = state.cards.move(card, seat, "shown")
        return attrs.evolve(state, cards=cards, bids=state.bids.with_value(seat, card.rank))

    @bg.automatic
    def settle(self, state):
        highest = state.bids.index(max(state.bids))
        state = attrs.evolve(state, bids=bg.PerSeat([0] * self.players))
        return state.then(self.fault.by(highest))

    @bg.chance("fault {pips}", pips=bg.Die(4), says="{seat} rolls {pips}.")
    def fault(self, state, seat, pips):
        state = attrs.evolve(state, faults=state.faults.plus(seat, self.cost(state, pips)))
        return state.with_seat_out(seat) if state.faults[seat] >= self.limit else state

    @bg.hook
    def cost(self, state, pips):
        return pips

    def _scores(self, state):
        return state.faults

    def _outcome(self, state):
        return self.standings(state, "played-out") if state.turn == 3 else None


@frozen
class LongDuck(Duck):
    """It inherits its name, so a record names its class."""

    limit: int = 9


@frozen
class Blame(bg.HouseRule[Table]):
    """A four costs two, and whoever has rolled and is still in gives another seat a fault."""

    name = "blame"

    @bg.changes(Duck.cost)
    def halve_a_four(self, usual, state, pips):
        return 2 if pips == 4 else usual

    @bg.changes(Duck.fault)
    def offer(self, usual, state, seat, pips):
        return usual if seat in usual.seats_out else usual.then(self.blame.by(seat))

    @bg.move(
        "blame {other}",
        other=lambda rules: range(rules.players),
        why_not=lambda seat, other: (
            other == seat and bg.Message("blame.self", "{seat} must blame another", seat=seat)
        ),
    )
    def blame(self, state, seat, other):
        state = self.remember(state, self.memory(state, 0) + 1)
        return attrs.evolve(state, faults=state.faults.plus(other, 1))


@frozen
class MildBlame(Blame):
    """It inherits its name too."""

    @bg.changes(Duck.fault.odds)
    def small_die(self, usual, state):
        return bg.Die(2).odds


@frozen
class Missions(bg.HouseRule[bg.State]):
    """Each player of any game is dealt a secret, and may sit out a turn."""

    name = "missions"
    deal = bg.Deal[bg.State](None, "ABCD")

    def setup(self, state):
        seats = range(state.rules.players)
        return self.remember(state, bg.Piles("ABCD", hands=len(seats))).then(self.deal.to(*seats))

    @bg.move("rest", anytime=True)
    def rest(self, state, seat):
        return state.with_turn_ended()


@frozen
class Leap(bg.HouseRule[bg.State]):
    name = "leap"

    @bg.changes(Zauberlehrling.die.odds)
    def only_high(self, usual, state):
        return usual.condition(lambda result: result.pips > 3)


@frozen
class SecondStarts(bg.HouseRule[bg.State]):
    """In a game that began in format 2, Zauberlehrling goes on ignoring this."""

    name = "second-starts"

    def setup(self, state):
        return state.with_seat(1)


USING = [Duck, LongDuck, Blame, MildBlame, Missions, Leap, SecondStarts]
FORMAT_2 = """{"format": 2, "game": "zauberlehrling", "house_rules": ["second-starts"], "seed": "1",
"actions": ["red 0", "roll", "die 2"]}"""
RULESETS = {
    "duck": Duck(players=4),
    "duck-blame": Duck(house_rules=[Blame()]),
    "duck-subclasses": LongDuck(house_rules=[MildBlame()]),
    "duck-match": bg.Rounds(Duck(house_rules=[Blame()]), 5, until_points=8),
    "missions": Indigo(house_rules=[Missions(), bg.TurnLimit(turns=8)]),
    "leap": Zauberlehrling(house_rules=[Leap(), bg.TurnLimit(turns=8)]),
}


def last(turn):
    return max(turn.legal_actions, key=str)


def scripted(rules, *texts):
    """Return a game in which the seats hold 2 5 8, 3 6 9 and 4 7 10, after some more actions."""
    game = bg.Game(rules, seed=1, manual_chance=True, names=["Ada", "Zoé", "李"])
    for text in (*(f"deal {card}" for card in PACK[:9]), *texts):
        game.play(text)
    return game


def moments():
    """Return games that are saved just as they stand, by name."""
    shown = "show 2s", "show 3s", "show 4s"
    half_sealed = scripted(Duck())
    half_sealed.play("show 7s", seat=2)
    half_sealed.meta["seats"] = ["human", "search", "human"]
    resigned = scripted(Duck(), *shown, "fault 1")
    resigned.resign(1, reason="timeout")
    return {
        "half-sealed": half_sealed,
        "rules-step": scripted(Duck(house_rules=[Blame()]), *shown, "fault 4"),
        "seat-out": scripted(Duck(), *shown, "fault 3", "show 5s"),
        "resigned": resigned,
        "begun-in-format-2": bg.loads(FORMAT_2, using=USING),
    }


def steps():
    games = moments()
    game = games["half-sealed"]
    print(game.waiting, game.view(2).sealed, game.view(0).sealed, *game.legal_actions(1))
    [draft] = game.drafts(0)
    print(draft.field, dict(draft.places).get(PACK[0]), draft.choose(PACK[3]).action)
    game.undo(seat=2)
    print(game.waiting)
    print(sorted(games["seat-out"].state.seats_out), games["seat-out"].waiting)
    game = games["rules-step"]
    print(game.state.due, game.to_move, list(game.state.faults), *game.legal_actions())
    try:
        game.play("blame 2")
    except bg.IllegalActionError as error:
        print(error.code, bg.to_json(error.refusal)["wording"])


def french():
    game = bg.new_game("indigo", seed=7, names=["Ada", "Zoé"])
    game.play("e4 02-14-35")
    reader, refusal = game.reader(["tlh", "fr-CA"]), game.why_not("e4 02-14-35")
    print(reader.language, bg.to_json(refusal, names=reader)["wording"])
    for said in (refusal, game.log(1, since=0)[0]):
        assert reader.say(said) != game.reader().say(said)
    assert game.text(1, language="fr") != game.text(1)


def parts():
    print(bg.Card.parse("10♥"), bg.PerSeat([0, 0]).plus(1, 5)[1], bg.Dice.parse("4d6-L").total[18])
    print((bg.Die(6) * 2).rerolling_once(1, 2).total.expectation())
    grid, hook = bg.SquareGrid(3), bg.Shape.parse("###/#..")
    free = ~bg.CellSet(grid, ["a1"])
    print(len(hook.orientations), list(hook.fits(free)), list(hook.at(grid, "b1")))
    piles = bg.Piles("abc", hands=2).move("a", "deck", 0).swap(0, 1)
    print(sorted(piles.view(0).known(1)), piles.view(0).size("deck"))


def main():
    for name, rules in RULESETS.items():
        game = bg.Game(rules, seed=name)
        for bot in ("easy", "greedy"):
            assert game.why_not(bg.new_bot(bot)(game.turn(Random(1)))) is None
        game.play_bots([last] * rules.players)
        end = game.outcome
        print(name, end.winners, end.scores, end.reason, *game.history[-4:], sep=", ")
        assert bg.loads(bg.dumps(game), using=USING).outcome == end
        assert game.svg(0).startswith("<svg")
    check_ruleset(RULESETS["duck-blame"], games=2)
    steps()
    french()
    parts()
    result = bg.compare(Duck(), RULESETS["duck-blame"], last, games=12, seed=1, ask=["rules"])
    print(result["turns"].a, result["turns"].b, len(result.summary) > 0)
    report = bg.simulate(RULESETS["duck-blame"], last, games=12, seed=1, ask=["rules"])
    print(f"{report['changed by blame'].value:.3f}", [f"{s:.3f}" for s in report.seat_win_share])


if __name__ == "__main__":
    main()
