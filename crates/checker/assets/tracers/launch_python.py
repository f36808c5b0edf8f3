"""Runs a student's Python program as `python3 SOURCE N` would, or calls one function as an online judge would.

usage: launch_python.py SOURCE FUNCTION [N]

FUNCTION is `name` or `Class.name`, or `-` for a program that runs by itself.
"""

import os
import sys
import types

# Online judges import these modules before they call the student's function.
PRELUDE = """
import collections, copy, functools, itertools, math, sys
from collections import *
from copy import deepcopy
from functools import *
from itertools import *
from typing import *
del TYPE_CHECKING
"""


def launch(source: str, function: str, *arguments: str) -> None:
    module = load(source, function, *arguments)
    if function != "-":
        drive(module, function, int(arguments[0]))


def load(source: str, function: str, *arguments: str) -> types.ModuleType:
    source = os.path.abspath(source)
    with open(source, encoding="utf-8") as file:
        text = file.read()
    code = compile(text, source, "exec", dont_inherit=True)
    if "random" in text:
        # A fixed seed gives a program the same verdict every time. Importing `random` is slow,
        # so the import is skipped for programs that do not mention the module.
        import random

        random.seed(0)
    module = types.ModuleType("__main__" if function == "-" else "the_program")
    module.__file__ = source
    sys.modules[module.__name__] = module
    sys.argv = [source, *arguments]
    sys.path[0] = os.path.dirname(source)
    if function != "-":
        exec(PRELUDE, vars(module))  # noqa: S102
    exec(code, vars(module))  # noqa: S102
    return module


def drive(module: types.ModuleType, function: str, n: int) -> None:
    owner, _, name = function.rpartition(".")
    print(end="\f")
    print_result(getattr(getattr(module, owner)() if owner else module, name)(n))


def print_result(result: object) -> None:
    """Prints a result as JSON. A function that returns None or a bool has printed its own answer."""
    import json

    if result is not None and not isinstance(result, bool):
        print("\f" + json.dumps(result, default=list, ensure_ascii=False))


if __name__ == "__main__":
    launch(*sys.argv[1:])
