"""Traces a Python program, in the format that docs/architecture.md describes.

usage: trace_python.py SOURCE FUNCTION [N]
"""

from __future__ import annotations

import atexit
import builtins
import dis
import json
import os
import sys
import threading
import traceback
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from types import FrameType
from typing import Any, TextIO, TypeVar

from launch_python import drive, load

MAX_CELLS = 130
MAX_ROWS = int(os.environ["NQUEENS_ROWS"])
MAX_RECORDS = int(os.environ["NQUEENS_LINES"])
MAX_DEPTH = 2
COLLECTIONS = (list, tuple, deque, bytearray, set, frozenset, dict)
WHOLE_NUMBERS = frozenset((int, bool))
WATCHED = os.path.abspath(os.environ["NQUEENS_SOURCE"])
OWN_MODULES = ("__main__", "the_program", os.path.splitext(os.environ["NQUEENS_SOURCE"])[0])
RETURNS = [code for name, code in dis.opmap.items() if name.startswith("RETURN_")]
# The flags of code that can be suspended: a generator, a coroutine, or both.
RESUMABLE = 0x20 | 0x80 | 0x200
Index = TypeVar("Index")


def is_own(value: object) -> bool:
    return type(value).__module__ in OWN_MODULES and not isinstance(value, COLLECTIONS)


class Call:
    def __init__(self, frame: FrameType, number: int) -> None:
        self.frame = frame
        self.number = number
        self.known: dict[str, str] = {}
        self.is_raising = False


class Calls(threading.local):
    """What each thread has for itself."""

    def __init__(self) -> None:
        self.stack: list[Call] = []
        self.globals: dict[str, str] = {}
        # The call that a reader of the trace takes to be running.
        self.written: Call | None = None


