"""Imports that are written at the top of a file, and wait until they are used.

A command needs a small part of the app, and importing the rest would take a third of its time.
Type checkers, import-linter and the bundler see ordinary imports.
"""

import builtins
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import LazyLoader
from types import ModuleType, SimpleNamespace
from typing import Any


class _DeferringFinder:
    def __init__(self, prefix: str) -> None:
        self._prefix = prefix

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if path and name.startswith(self._prefix) else None
        if spec is None or spec.loader is None or spec.submodule_search_locations is not None:
            return None
        spec.loader = LazyLoader(spec.loader)
        return spec


@contextmanager
def deferred_imports(prefix: str = "mlt_desk") -> Iterator[None]:
    """Within it, `from package import module` runs the module only when it is first used.

    That is so of those whose names start with `prefix`: a library may count on its imports running.
    """
    sys.meta_path.insert(0, finder := _DeferringFinder(prefix))
    try:
        yield
    finally:
        sys.meta_path.remove(finder)


@contextmanager
def deferred_exports(package: dict[str, Any]) -> Iterator[None]:
    """For an `__init__.py`: `from module import name` waits until someone asks for that name.

    No such name may also be that of a module in the package, which would take its place.
    """
    homes: dict[str, str] = {}

    def note(module: str, _globals: object, _locals: object, names: Sequence[str], _: int) -> Any:
        homes.update(dict.fromkeys(names, module))
        return SimpleNamespace(**dict.fromkeys(names))

    def fetch(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        return package.setdefault(name, getattr(import_module(homes[name]), name))

    usual_import, builtins.__import__ = builtins.__import__, note  # type: ignore[assignment]
    try:
        yield
    finally:
        builtins.__import__ = usual_import
    for name in homes:
        del package[name]
    package.update(__getattr__=fetch, __dir__=lambda: sorted({*package, *homes}))
