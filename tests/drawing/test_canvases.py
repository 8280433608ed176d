from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames_core import OptionError
from boardgames_core.drawing import Svg, TextCanvas, printable


@given(st.text(st.characters(exclude_categories=[])))
def test_any_text_stays_text_in_svg(text):
    svg = Svg(10, 10, title=text)
    svg.text((0, 0), text, fill=text)
    title, _, label = ElementTree.fromstring(str(svg))
    assert (title.text or "") == (label.text or "") == label.get("fill") == printable(text)


def test_an_attribute_name_cannot_carry_markup():
    with pytest.raises(OptionError):
        Svg(1, 1).circle((0, 0), 1, **{'a="1" onload': "x"})


def test_a_long_line_is_shrunk_and_then_cut():
    svg = Svg(10, 10)
    svg.text((0, 0), "x" * 500, max_width=100)
    assert ElementTree.fromstring(str(svg))[-1].text == "x" * 15 + "…"


def test_a_caption_makes_room_for_itself():
    svg = Svg(100, 50)
    svg.caption("hello")
    assert svg.box == (0, 0, 100, 72)


def test_control_characters_are_spelt_out_and_scripts_are_left_alone():
    assert printable("a\x1b[31m\x9b\r\u202e") == r"a\x1b[31m\x9b\r\u202e"
    assert printable("محمد 李 👩\u200d🚀") == "محمد 李 👩\u200d🚀"


def test_a_canvas_grows_every_way_and_spaces_show_through():
    canvas = TextCanvas()
    canvas.put((0, 0), "abc")
    canvas.put((-1, -2), "x\n\n  y")
    assert str(canvas) == "x\n\n ayc"