class Tracer:
    def __init__(self, out: TextIO) -> None:
        self.out = out
        self.own = Calls()
        self.suspended: dict[FrameType, Call] = {}
        self.lock = threading.RLock()
        self.writer = 0
        self.printed = 0
        self.records = 0

    def plain(self, value: object, depth: int = 0) -> object:
        """A value as JSON can hold it. `None` stands for what is not shown."""
        # Most of a search's data are such lists, and each is looked at on every line.
        if type(value) is list and depth < MAX_DEPTH:
            numbers = value[:MAX_CELLS]
            if WHOLE_NUMBERS.issuperset(map(type, numbers)):
                return numbers
        if isinstance(value, str):
            return value[:MAX_CELLS]
        if isinstance(value, int):
            # A subclass may have a `__repr__` of the program's own, which must not run.
            return value if type(value) is bool else int.__int__(value)
        if isinstance(value, float):
            return repr(value)
        if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
            return self.plain(value.tolist(), depth)
        if not isinstance(value, COLLECTIONS) or depth == MAX_DEPTH:
            return None
        if isinstance(value, dict):
            items = islice(value.items(), MAX_CELLS)
            return {"map": [[self.plain(part, depth + 1) for part in item] for item in items]}
        is_nested = any(isinstance(cell, COLLECTIONS) for cell in islice(value, 1))
        most = MAX_ROWS if is_nested else MAX_CELLS
        cells = [self.plain(cell, depth + 1) for cell in islice(value, most)]
        return {"set": cells} if isinstance(value, (set, frozenset)) else cells

    def variables(self, names: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
        for name, value in list(names.items()):
            if name.startswith("__") or callable(value) or not name.isidentifier():
                continue
            if type(value) in WHOLE_NUMBERS:
                yield name, value
            elif is_own(value):
                for field, held in getattr(value, "__dict__", {}).items():
                    yield f"{name}.{field}", self.plain(held)
            else:
                yield name, self.plain(value)

    def write_changes(self, kind: str, names: Mapping[str, Any], known: dict[str, str]) -> None:
        for name, value in self.variables(names):
            # Far quicker to make than JSON, and unlike `==` it tells True from 1.
            look = repr(value)
            if known.get(name, "None") != look:
                known[name] = look
                text = "" if value is None else json.dumps(value)
                self.out.write(f"{kind}\t{name}\t{text}\n")

    def write_locals(self, call: Call) -> None:
        if call.frame.f_locals is not call.frame.f_globals:
            self.write_changes("local", call.frame.f_locals, call.known)

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        # The body of a class only defines things.
        is_class = not code.co_flags & 1 and code.co_name != "<module>"
        if code.co_filename != WATCHED or is_class:
            return None
        stack = self.own.stack
        with self.lock:
            if event == "call" and frame in self.suspended:
                stack.append(self.suspended.pop(frame))
            elif event == "call":
                self.enter(frame)
            elif event == "exception":
                stack[-1].is_raising = True
            elif event == "line":
                stack[-1].is_raising = False
                self.resume()
                self.out.write(f"line\t{frame.f_lineno}\n")
                self.write_locals(stack[-1])
                self.finish_record(frame)
            elif self.is_yield(stack[-1]):
                self.suspended[frame] = stack.pop()
            else:
                self.resume()
                self.out.write(f"return\t{frame.f_lineno or ''}\n")
                stack.pop()
                self.own.written = None if code.co_flags & RESUMABLE or not stack else stack[-1]
                self.finish_record(frame)
        return self.trace

    def is_yield(self, call: Call) -> bool:
        code = call.frame.f_code
        may_yield = bool(code.co_flags & RESUMABLE) and not call.is_raising
        return may_yield and code.co_code[call.frame.f_lasti] not in RETURNS

    def resume(self) -> None:
        """Says which thread and which call run, where that has changed."""
        if self.writer != threading.get_ident():
            self.writer = threading.get_ident()
            self.out.write(f"thread\t{self.writer}\n")
        running = self.own.stack[-1] if self.own.stack else None
        if running is not self.own.written:
            self.own.written = running
            self.out.write(f"in\t{running.number if running else ''}\n")

    def enter(self, frame: FrameType) -> None:
        code, call = frame.f_code, Call(frame, self.records)
        self.resume()
        if self.own.stack:
            self.write_locals(self.own.stack[-1])
        self.own.stack.append(call)
        self.own.written = call
        line = frame.f_lineno or code.co_firstlineno
        self.out.write(f"call\t{line}\t{code.co_name}\t{call.number}\n")
        names = frame.f_locals
        arguments = code.co_varnames[: code.co_argcount]
        given = {name: names[name] for name in arguments if name in names and name != "self"}
        self.write_changes("argument", given, call.known)
        self.write_locals(call)
        self.finish_record(frame)

    def finish_record(self, frame: FrameType) -> None:
        self.write_changes("global", frame.f_globals, self.own.globals)
        printed = os.fstat(1).st_size
        if printed != self.printed:
            self.printed = printed
            self.out.write(f"output\t{printed}\n")
        self.records += 1
        if self.records == MAX_RECORDS:
            self.out.write("cut\n")
            self.out.flush()
            os._exit(0)

    def at(self, place: int, index: Index) -> Index:
        if isinstance(index, int) and self.own.stack:
            with self.lock:
                self.resume()
                self.out.write(f"at\t{place}\t{index:d}\n")
        return index

    def write_error(self, error: BaseException | None) -> None:
        places = traceback.extract_tb(error.__traceback__ if error else None)
        lines = [place.lineno for place in places if place.filename == WATCHED]
        if lines:
            text = " ".join(f"{type(error).__name__}: {error}".split())
            self.out.write(f"error\t{lines[-1]}\t{text}\n")


def main() -> None:
    # Left open, for the program's threads may outlive this function.
    out = open(os.environ["NQUEENS_TRACE"], "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    atexit.register(out.flush)
    tracer = Tracer(out)
    vars(builtins)["_nqueens_at"] = tracer.at
    threading.excepthook = lambda failure: tracer.write_error(failure.exc_value)
    arguments = sys.argv[1:]
    try:
        # The examples that a driven program runs by itself are left out.
        driven = load(*arguments) if arguments[1] != "-" else None
        threading.settrace(tracer.trace)
        sys.settrace(tracer.trace)
        if driven:
            drive(driven, arguments[1], int(arguments[2]))
        else:
            load(*arguments)
    except Exception as error:  # noqa: BLE001
        tracer.write_error(error)
    finally:
        sys.settrace(None)


if __name__ == "__main__":
    main()
