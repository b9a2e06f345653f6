"""Watch a student's code as it runs: stop an endless loop, and see whether the library does the work.

This uses Python's trace hook, because signals work only in the main thread, and alarms not on Windows.
"""

import dis
import linecache
import sys
import time
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from ..authoring import Function

PATIENCE = 3.0  # seconds of processor time for one call, so that a busy machine makes no difference
SLOWNESS = 100  # or this many times what the reference took, if that is longer
LONGEST_PAUSE = 1.0  # one slow line counts for no more seconds than this
SHARE_OF_WAITING = 0.05  # time off the processor counts for this much, so that a loop that sleeps ends too
LAST_CHANCE = 1.2  # past this share of the limit, stop on any line
ARGUMENT_CHECKS = "course_lib.arguments"  # the wrappers round the library's functions


class Endless(BaseException):
    """Raised in a loop that will not end. As with an interrupt, `except Exception` does not catch it."""

    def __init__(self, code: CodeType, line: int) -> None:
        super().__init__("The loop was stopped.")
        self.code, self.line = code, line


def processor_time() -> float:
    """Return the seconds that this thread has worked. A browser tab has only an ordinary clock."""
    return time.monotonic() if sys.platform == "emscripten" else time.thread_time()


def _clock() -> float:
    return processor_time() + SHARE_OF_WAITING * time.monotonic()


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _is_ours(frame: FrameType) -> bool:
    """Say whether this is the library's code. An edited copy of a reference has no file, and is not."""
    return _module(frame).startswith("course_lib.") and not frame.f_code.co_filename.startswith("<")


def _is_the_students(frame: FrameType) -> bool:
    package, file = _module(frame).partition(".")[0], frame.f_code.co_filename
    installed = "site-packages" in file or "dist-packages" in file or package in sys.stdlib_module_names
    return package == "__main__" or not (installed or _is_ours(frame))


def _callers(frame: FrameType) -> Iterator[FrameType]:
    """Yield the frames between this one and the check."""
    while (caller := frame.f_back) and caller.f_code is not Watch.call.__code__:
        yield caller
        frame = caller


def _only_compares(frame: FrameType) -> bool:
    return (
        linecache.getline(frame.f_code.co_filename, frame.f_lineno).lstrip().startswith(("assert", "print("))
    )


@lru_cache(maxsize=64)
def _jumps_on_the_spot(code: CodeType) -> bool:
    """Find `while True: pass`, in which Python 3.11 never reports a new line."""
    return any(
        step.opname == "JUMP_BACKWARD" and step.argval == step.offset for step in dis.get_instructions(code)
    )


class Watch:
    """Watches one call. `called_library` then says if the student's code called the library's `name`."""

    def __init__(self, name: str = "", reference_seconds: float = 0, limit: float | None = None) -> None:
        self.name, self.limit = name, limit or max(PATIENCE, SLOWNESS * reference_seconds)
        self.called_library = self._is_importing = False
        self._spent, self._last = 0.0, _clock()
        self._outermost = (sys.maxsize, 0)

    def call(self, function: Function, *arguments: Any) -> Any:
        previous = sys.gettrace()  # a debugger's, perhaps
        sys.settrace(self._on_call)
        try:
            return function(*arguments)
        finally:
            sys.settrace(previous)

    def _on_call(self, frame: FrameType, event: str, _: Any) -> Function | None:
        if self._is_importing:
            return None
        if frame.f_code.co_qualname == "_find_and_load":  # the function with which Python starts any import
            self._is_importing = True
            return self._during_an_import
        if frame.f_code.co_qualname == self.name and _is_ours(frame):
            callers = [each for each in _callers(frame) if not _module(each).startswith(ARGUMENT_CHECKS)]
            if not any(_is_ours(each) or _only_compares(each) for each in callers):
                self.called_library = True
        if not _is_the_students(frame):
            return None
        frame.f_trace_opcodes = _jumps_on_the_spot(frame.f_code)
        return self._on_line

    def _during_an_import(self, frame: FrameType, event: str, _: Any) -> Function:
        """Leave the time of an import out."""
        if event == "return":
            self._is_importing, self._last = False, _clock()
        return self._during_an_import

    def _on_line(self, frame: FrameType, event: str, _: Any) -> Function:
        now = _clock()
        self._spent, self._last = self._spent + min(now - self._last, LONGEST_PAUSE), now
        if event in ("line", "opcode") and self._spent > self.limit / 2:
            # The outermost line that still runs is the head of the loop, outside any `try` in its body.
            place = (len(list(_callers(frame))), frame.f_lineno)
            if self._spent > self.limit * (1 if place == self._outermost else LAST_CHANCE):
                raise Endless(frame.f_code, frame.f_lineno)
            self._outermost = min(self._outermost, place)
        return self._on_line
