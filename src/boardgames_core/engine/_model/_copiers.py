"""Generated functions that copy a state or a view with some fields changed.

Nearly every step of play makes such a copy. With ``attrs.evolve`` in their place, playouts run at
less than half the speed.
"""

from __future__ import annotations

import linecache
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import attrs

from ._whole import CACHED_HASH, assembled, contents, has_dict, may_cache_hash

# What the engine remembers about one state. A copy starts with none of it.
_ANSWERS = "_answers"


class _Same:
    """The default of a field that a copy keeps."""


def replace_for(cls: type, of_subclass: Callable[..., Any]) -> Callable[..., Any]:
    """Write a class's ``_replace``. An instance of another class goes to ``of_subclass``."""
    names = [field.name for field in attrs.fields(cls) if field.name != _ANSWERS]
    given = "{" + ", ".join(f"{name!r}: {name}" for name in names) + "}"
    return _copier(
        cls,
        [*(f"{name}=__same" for name in names), "**__more"],
        {name: f"__old.{name} if {name} is __same else {name}" for name in _carried(cls)},
        given,
        f"if __more or __type(__old) is not __cls: return __other(__old, {given} | __more)",
        lambda state, changes: of_subclass(state, _given(changes)),
    )


def replacer_for(cls: type, names: Sequence[str], *, own_replace: bool) -> Callable[..., Any]:
    """Write a function that takes the new values of just these fields, in order."""
    given = "{" + ", ".join(f"{name!r}: {name}" for name in names) + "}"
    leave = "True" if own_replace else "__type(__old) is not __cls"
    return _copier(
        cls,
        names,
        {name: name if name in names else f"__old.{name}" for name in _carried(cls)},
        given,
        f"if {leave}: return __other(__old, {given})",
        lambda state, changes: state._replace(**changes),
    )


def filler_for(cls: type, names: Sequence[str]) -> Callable[..., Any]:
    """Write a function that copies a view, with these fields given in order."""
    own = [field for field in attrs.fields(cls) if field.name not in names]
    if has_dict(cls) or not all(field.init for field in own):  # what is set is not known yet
        return lambda view, *values: assembled(
            cls, contents(view) | dict(zip(names, values, strict=True))
        )
    kept = {field.name: f"__old.{field.name}" for field in own}
    return _compiled(cls, names, kept | {name: name for name in names})


def _compiled(
    cls: type,
    parameters: Iterable[str],
    values: Mapping[str, str],
    *,
    first: str = "pass",
    result: str = "__copy",
    **scope: object,
) -> Callable[..., Any]:
    """Write a function that copies ``__old``, with an expression for each field in ``values``.

    A frozen class sets each field through a call. The copy is instead filled in as a writable
    twin with the same slots, and then given the real class.

    :param first: a statement to run before the copy is made.
    :param result: the expression to return.
    :param scope: the globals that those may use.
    """
    if may_cache_hash(cls):
        values = {**values, CACHED_HASH: "None"}
    lines = [
        f"def _replace(__old, /, {', '.join(parameters)}):",
        first,
        "__copy = __twin()",
        *(f"__copy.{name} = {value}" for name, value in values.items()),
        "__copy.__class__ = __cls",
        f"return {result}",
    ]
    names: dict[str, Any] = {**scope, "__twin": _twin_of(cls), "__cls": cls}
    source = "\n    ".join(lines) + "\n"
    filename = f"<copier of {cls.__qualname__} {hash(source):x}>"
    # As attrs does for __init__, so that a traceback or a debugger shows the code.
    linecache.cache[filename] = len(source), None, source.splitlines(True), filename
    exec(compile(source, filename, "exec"), names)
    function: Callable[..., Any] = names["_replace"]
    return function


def _twin_of(cls: type) -> type:
    """Return a class's writable twin. Its copiers share one, which spares the CPU's cache."""
    subclasses: list[type] = type.__subclasses__(cls)
    for known in subclasses:
        if "_is_twin" in vars(known):
            return known
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(cls.__name__, (cls,), {"__slots__": (), "_is_twin": True, **plain})


def _copier(
    cls: type,
    parameters: Sequence[str],
    values: Mapping[str, str],
    given: str,
    first: str,
    other: Callable[[Any, dict[str, object]], Any],
) -> Callable[..., Any]:
    derives = bool(_derived(cls)) or _finishes_itself(cls)
    return _compiled(
        cls,
        parameters,
        {**values, _ANSWERS: "{}"},
        first=first,
        result=f"__derive(__copy, __old, {given})" if derives else "__copy",
        __same=_Same,
        __type=type,  # a field may be called that
        __other=other,
        __derive=_derived_again,
    )


def _carried(cls: type) -> list[str]:
    return [field.name for field in attrs.fields(cls) if field.init]


def _derived(cls: type) -> list[attrs.Attribute[Any]]:
    return [field for field in attrs.fields(cls) if not field.init and field.name != _ANSWERS]


def _finishes_itself(cls: type) -> bool:
    """Say whether ``__attrs_post_init__`` has anything to set. If not, it can only validate."""
    return hasattr(cls, "__attrs_post_init__") and (bool(_derived(cls)) or has_dict(cls))


def _given(changes: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in changes.items() if value is not _Same}


def _derived_again(copy: Any, old: Any, changes: Mapping[str, object]) -> Any:
    """Fill in the fields with ``init=False``. A value that the caller gives for one stands."""
    fields, given = _derived(type(copy)), _given(changes)
    for field in fields:
        default: Any = field.default
        if field.name in given:
            value = given[field.name]
        elif field.eq and not getattr(default, "takes_self", False) and hasattr(old, field.name):
            value = getattr(old, field.name)  # a part of the position, which only _replace sets
        elif default is attrs.NOTHING:
            continue
        else:
            value = _default(field, copy)
        object.__setattr__(copy, field.name, value)
    if _finishes_itself(type(copy)):
        copy.__attrs_post_init__()
        for name in given.keys() & {field.name for field in fields}:
            object.__setattr__(copy, name, given[name])
    return copy


def _default(field: attrs.Attribute[Any], state: object) -> object:
    value: Any = field.default
    convert: Any = field.converter
    if hasattr(value, "takes_self"):
        value = value.factory(*[state] * value.takes_self)
    if isinstance(convert, attrs.Converter):
        wrapped: Any = convert
        more = *[state] * wrapped.takes_self, *[field] * wrapped.takes_field
        return wrapped.converter(value, *more)
    return value if convert is None else convert(value)
