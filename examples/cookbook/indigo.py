"""House rules for Indigo. Those that are imported here are built in, and written the same way.

Try one with:
    boardgames-core play indigo --rules-file examples/cookbook/indigo.py --rule swap-once
"""

from random import Random

import attrs

import boardgames_core as bg
from boardgames_core.games.indigo import (
    BoardSize,
    FirstTo,
    Gem,
    GemValues,
    IndigoRule,
    IndigoState,
    MustTouch,
    OpenHands,
)


@attrs.frozen(kw_only=True)
class CollisionPrize(IndigoRule):
    """Gems that collide go to whoever caused it."""

    name = "collision-prize"

    def collision_taker(self, taker: int | None, state: IndigoState) -> int | None:
        return state.seat


@attrs.frozen(kw_only=True)
class Highways(IndigoRule):
    """The tiles of three tight curves are swapped for more with three straights."""

    name = "highways"

    def tile_mix(self, tiles: bg.Bag[bg.PathTile]) -> bg.Bag[bg.PathTile]:
        curves, straights = bg.PathTile.parse("01-23-45"), bg.PathTile.parse("03-14-25")
        return bg.Bag(straights if tile == curves else tile for tile in tiles)


@attrs.frozen
class Swap(bg.Action):
    """Put a tile back, and draw again."""

    tile: bg.PathTile

    def __str__(self) -> str:
        return f"swap {self.tile}"


@attrs.frozen(kw_only=True)
class SwapOnce(IndigoRule):
    """Once in a game, each player may swap a tile before laying one."""

    name = "swap-once"

    def extra_actions(self, state: IndigoState) -> list[Swap]:
        used = state.seat in self.memory(state, frozenset[int]())
        return [] if used or not state.bag else [Swap(tile) for tile in state.hands[state.seat]]

    def parse_action(self, text: str) -> Swap | None:
        word, _, routes = text.partition(" ")
        return Swap(bg.PathTile.parse(routes).shape) if word == "swap" else None

    def play(self, state: IndigoState, action: bg.Action, emit: bg.Emit) -> IndigoState:
        assert isinstance(action, Swap)
        seat, hand = state.seat, bg.Bag(state.hands[state.seat]).without(action.tile)
        emit(bg.Note("puts a tile back.", seat=seat))
        state = state.with_hand(seat, hand).with_bag(state.bag.plus(action.tile))
        return self.remember(state.with_draws([seat]), self.memory(state, frozenset()) | {seat})

    def all_actions(self, rules: bg.Ruleset[IndigoState, bg.View]) -> list[Swap]:
        return [Swap(tile) for tile in rules.initial_state().bag.counts]

    def memory_shape(self, rules: bg.Ruleset[IndigoState, bg.View]) -> object:
        return set(range(rules.players))


Seen = tuple[Gem | None, ...]


@attrs.frozen
class Favour(bg.Action):
    """A seat is dealt its favourite gem."""

    gem: Gem

    def __str__(self) -> str:
        return f"favour {self.gem}"


@attrs.frozen(kw_only=True)
class FavouriteGem(IndigoRule):
    """Each player is dealt a secret favourite, and each such gem is worth a point more."""

    name = "favourite-gem"

    def interrupt(self, state: IndigoState) -> bg.Step | None:
        seat = len(self.memory(state, ()))  # the memory is the favourites dealt so far
        dealt = seat == state.rules.players
        return None if dealt else bg.Step(seat, bg.Distribution.uniform(map(Favour, Gem)))

    def parse_action(self, text: str) -> Favour | None:
        return Favour(Gem(text.removeprefix("favour "))) if text.startswith("favour ") else None

    def play(self, state: IndigoState, action: bg.Action, emit: bg.Emit) -> IndigoState:
        assert isinstance(action, Favour)
        emit(bg.Note(f"favours {action.gem}s.", seat=state.rules.to_move(state), secret=True))
        return self.remember(state, (*self.memory(state, ()), action.gem))

    def scores(self, scores: tuple[int, ...], state: IndigoState) -> tuple[int, ...]:
        favourites = dict(enumerate(self.memory(state, tuple[Gem, ...]())))
        return tuple(n + state.won[s].count(favourites.get(s)) for s, n in enumerate(scores))

    def reveal(self, memory: tuple[Gem, ...], seat: int | None, state: IndigoState) -> Seen:
        over = state.rules.outcome(state) is not None
        return tuple(gem if over or s == seat else None for s, gem in enumerate(memory))

    def guess(self, revealed: Seen, rng: Random) -> tuple[Gem, ...]:
        return tuple(gem or rng.choice(list(Gem)) for gem in revealed)

    def all_actions(self, rules: bg.Ruleset[IndigoState, bg.View]) -> list[Favour]:
        return [Favour(gem) for gem in Gem]

    def memory_shape(self, rules: bg.Ruleset[IndigoState, bg.View]) -> object:
        return [Gem] * rules.players


@bg.spelt("aside {tile}", tile=lambda rule, rules: rules.initial_state().bag.counts)
@attrs.frozen
class Aside(bg.Action):
    """A tile from the bag is put face down."""

    tile: bg.PathTile


@attrs.frozen(kw_only=True)
class FaceDown(IndigoRule):
    """A few tiles are put face down before the deal, so nobody can count what is still to come."""

    name = "face-down"
    tiles: int = 3
    notation = bg.Notation(chance=[Aside])

    def setup(self, state: IndigoState) -> IndigoState:
        return state.with_piles(state.piles.with_pile("aside"))

    def interrupt(self, state: IndigoState) -> bg.Step | None:
        wanted = state.turn == 0 and state.bag and state.piles.size("aside") < self.tiles
        return bg.Step(state.seat, state.bag.draw(Aside)) if wanted else None

    def play(self, state: IndigoState, action: bg.Action, emit: bg.Emit) -> IndigoState:
        assert isinstance(action, Aside)
        emit(bg.Note("A tile is put face down."))
        state = state.with_bag(state.bag.without(action.tile))
        return state.with_piles(state.piles.put(action.tile, "aside"))


RULES: list[IndigoRule] = [
    GemValues(amber=2, emerald=1, sapphire=5),
    MustTouch(),
    FirstTo(points=8),
    CollisionPrize(),
    OpenHands(),
    Highways(),
    BoardSize(radius=3),
    SwapOnce(),
    FavouriteGem(),
]

if __name__ == "__main__":
    game = bg.new_game("indigo", house_rules=RULES, seed=1)
    bot, rng = bg.new_bot("greedy"), Random(1)
    while not game.is_over:
        game.play(bot(game.turn(rng)))
    print(game.text(None))
