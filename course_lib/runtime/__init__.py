"""Keep a lesson from waiting for Python itself: for imports, and for garbage collection."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """Pause the search for unreachable cycles inside a `with` block, or inside a decorated function.

    Importing a library or making a figure creates tens of thousands of objects, and nearly all of them are
    kept. So many new objects make Python examine every object in the kernel, which takes about as long as
    drawing two figures, and finds almost nothing to free.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def importing() -> Iterator[None]:
    """Pause garbage collection for imports, and afterwards treat the objects that exist as long-lived.

    Modules are never freed, so examining them later would also be a waste of time. Use this only round work
    that is done once: long-lived garbage is collected rarely, so it would build up in a loop.
    """
    with garbage_collection_paused():
        yield
        if not gc.get_freeze_count():  # what another program has frozen must stay frozen
            gc.freeze()
            gc.unfreeze()  # this puts them in the oldest generation, without examining them


@cache
@importing()
def _imported(name: str) -> ModuleType:
    return import_module(name)


class _ImportedOnFirstUse:
    """A library that is slow to import, and that the first lessons never need."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        return getattr(_imported(self._name), name)


__all__ = ["fft", "formulaic", "garbage_collection_paused", "importing", "lapack", "special"]

if TYPE_CHECKING:  # so that an editor knows what these names are
    import formulaic
    from scipy import fft, special
    from scipy.linalg import lapack
else:
    formulaic = _ImportedOnFirstUse("formulaic")
    fft = _ImportedOnFirstUse("scipy.fft")
    lapack = _ImportedOnFirstUse("scipy.linalg.lapack")
    special = _ImportedOnFirstUse("scipy.special")
