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


@attrs.frozen(kw_only=True)
class CopseState(bg.State):
    """The land so far, the tiles to come and the points."""

    land: Mosaic
    bag: bg.Bag[EdgeTile]
    points: bg.PerSeat[int]
    drawn: EdgeTile | None = None


def misfit(state: CopseState, spot: Spot, quarters: int) -> bg.Refusal | None:
    """Say why the drawn tile cannot lie so."""
    reason = state.drawn and state.land.why_not(spot, state.drawn.rotated(quarters))
    return bg.Refusal("does-not-fit", reason) if reason else None


def turned(view: bg.OpenView[CopseState], quarters: int) -> Svg:
    """Draw the drawn tile as it would lie."""
    svg, tile = Svg(64, 64), view.position.drawn
    assert tile is not None
    tile.rotated(quarters).draw(svg, (32, 32), colours=COLOURS, lines=["brook"])
    return svg


@attrs.frozen(kw_only=True)
class Copse(bg.RuleSheet[CopseState]):
    """Lay tiles so that their edges match, and score the woods and brooks that you close.

    Whoever closes a wood scores 2 for each of its tiles, and whoever closes both ends of a brook 1
    for each. A tile that fits nowhere is put aside. When the bag is empty, most points win.
    """

    name, encoding_bounds, encodes_steps = "copse", (-1, 1), True

    def _player_counts(self) -> range:
        return range(2, 5)

    def _initial_state(self, first: int) -> CopseState:
        land, points = Mosaic({(0, 0): START}), bg.PerSeat([0] * self.players)
        return CopseState(rules=self, seat=first, land=land, bag=TILES, points=points)

    def _turn(self, state: CopseState) -> CopseState:
        return state.then(self.draw)

    @bg.chance(
        "draw {tile}",
        tile=TILES,
        odds=lambda state: state.bag,
        says="{seat} draws a tile.",
        you="You draw a tile.",
    )
    def draw(self, state: CopseState, tile: EdgeTile) -> CopseState:
        state = state._replace(bag=state.bag.without(tile))
        if state.land.placements(tile):
            return state._replace(drawn=tile).then(self.lay)
        return state.say("It fits nowhere.").then(self.draw)

    @bg.cache_last
    def fits(self, state: CopseState) -> list[tuple[Spot, int]]:
        """Return each spot and turning in which the drawn tile fits."""
        return state.land.placements(state.drawn) if state.drawn else []

    @bg.move(
        "lay {spot} turned {quarters}",
        spot=SPOTS,
        quarters=range(4),
        choices={
            "spot": lambda self, state: [spot for spot, _ in self.fits(state)],
            "quarters": lambda self, state, spot: [n for at, n in self.fits(state) if at == spot],
        },
        explain=misfit,
        places={"spot": "cell"},
        labels={"quarters": turned},
        prompt="lay the tile on a marked spot",
        says="{seat} lays it on {spot}.",
        you="You lay it on {spot}.",
    )
    def lay(self, state: CopseState, seat: int, spot: Spot, quarters: int) -> CopseState:
        assert state.drawn is not None
        state = state._replace(land=state.land.lay(spot, state.drawn.rotated(quarters)), drawn=None)
        for region in state.land.regions(at=spot):
            if region.closed and (gain := self.region_points(region)):
                words = "{seat} closes a {kind} and scores {gain}."
                you = "You close a {kind} and score {gain}."
                state = state.say(words, you=you, seat=seat, kind=region.kind, gain=gain)
                state = state._replace(points=state.points.plus(seat, gain))
        return state

    @bg.hook
    def region_points(self, region: Region) -> int:
        """Say what a region scores when it is closed."""
        return POINTS[region.kind] * len(region.spots)

    def _scores(self, state: CopseState) -> bg.PerSeat[int]:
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
        return [f"In the bag: {len(state.bag)}.", *lines]

    def draw_text(self, view: bg.OpenView[CopseState], names: bg.Names) -> str:
        state = view.position
        key = [f"To lay: {state.drawn or 'nothing'}.", *self._key(state, names)]
        return state.land.to_text(beside=[state.drawn], captions=key)

    def draw_svg(self, view: bg.OpenView[CopseState], names: bg.Names) -> Svg:
        land, hand, key = view.position.land, [view.position.drawn], self._key(view.position, names)
        return land.to_svg(colours=COLOURS, lines=["brook"], beside=hand, captions=key)


@attrs.frozen(kw_only=True)
class Clearings(bg.HouseRule[CopseState]):
    """A closed meadow scores 3."""

    name = "clearings"

    @bg.changes(Copse.region_points)
    def three_for_a_meadow(self, usual: int, region: Region) -> int:
        return 3 if region.kind == "meadow" else usual
