"""Runs a listing under sys.settrace, and prints what it reports for the search and its helpers."""

import contextlib
import io
import json
import runpy
import sys
from types import FrameType
from typing import Any

LISTING = sys.argv[1]
NOT_THE_SEARCH = {"<module>", "<genexpr>", "<listcomp>", "<dictcomp>", "<lambda>", "show"}
records: list[tuple[str, str, int, int]] = []


def is_traced(frame: FrameType) -> bool:
    return frame.f_code.co_filename == LISTING and frame.f_code.co_name not in NOT_THE_SEARCH


def depth(frame: FrameType | None) -> int:
    return 0 if frame is None else is_traced(frame) + depth(frame.f_back)


def trace(frame: FrameType, kind: str, _: object) -> Any:
    if not is_traced(frame):
        return None
    records.append((kind, frame.f_code.co_name, frame.f_lineno, depth(frame)))
    return trace


with contextlib.redirect_stdout(io.StringIO()):
    sys.settrace(trace)
    runpy.run_path(LISTING)
    sys.settrace(None)
print(json.dumps(records))
