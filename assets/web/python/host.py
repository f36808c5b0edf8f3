"""Runs one `python` command inside Pyodide, and then undoes what the command has changed.

Starting Pyodide takes seconds, so one interpreter serves many runs.
"""

import atexit
import importlib
import io
import json
import linecache
import os
import shutil
import sys
import time
import traceback
import types
from collections.abc import Callable
from contextlib import suppress
from typing import Any

SCRATCH = "/scratch"
# The launcher and the tracer import these modules. Importing them for each run would be slow.
for preloaded in ("copy", "dis", "math", "random", "threading"):
    importlib.import_module(preloaded)


def run_command(request_json: str, exit_now: Callable[[int], None]) -> int:
    """Returns the exit status. The request's files stay until the next command."""
    request = json.loads(request_json)
    write_files(request)
    modules = dict(sys.modules)
    # A program may replace anything in a module, such as `sys.stdin` or `print`.
    loaded = [module for module in modules.values() if type(module) is types.ModuleType]
    namespaces = [(vars(module), dict(vars(module))) for module in loaded]
    path = list(sys.path)
    environment = dict(os.environ)
    recursion_limit = sys.getrecursionlimit()
    descriptors = [os.dup(number) for number in range(3)]
    try:
        os.environ.update(request["variables"])
        vars(os)["_exit"] = exit_now
        # On a computer, sleeping does not count towards the time limit. Here it would.
        vars(time)["sleep"] = lambda seconds: None
        open_streams(request["streams"], is_buffered="-u" not in request["arguments"])
        status = execute(request["arguments"])
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            with suppress(ValueError, OSError, AttributeError):
                if stream:
                    stream.flush()
        return status
    finally:
        for namespace, saved in namespaces:
            for name in namespace.keys() - saved.keys():
                del namespace[name]
            namespace.update(saved)
        # A module that the program has imported may keep state, as `fileinput` does.
        sys.modules.clear()
        sys.modules.update(modules)
        sys.path[:] = path
        sys.setrecursionlimit(recursion_limit)
        os.environ.clear()
        os.environ.update(environment)
        for number, descriptor in enumerate(descriptors):
            os.dup2(descriptor, number)
            os.close(descriptor)


def write_files(request: dict[str, Any]) -> None:
    os.chdir("/")
    shutil.rmtree(SCRATCH, ignore_errors=True)
    os.makedirs(request["folder"])
    for path, text in request["files"]:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "w", encoding="utf-8", newline="") as file:
            file.write(text)
    os.chdir(request["folder"])
    importlib.invalidate_caches()
    linecache.clearcache()


def open_streams(paths: list[str], is_buffered: bool) -> None:
    for number, path in enumerate(paths):
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT if number else os.O_RDONLY)
        os.dup2(descriptor, number)
        os.close(descriptor)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream: object
        if number and not is_buffered:
            stream = io.TextIOWrapper(io.FileIO(number, "w", closefd=False), "utf-8", write_through=True)
        else:
            stream = open(number, "w" if number else "r", encoding="utf-8", closefd=False)  # noqa: SIM115
        vars(sys).update({name: stream, f"__{name}__": stream})


def execute(arguments: list[str]) -> int:
    try:
        exec(compile_command(arguments), vars(sys.modules["__main__"]))  # noqa: S102
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) % 256
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException:  # noqa: BLE001
        traceback.print_exc(file=sys.__stderr__)
        return 1
    return 0


def compile_command(arguments: list[str]) -> types.CodeType:
    """Sets up `__main__` and `sys.argv` as the `python` command does, and returns the code to run."""
    sys.modules["__main__"] = types.ModuleType("__main__")
    sys.dont_write_bytecode = True
    if "-c" in arguments:
        code, *rest = arguments[arguments.index("-c") + 1 :]
        sys.argv = ["-c", *rest]
        return compile(code, "<string>", "exec", dont_inherit=True)
    start = next(index for index, word in enumerate(arguments) if word.endswith(".py"))
    sys.argv = arguments[start:]
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    with open(sys.argv[0], encoding="utf-8") as script:
        return compile(script.read(), sys.argv[0], "exec", dont_inherit=True)
