"""Copse: lay tiles edge to edge. Whoever closes a wood or a brook scores it."""

import attrs

import boardgames_core as bg
from boardgames_core.drawing import Svg
from boardgames_core.primitives import EdgeTile, Mosaic, Region, Spot

START = EdgeTile.parse("wood-brook-meadow-brook")
COUNTS = {
    "wood-meadow-meadow-meadow": 4,
    "wood-wood-meadow-meadow": 2,
    "wood1-meadow-wood2-meadow": 2,
    "wood-brook-brook-meadow": 2,
    "wood-meadow-brook-meadow": 2,
    "wood-wood-brook-brook": 1,
    "brook-brook-meadow-meadow": 2,
    "brook-meadow-meadow-meadow": 3,
    "brook1-brook2-brook3-meadow": 2,
}
TILES = bg.Bag({EdgeTile.parse(text): count for text, count in COUNTS.items()})
POINTS = {"meadow": 0, "brook": 1, "wood": 2}  # for each tile of a closed region
COLOURS = {"meadow": "#e3e9b8", "brook": "#3f8fcb", "wood": "#6fa66b"}
REACH = len(TILES)
SPAN = range(-REACH, REACH + 1)
SPOTS = [Spot(x, y) for x in SPAN for y in SPAN if abs(x) + abs(y) <= REACH]


@bg.spelt("draw {tile}", tile=TILES.counts)
@attrs.frozen
class Draw(bg.Action):
    """A tile comes out of the bag, for all to see."""

    tile: EdgeTile


@bg.spelt("lay {spot} turned {quarters}", spot=SPOTS, quarters=range(4))
@attrs.frozen
class Lay(bg.Action):
    """The drawn tile is turned clockwise, and laid."""

    spot: Spot
    quarters: int


@attrs.frozen(kw_only=True)
class CopseState(bg.State):
    """The land so far, the tiles to come and the points."""

    land: Mosaic
    bag: bg.Bag[EdgeTile]
    points: tuple[int, ...]
    drawn: EdgeTile | None = None


@attrs.frozen(kw_only=True)
class CopseRule(bg.HouseRule[CopseState]):
    """The base of Copse's house rules."""

    def region_points(self, points: int, region: Region) -> int:
        """Say what a region scores. It is asked once for each, meadows too, when it is closed."""
        return points


@attrs.frozen(kw_only=True)
class Clearings(CopseRule):
    """A closed meadow scores 3."""

    name = "clearings"

    def region_points(self, points: int, region: Region) -> int:
        return 3 if region.kind == "meadow" else points


@attrs.frozen(kw_only=True)
class Copse(bg.Ruleset[CopseState, bg.OpenView[CopseState]]):
    """Lay tiles so that their edges match, and score the woods and brooks that you close."""

    name, rule_base, encoding_bounds = "copse", CopseRule, (-1, 1)
    notation = bg.Notation(Lay, chance=[Draw])

    def _player_counts(self) -> range:
        return range(2, 5)

    def _initial_state(self, first: int) -> CopseState:
        land, points = Mosaic({(0, 0): START}), (0,) * self.players
        return CopseState(rules=self, seat=first, land=land, bag=TILES, points=points)

    def _chance(self, state: CopseState) -> bg.Distribution[bg.Action] | None:
        return state.bag.draw(Draw) if state.drawn is None and state.bag else None

    def _legal_actions(self, state: CopseState) -> list[Lay]:
        return [Lay(*each) for each in state.land.placements(state.drawn)] if state.drawn else []

    def _why_not(self, state: CopseState, action: bg.Action) -> bg.Refusal | None:
        tile = state.drawn
        if tile and isinstance(action, Lay) and 0 <= action.quarters < len(tile.rotations):
            reason = state.land.why_not(action.spot, tile.rotated(action.quarters))
            return bg.Refusal("does-not-fit", reason) if reason else None
        return super()._why_not(state, action)

    def _apply(self, state: CopseState, action: bg.Action, emit: bg.Emit) -> CopseState:
        if isinstance(action, Draw):
            drawn = action.tile if state.land.placements(action.tile) else None
            remark = "" if drawn else ", which fits nowhere"
            emit(bg.Note(f"draws {action.tile}{remark}.", seat=state.seat))
            return state._replace(bag=state.bag.without(action.tile), drawn=drawn)
        assert isinstance(action, Lay)
        assert state.drawn is not None
        land = state.land.lay(action.spot, state.drawn.rotated(action.quarters))
        emit(bg.Note(f"lays it on {action.spot}.", seat=state.seat))
        points = list(state.points)
        for region in (each for each in land.regions(at=action.spot) if each.closed):
            plain = POINTS[region.kind] * len(region.spots)
            if gain := self.ask(CopseRule.region_points, plain, region):
                emit(bg.Note(f"closes a {region.kind} and scores {gain}.", seat=state.seat))
                points[state.seat] += gain
        return state._replace(land=land, points=tuple(points), drawn=None).with_turn_ended()

    def _scores(self, state: CopseState) -> tuple[int, ...]:
        return state.points

    def _outcome(self, state: CopseState) -> bg.Outcome | None:
        return None if state.bag or state.drawn else self.standings(state, "no-tiles-left")

    def encode(self, view: bg.OpenView[CopseState]) -> list[float]:
        state = view.position
        numbers = [min(state.points[seat] / 100, 1) for seat in view.seats]
        numbers += [state.bag.count(tile) / count for tile, count in TILES.counts.items()]
        numbers += [state.drawn == tile for tile in TILES.counts]
        numbers.append(view.seats.index(view.to_move) / self.players)
        for (x, y), tile in state.land.items():
            numbers += [x / REACH, y / REACH, *(e == kind for e in tile.edges for kind in POINTS)]
        return numbers + [0] * 14 * (REACH + 1 - len(state.land))

    def _key(self, state: CopseState, names: bg.Names) -> list[str]:
        lines = [f"{names(seat)}: {points}" for seat, points in enumerate(state.points)]
        return [f"To lay: {state.drawn or 'nothing'}. In the bag: {len(state.bag)}.", *lines]

    def draw_text(self, view: bg.OpenView[CopseState], names: bg.Names) -> str:
        state = view.position
        return state.land.to_text(beside=[state.drawn], captions=self._key(state, names))

    def draw_svg(self, view: bg.OpenView[CopseState], names: bg.Names) -> Svg:
        land, hand, key = view.position.land, [view.position.drawn], self._key(view.position, names)
        return land.to_svg(colours=COLOURS, lines=["brook"], beside=hand, captions=key)
