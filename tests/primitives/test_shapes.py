"""Shapes of several cells, against the known counts and against laying them cell by cell."""

import math
import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames_core import (
    Bag,
    CellSet,
    HexGrid,
    NotationError,
    OptionError,
    Shape,
    SquareGrid,
    to_json,
)

STEPS = {4: [(0, 1), (1, 0), (0, -1), (-1, 0)]}
STEPS[6] = [*STEPS[4], (1, -1), (-1, 1)]
GRIDS = {
    4: [SquareGrid(5, 4), SquareGrid(5, diagonals=True, holes=["b2", "c4"])],
    6: [HexGrid(2), HexGrid.rectangle(5, 4, holes=["b3"]), HexGrid.rhombus(4)],
}
SHAPES = st.builds(
    Shape,
    st.sets(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=1, max_size=5),
    sides=st.sampled_from([4, 6]),
    name=st.sampled_from(["", "F"]),
)


def animals(size, sides):
    """Return every shape of so many cells that hang together, however it is turned."""
    found = {Shape([(0, 0)], sides=sides)}
    for count in range(2, size + 1):
        grown = (
            Shape([*shape.cells, (x + u, y + v)], sides=sides)
            for shape in found
            for x, y in shape.cells
            for u, v in STEPS[sides]
        )
        found = {shape for shape in grown if len(shape) == count}
    return found


@pytest.mark.parametrize(
    ("sides", "fixed", "one_sided", "free"),
    [
        (4, [1, 2, 6, 19, 63, 216], [1, 1, 2, 7, 18, 60], [1, 1, 2, 5, 12, 35]),
        (6, [1, 3, 11, 44, 186], [1, 1, 3, 10, 33], [1, 1, 3, 7, 22]),
    ],
)
def test_the_numbers_of_polyominoes_and_polyhexes_are_the_known_ones(sides, fixed, one_sided, free):
    sizes = [animals(size + 1, sides) for size in range(len(fixed))]
    assert [*map(len, sizes)] == fixed
    assert [len({frozenset(it.rotations) for it in each}) for each in sizes] == one_sided
    assert [len({frozenset(it.orientations) for it in each}) for each in sizes] == free


@pytest.mark.slow
def test_the_twelve_pentominoes_tile_3_by_20_in_two_ways_symmetry_aside():
    grid = SquareGrid(3, 20)
    pieces, board = {frozenset(it.orientations) for it in animals(5, 4)}, CellSet(grid, grid)
    assert (len(pieces), sum(map(len, pieces))) == (12, 63)
    # The first free cell can be covered only by a handle.
    covers = {cell: {piece: [] for piece in pieces} for cell in grid}
    for piece in pieces:
        for shape in piece:
            for cell in shape.fits(board):
                covers[cell][piece].append(shape.at(grid, cell))

    def tilings(free, left):
        if not left:
            return 1
        here = covers[next(iter(free))]
        return sum(tilings(free - it, left - {p}) for p in left for it in here[p] if it <= free)

    assert tilings(board, pieces) == 2 * 4


def test_orientations_go_round_the_clock_and_then_round_the_mirror_image():
    assert [*map(str, Shape.parse("###/#..").orientations)] == [
        *("###/#..", "##/.#/.#", "..#/###", "#./#./##"),
        *("###/..#", ".#/.#/##", "#../###", "##/#./#."),
    ]
    assert [*map(str, Shape.parse("#.#", sides=6).orientations)] == ["#.#", "#./.#", ".#/#."]


@given(SHAPES)
def test_turning_and_mirroring_are_what_they_are_in_the_picture(shape):
    def points(of):
        plane = [
            complex(x + y / 2, y * math.sqrt(3) / 2) if of.sides == 6 else complex(x, y)
            for x, y in of.cells
        ]
        return [point - sum(plane) / len(plane) for point in plane]

    def rounded(plane):
        return {(round(point.real, 5), round(point.imag, 5)) for point in plane}

    clockwise = math.e ** (1j * math.tau / shape.sides)  # since y grows downward
    turned = shape.rotations[1 % len(shape.rotations)]
    assert rounded(points(turned)) == rounded(p * clockwise for p in points(shape))
    mirrored = rounded(-p.conjugate() for p in points(shape))
    assert mirrored in [rounded(points(each)) for each in shape.orientations]
    assert turned.rotations[-1] == shape == shape.orientations[0]
    assert {each.name for each in shape.orientations} == {shape.name}


