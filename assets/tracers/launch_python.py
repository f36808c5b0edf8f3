"""Runs a student's Python program as `python3 SOURCE N` would, and drives a bare Solution class.

usage: launch_python.py SOURCE HOME METHOD N

HOME is the folder that the source came from. METHOD is `-` for a program that runs by itself.
"""

import json
import sys
import types

# A judge that asks for a Solution class has imported these already.
PRELUDE = """
import collections, copy, functools, itertools, math
from collections import *
from itertools import *
from typing import *
del TYPE_CHECKING
"""


def launch(source: str, home: str, method: str, n: str) -> None:
    with open(source, encoding="utf-8") as file:
        code = compile(file.read(), source, "exec")
    module = types.ModuleType("__main__")
    module.__file__ = source
    sys.modules["__main__"] = module
    sys.argv = [source, n]
    sys.path.append(home)
    names = vars(module)
    if method != "-":
        exec(PRELUDE, names)  # noqa: S102
    exec(code, names)  # noqa: S102
    if method != "-":
        print(json.dumps(getattr(names["Solution"](), method)(int(n))))


if __name__ == "__main__":
    launch(*sys.argv[1:])
