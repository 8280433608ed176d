"""Public names that are imported when they are first used."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def on_use(
    scope: dict[str, Any], modules: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return a package's ``__getattr__`` and ``__dir__``.

    :param scope: the package's globals.
    :param modules: for each relative module, its names with spaces between. A name that is the
        module's own stands for the module.
    """
    package = scope["__name__"]
    homes = {name: module for module, names in modules.items() for name in names.split()}

    def __getattr__(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(homes[name], package)
        scope[name] = module if homes[name] == f".{name}" else getattr(module, name)
        return scope[name]

    return __getattr__, lambda: sorted({*scope, *homes})
