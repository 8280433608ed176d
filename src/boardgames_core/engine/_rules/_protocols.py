"""What a ruleset may offer beyond its rules. It only has to have the methods."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol, TypeAlias, TypeVar, runtime_checkable

from ...drawing import Svg
from .._model._actions import Action
from .._model._events import Names
from .._model._state import State
from .._model._view import View

if TYPE_CHECKING:
    from .._play._game import Turn
    from ._ruleset import Ruleset

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)
S_contra = TypeVar("S_contra", bound=State, contravariant=True)
V_contra = TypeVar("V_contra", bound=View, contravariant=True)

Bot: TypeAlias = Callable[["Turn"], "Action | str"]
"""Any callable that takes a :class:`Turn` and returns one of its legal actions."""


class Pictures(Protocol[V_contra]):
    """A ruleset that draws its views, with either method or both.

    The engine adds lines for who is to move, the result, the round and what house rules reveal.
    A game without pictures is shown as the keys of its JSON.
    """

    def draw_text(self, view: V_contra, names: Names) -> str:
        """Draw a view for a terminal."""

    def draw_svg(self, view: V_contra, names: Names) -> Svg:
        """Draw a view as SVG."""


@runtime_checkable
class ActionPictures(Protocol):
    """A ruleset that draws single actions, for the command's numbered choices."""

    def draw_action(self, action: Action) -> str | None:
        """Draw an action in a few short lines, or return ``None`` if its notation will do."""


class Evaluation(Protocol[S_contra]):
    """A ruleset that tells bots how good a position is. Without one, they go by the scores."""

    def evaluate(self, state: S_contra) -> Sequence[float]:
        """Estimate each seat's final score."""


@runtime_checkable
class Encoding(Protocol[V_contra]):
    """A ruleset with fixed spaces, as the adapters need."""

    def all_actions(self) -> Sequence[Action]:
        """Return every action that a player can ever choose, in a stable order."""

    def all_chance_results(self) -> Sequence[Action]:
        """Return every result that chance can ever give, in a stable order."""

    def encode(self, view: V_contra) -> Sequence[float]:
        """Return a view as numbers, always as many for one ruleset."""


def evaluator(rules: Ruleset[S, V]) -> Callable[[S], Sequence[float]]:
    """Return a ruleset's evaluation, or its scores where it has none."""
    return getattr(rules, "evaluate", rules.scores)
