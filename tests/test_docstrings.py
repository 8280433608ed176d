import attrs
import pytest

from boardgames_core.errors import OptionError
from tests.docstrings import class_gaps, function_gaps, gaps


def test_each_public_name_can_be_used_from_its_docstring_alone():
    assert gaps() == {}


def halve(number: int) -> int:
    if number % 2:
        raise OptionError("it is odd")
    return number // 2


WHOLE = [
    "Return half.",
    "It is asked once.",
    ":param number: even.",
    ":raises OptionError: if odd.",
    ">>> halve(2)",
]


@pytest.mark.parametrize(
    ("left_out", "gap"), list(enumerate(["returns", "asked", ":param", ":raises", "example"]))
)
def test_each_kind_of_gap_is_found(left_out, gap, monkeypatch):
    monkeypatch.setattr(halve, "__doc__", "\n".join(WHOLE[:left_out] + WHOLE[left_out + 1 :]))
    [found] = function_gaps(halve, example=True, hook=True)
    assert gap in found


@attrs.frozen
class Purse:
    """Money."""

    coins: int
    """How many."""
    notes: int


def test_a_field_needs_a_docstring_of_its_own():
    assert list(class_gaps(Purse)) == ["no :param for notes"]
