"""Traces a Python program, in the format that docs/formats.md describes.

usage: trace_python.py TRACE SOURCE HOME METHOD N
"""

from __future__ import annotations

import json
import os
import sys
import threading
import traceback
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from types import FrameType
from typing import Any, TextIO

from launch_python import launch

MAX_CELLS = 130
MAX_DEPTH = 2
COLLECTIONS = (list, tuple, deque, bytearray, set, frozenset, dict)
FLUSH_EVERY = 500


class Tracer:
    def __init__(self, out: TextIO, source: str, n: int) -> None:
        self.out = out
        self.source = source
        self.max_rows = 2 * n + 2
        self.globals: dict[str, str] = {}
        self.calls: list[tuple[FrameType, dict[str, str]]] = []
        self.printed = 0
        self.records = 0

    def plain(self, value: object, depth: int = 0) -> object:
        """A value as JSON can hold it. `None` stands for what is not shown."""
        if isinstance(value, (int, str)):
            return value[:MAX_CELLS] if isinstance(value, str) else value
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
        most = self.max_rows if is_nested else MAX_CELLS
        cells = [self.plain(cell, depth + 1) for cell in islice(value, most)]
        return {"set": cells} if isinstance(value, (set, frozenset)) else cells

    def variables(self, names: Mapping[str, Any]) -> Iterator[tuple[str, object]]:
        for name, value in list(names.items()):
            if not name.isidentifier() or name.startswith("__") or callable(value):
                continue
            if type(value).__module__ == "__main__":
                for field, held in getattr(value, "__dict__", {}).items():
                    yield f"{name}.{field}", self.plain(held)
            else:
                yield name, self.plain(value)

    def write_changes(self, kind: str, names: Mapping[str, Any], known: dict[str, str]) -> None:
        for name, value in self.variables(names):
            text = "" if value is None else json.dumps(value)
            if known.get(name, "") != text:
                known[name] = text
                self.out.write(f"{kind}\t{name}\t{text}\n")

    def write_locals(self, kind: str) -> None:
        frame, known = self.calls[-1]
        if frame.f_locals is not frame.f_globals:
            self.write_changes(kind, frame.f_locals, known)

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        code = frame.f_code
        # The body of a class only defines things.
        is_class = not code.co_flags & 1 and code.co_name != "<module>"
        if code.co_filename != self.source or is_class:
            return None
        if event == "exception":
            return self.trace
        line = frame.f_lineno or code.co_firstlineno
        if event == "call":
            if self.calls:
                self.write_locals("local")
            self.calls.append((frame, {}))
            self.out.write(f"call\t{line}\t{code.co_name}\n")
            names = frame.f_locals
            arguments = code.co_varnames[: code.co_argcount]
            given = {name: names[name] for name in arguments if name in names and name != "self"}
            self.write_changes("argument", given, self.calls[-1][1])
        else:
            self.out.write(f"{event}\t{line}\n")
        if event == "return":
            self.calls.pop()
        else:
            self.write_locals("local")
        self.write_changes("global", frame.f_globals, self.globals)
        self.finish_record()
        return self.trace

    def finish_record(self) -> None:
        printed = os.fstat(1).st_size
        if printed != self.printed:
            self.printed = printed
            self.out.write(f"output\t{printed}\n")
        self.records += 1
        if self.records % FLUSH_EVERY == 0:
            self.out.flush()

    def write_error(self, error: Exception) -> None:
        places = traceback.extract_tb(error.__traceback__)
        lines = [place.lineno for place in places if place.filename == self.source]
        if lines:
            text = " ".join(f"{type(error).__name__}: {error}".split())
            self.out.write(f"error\t{lines[-1]}\t{text}\n")


def main(trace: str, source: str, home: str, method: str, n: str) -> None:
    # Left open, for the program's threads may outlive this function.
    out = open(trace, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    tracer = Tracer(out, source, int(n))
    threading.settrace(tracer.trace)
    sys.settrace(tracer.trace)
    try:
        launch(source, home, method, n)
    except Exception as error:  # noqa: BLE001
        tracer.write_error(error)
    finally:
        sys.settrace(None)
        out.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
