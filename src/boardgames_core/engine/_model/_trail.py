"""The mark on a state that a house rule got from ``apply``, in the middle of an action.

The rule may only be looking ahead, or it may return that state, changed or not. The mark tells
which, and carries the events that would otherwise be lost. It rides on the state's memory, since
every way of copying a state keeps that.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TypeVar

from ._events import Emit, Event
from ._state import Memory, State

S = TypeVar("S", bound=State)


class Trail(tuple[tuple[str, Hashable], ...]):
    """A memory, with the events that led to its state."""

    events: tuple[Event, ...] = ()


def with_trail(state: S, events: Iterable[Event]) -> S:
    """Return the state with the mark."""
    trail = Trail(state._memory)
    trail.events = tuple(events)
    return state._replace(_memory=trail)


def with_memory(state: S, memory: Memory) -> S:
    """Return the state with another memory, and the mark if it had one."""
    old, state = state._memory, state._replace(_memory=memory)
    return with_trail(state, old.events) if type(old) is Trail else state


def logged(state: S, emit: Emit) -> S:
    """Write the events of any mark to the log, and return the state without it."""
    if type(memory := state._memory) is not Trail:
        return state
    for event in memory.events:
        emit(event)
    return state._replace(_memory=tuple(memory))
