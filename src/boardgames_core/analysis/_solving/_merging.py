"""Which states count as one position."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from typing import Any

import attrs

from ...engine import RoundsState, State
from ._contents import opened
from ._stand_ins import Detail, Labels, StandIn, StandIns, is_stand_in

# The fields that lead from a state to a value inside it.
Path = tuple[str, ...]

_ENGINES_NOTES = {field.name for field in attrs.fields(State) if not field.eq}


class Merging:
    """Gives each state a key, and each key one state that stands for all that have it.

    A key holds every field, even one that ``==`` ignores, but of a whole number only as much as
    its :class:`Detail` says. A state inside a state, as in a match, is treated in the same way.
    """

    def __init__(
        self,
        details: dict[Path, Detail] | None = None,
        kinds: dict[Path, list[tuple[type, object, dict[str, str]]]] | None = None,
        deep: bool = False,
        has_piles: bool = False,
    ) -> None:
        self.deep = deep  # whether values are opened, for the fields that their own == ignores
        self.has_piles = has_piles
        self.details = {} if details is None else details
        # At each path: the classes met there, each with its ruleset and how its fields are kept.
        self._kinds = {} if kinds is None else kinds
        self._shapes: dict[tuple[Path, int], _Shape] = {}
        self._tables: dict[Path, tuple[Labels, StandIns]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Merging, (self.details, self._kinds, self.deep)

    def afresh(self) -> Merging:
        """Return a merging by the details as they now are."""
        return Merging(self.details, self._kinds, self.deep, self.has_piles)

    @property
    def changes(self) -> int:
        return sum(detail.changes for detail in self.details.values())

    def classes(self) -> list[type]:
        return [cls for kinds in self._kinds.values() for cls, _, _ in kinds]

    def key(self, state: State) -> Hashable:
        return self.shape(state).key(state)

    def merged(self, state: State) -> State:
        """Return the state with stand-ins for what its key leaves out."""
        shape = self.shape(state)
        merged: State = shape.merged(state, shape.key(state))
        return merged

    def shape(self, value: Any, path: Path = ()) -> _Shape:
        """Return the functions for a value like this one. They pass any other on."""
        kinds, rules = self._kinds.setdefault(path, []), _rules_of(value)
        for number, (cls, known, _) in enumerate(kinds):  # noqa: B007 - used after the loop
            if type(value) is cls and (rules is known or rules == known):
                break
        else:
            number = len(kinds)
            kinds.append((type(value), rules, dict(_treatments(value))))
        if (path, number) not in self._shapes:
            self._shapes[path, number] = _Shape(self, path, number, *kinds[number])
        return self._shapes[path, number]

    def tables(self, path: Path) -> tuple[Labels, StandIns]:
        if path not in self._tables:
            detail = self.details.setdefault(path, Detail(f"state.{path[-1]}"))
            self._tables[path] = Labels(detail), StandIns(detail)
        return self._tables[path]


def _rules_of(value: object) -> object:
    return value.rules if isinstance(value, State) else None


def _fields(value: Any) -> Iterator[attrs.Attribute[Any]]:
    skipped = _ENGINES_NOTES if isinstance(value, State) else ()
    return (field for field in attrs.fields(type(value)) if field.name not in skipped)


def _is_nested(holder: object, value: object) -> bool:
    return isinstance(value, State) or (isinstance(holder, RoundsState) and attrs.has(type(value)))


def _treatments(holder: Any) -> Iterator[tuple[str, str]]:
    """Say how each field goes into the key. Whatever it holds later, "kept" is never wrong."""
    if not attrs.has(type(holder)):
        return
    for field in _fields(holder):
        if not field.init:
            yield field.name, "kept" if field.eq else "derived"
        elif _is_nested(holder, value := getattr(holder, field.name)):
            yield field.name, "nested"
        elif field.name != "seat" and (value is None or type(value) is int or is_stand_in(value)):
            yield field.name, "number"
        elif not isinstance(holder, State) and type(value) is tuple:
            yield field.name, "numbers"  # of a match's tally, such as points where only wins count
        else:
            yield field.name, "kept"


def _derived(holder: object, name: str) -> object:
    """Return a field that a state works out for itself, unless it is a cache with no value."""
    value = getattr(holder, name, None)
    hashing: object = type(value).__hash__
    return None if hashing is None or hashing is object.__hash__ else value


class _Shape:
    """The functions ``key(value)`` and ``merged(value, key)``, written out for one class."""

    key: Callable[[Any], Hashable]
    merged: Callable[[Any, Any], Any]

    def __init__(
        self,
        merging: Merging,
        path: Path,
        number: int,
        cls: type,
        rules: object,
        treatments: dict[str, str],
    ) -> None:
        scope: dict[str, Any] = {
            "cls": cls,
            "rules": rules,
            "me": self,
            "path": path,
            "shape": merging.shape,
            "StandIn": StandIn,
            "derived": _derived,
            "opened": opened,
        }
        parts, changed = [], {}
        for place, (name, treatment) in enumerate(treatments.items()):
            inner = (*path, name)
            if treatment == "nested":
                parts.append(f"shape(s.{name}, {inner}).key(s.{name})")
                changed[name] = f"shape(s.{name}, {inner}).merged(s.{name}, key[{place}])"
            elif treatment == "number" and not merging.tables(inner)[0].detail.whole:
                labels, stand_ins = merging.tables(inner)
                scope |= {f"L{place}": labels, f"S{place}": stand_ins, f"D{place}": labels.detail}
                parts.append(
                    f"(None if (v := s.{name}) is None else L{place}[v] if type(v) is int else"
                    f" type(v) is StandIn and v._detail is D{place} and v._label"
                    f" or L{place}.of_other(v))"
                )
                changed[name] = f"S{place}[key[{place}]]"
            elif treatment == "numbers" and not merging.tables(inner)[0].detail.whole:
                scope[f"S{place}"] = merging.tables(inner)[1]
                parts.append(f"(len(s.{name}),)")
                changed[name] = f"S{place}[key[{place}]]"
            else:
                part = f"derived(s, {name!r})" if treatment == "derived" else f"s.{name}"
                parts.append(f"opened({part})" if merging.deep else part)
        if not attrs.has(cls):
            parts.append("s")
        if number:
            parts.append(f"('kind', {number}, cls)")
        set_apart = [name for name, how in treatments.items() if how == "derived"]
        scope["copy"] = _copier(cls, list(changed), set_apart)
        other = "type(s) is not cls" + (" or s.rules is not rules" if rules is not None else "")
        guard = f"if ({other}) and (other := shape(s, path)) is not me: return other"
        values = [f"v{place}" for place in range(len(changed))]
        same = " and ".join(f"{v} is s.{name}" for v, name in zip(values, changed, strict=True))
        lines = [
            "def key(s):",
            f"    {guard}.key(s)",
            f"    return ({''.join(f'{part}, ' for part in parts)})",
            "def merged(s, key):",
            f"    {guard}.merged(s, key)",
            *(f"    {v} = {code}" for v, code in zip(values, changed.values(), strict=True)),
            f"    return s if {same or True} else copy(s, {', '.join(values)})",
        ]
        exec("\n".join(lines), scope)
        self.key, self.merged = scope["key"], scope["merged"]


def _copier(cls: type, names: list[str], derived: list[str]) -> Callable[..., Any]:
    """Return a function that takes a value and the new contents of these fields."""
    if issubclass(cls, State) and not derived:
        return cls._replacer(*names)
    return lambda old, *values: _changed(old, dict(zip(names, values, strict=True)))


def _changed(holder: Any, changes: dict[str, object]) -> Any:
    if not isinstance(holder, State):
        aliases = {field.name: str(field.alias) for field in _fields(holder)}
        return attrs.evolve(holder, **{aliases[name]: value for name, value in changes.items()})
    # What has gone into the key must not be worked out anew.
    derived = (field.name for field in _fields(holder) if not field.init)
    kept = {name: value for name in derived if (value := _derived(holder, name)) is not None}
    return holder._replace(**kept, **changes)


def leaves(holder: Any, path: Path = ()) -> Iterator[tuple[Path, object]]:
    """Give the value of each field of a state, and of the states inside it."""
    for field in _fields(holder):
        value = getattr(holder, field.name, None)
        if _is_nested(holder, value):
            yield from leaves(value, (*path, field.name))
        elif field.init or field.eq:
            yield (*path, field.name), value


def with_leaf(holder: Any, path: Path, value: object) -> Any:
    """Return a state with one of its :func:`leaves` changed."""
    name, inner = path[0], path[1:]
    return _changed(
        holder, {name: with_leaf(getattr(holder, name), inner, value) if inner else value}
    )