@given(SHAPES, st.data())
def test_a_shape_fits_where_all_that_it_covers_is_free(shape, data):
    grid = data.draw(st.sampled_from(GRIDS[shape.sides]))
    free = ~CellSet(grid, data.draw(st.sets(st.sampled_from(grid.nodes), max_size=6)))
    for cell in grid:
        left, top = grid.coordinates(cell)
        covered = {grid.cell_at(left + x, top + y) for x, y in shape.cells}
        assert (cell in shape.fits(free)) == (covered <= set(free))
        if None in covered:
            with pytest.raises(OptionError, match="off the grid"):
                shape.at(grid, cell)
        else:
            assert shape.at(grid, cell) == covered


@given(SHAPES)
def test_a_shape_comes_back_from_each_of_its_forms(shape):
    data = to_json(shape)
    for twin in (
        pickle.loads(pickle.dumps(shape)),
        eval(repr(shape)),
        Shape.parse(shape.to_text(), sides=shape.sides, name=shape.name),
        Shape(data.pop("cells"), **data),
    ):
        assert (twin, hash(twin)) == (shape, hash(shape))


def test_art_may_be_indented_and_spaced():
    square = """
        . # #
        # # .
    """
    hexagons = """
         # #
        # . #
    """
    assert Shape.parse(square) == Shape.parse(".##/##")
    assert Shape.parse(hexagons, sides=6).cells == ((0, 0), (1, 0), (-1, 1), (1, 1))


def test_a_name_tells_two_pieces_apart_and_a_bag_lists_them_alike_however_it_was_filled():
    pieces = [Shape.parse("##", name="red"), Shape.parse("##", name="blue"), Shape.parse("##")]
    assert [*map(str, pieces)] == ["red", "blue", "##"]
    assert len(set(pieces)) == 3
    assert list(Bag(pieces)) == list(Bag(pieces[::-1]))


@pytest.mark.parametrize(
    ("text", "sides"),
    [("", 4), ("..", 4), ("#x", 4), ("# #/###", 4), (" #/##", 4), ("##", 6), ("#/#", 6), (5, 4)],
)
def test_art_that_could_be_misread_is_refused(text, sides):
    with pytest.raises(NotationError):
        Shape.parse(text, sides=sides)


@pytest.mark.parametrize(
    "build",
    [
        lambda: Shape([]),
        lambda: Shape("##"),
        lambda: Shape([(0, 0.5)]),
        lambda: Shape([0, 1]),
        lambda: Shape([(0, 0), (0, 5000)]),
        lambda: Shape([(0, 0)], sides=3),
        lambda: Shape([(0, 0)], name="two words"),
        lambda: Shape.parse("#").fits({"a1"}),
        lambda: Shape.parse("#").fits(CellSet(HexGrid(1))),
        lambda: Shape.parse("#", sides=6).at(SquareGrid(2), "a1"),
        lambda: Shape.parse("#").at(SquareGrid(2), "z9"),
    ],
)
def test_impossible_shapes_and_placements_are_refused(build):
    with pytest.raises(OptionError):
        build()


@given(SHAPES)
def test_its_picture_holds_each_cell_and_one_dot(shape):
    picture = ElementTree.fromstring(shape._repr_svg_())
    cells = [each.get("points").split() for each in picture.findall("{*}polygon")]
    assert [*map(len, cells)] == [shape.sides] * len(shape)
    assert len(picture.findall("{*}circle")) == 1
    for corner in (corner for cell in cells for corner in cell):
        x, y = map(float, corner.split(","))
        assert 0 < x < float(picture.get("width"))
        assert 0 < y < float(picture.get("height"))


def test_its_picture_has_the_dot_on_its_handle():
    assert '<circle cx="81" cy="21"' in str(Shape.parse("..#/###").to_svg())
