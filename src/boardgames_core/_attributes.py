"""Attributes that can be added to a class which others have already subclassed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    added_property = property
else:

    class added_property:
        """A property that gives way to a subclass which stores its own value under that name.

        A plain ``property`` would make the subclass's ``self.name = value`` raise.
        """

        def __init__(self, read: Callable[[object], object]) -> None:
            self._read = read
            self.__doc__ = read.__doc__

        def __get__(self, instance: object, owner: type | None = None) -> object:
            return property(self._read) if instance is None else self._read(instance)
