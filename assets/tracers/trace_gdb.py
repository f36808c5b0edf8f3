"""Traces a C or C++ program from inside gdb, in the format that docs/formats.md describes.

Every line has a breakpoint that records and goes on, which is far faster than stepping, and never
enters a library. The settings come in the environment, since a script of gdb's has no arguments.
"""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from typing import TextIO

import gdb

N = int(os.environ["NQUEENS_N"])
SOURCE = os.environ["NQUEENS_SOURCE"]
OUTPUT = os.environ["NQUEENS_OUTPUT"]
MAX_CELLS = 130
MAX_DEPTH = 2
FLUSH_EVERY = 200
SCALARS = (gdb.TYPE_CODE_INT, gdb.TYPE_CODE_BOOL, gdb.TYPE_CODE_CHAR, gdb.TYPE_CODE_ENUM)
SEQUENCES = (gdb.TYPE_CODE_ARRAY, gdb.TYPE_CODE_PTR)


def scalar(number: int, kind: gdb.Type) -> object:
    if kind.code == gdb.TYPE_CODE_BOOL:
        return number != 0
    return chr(number) if kind.sizeof == 1 and 32 <= number < 127 else number


def cells(start: gdb.Value, count: int, depth: int) -> object:
    """The cells from a pointer on. Numbers are read in one piece."""
    kind = start.type.strip_typedefs().target().strip_typedefs()
    if depth == MAX_DEPTH or count < 0:
        return None
    if kind.code not in SCALARS:
        return [readable(lambda: start[k], depth + 1) for k in range(min(count, N + 1))]  # noqa: B023
    count, size = min(count, N + 1 if depth else MAX_CELLS), kind.sizeof
    data = bytes(gdb.selected_inferior().read_memory(int(start), count * size)) if count else b""
    signed = "unsigned" not in str(kind)
    pieces = (data[at : at + size] for at in range(0, len(data), size))
    return [scalar(int.from_bytes(piece, "little", signed=signed), kind) for piece in pieces]


def plain(value: gdb.Value, depth: int = 0) -> object:
    """A value as JSON can hold it. `None` stands for what is not shown."""
    kind = value.type.strip_typedefs()
    if kind.code in (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF):
        return plain(value.referenced_value(), depth)
    if kind.code in SCALARS:
        return scalar(int(value), kind)
    if kind.code == gdb.TYPE_CODE_ARRAY:
        start = value[0].address
        return None if start is None else cells(start, kind.range()[1] + 1, depth)
    if kind.code == gdb.TYPE_CODE_PTR:
        target = kind.target().strip_typedefs()
        if target.code not in SCALARS + SEQUENCES or int(value) == 0:
            return None
        # A pointer has no length. One more than N cells serves a program that counts from 1.
        return cells(value, N + 1, depth)
    if kind.code == gdb.TYPE_CODE_STRUCT:
        return container(value, kind.unqualified(), depth)
    return None


def container(value: gdb.Value, kind: gdb.Type, depth: int) -> object:
    name = str(kind.tag).replace("__cxx11::", "")
    if name.startswith("std::vector<bool"):
        start, end = value["_M_impl"]["_M_start"], value["_M_impl"]["_M_finish"]
        bits = 8 * start["_M_p"].dereference().type.sizeof
        count = int(end["_M_p"] - start["_M_p"]) * bits + int(end["_M_offset"])
        words = [int(start["_M_p"][k]) for k in range(-(-min(count, MAX_CELLS) // bits))]
        return [words[k // bits] >> k % bits & 1 == 1 for k in range(min(count, MAX_CELLS))]
    if name.startswith("std::vector<"):
        start, end = value["_M_impl"]["_M_start"], value["_M_impl"]["_M_finish"]
        return cells(start, int(end - start), depth)
    if name.startswith("std::basic_string<"):
        length = min(int(value["_M_string_length"]), MAX_CELLS)
        return value["_M_dataplus"]["_M_p"].string("utf-8", "replace", length)
    if name.startswith("std::array<"):
        return plain(value["_M_elems"], depth)
    if depth == MAX_DEPTH:
        return None
    if name.startswith("std::pair<"):
        return [plain(value[part], depth + 1) for part in ("first", "second")]
    if name.startswith(("std::set<", "std::unordered_set<")):
        children = getattr(gdb.default_visualizer(value), "children", None)
        if children is not None:
            return {"set": [plain(held, depth + 1) for _, held in islice(children(), MAX_CELLS)]}
    if name.startswith("std::"):
        return None
    return [plain(value[part], depth + 1) for part in members(kind)]


def members(kind: gdb.Type) -> list[gdb.Field]:
    return [part for part in kind.fields() if part.name and not part.is_base_class]


def readable(read: Callable[[], gdb.Value], depth: int) -> object:
    """`None` for what cannot be read, such as a vector that is not constructed yet."""
    try:
        return plain(read(), depth)
    except (gdb.error, RuntimeError, ValueError, OverflowError):
        return None


def text_of(read: Callable[[], gdb.Value]) -> str:
    value = readable(read, 0)
    return "" if value is None else json.dumps(value)


@dataclass
class Call:
    frame: gdb.Frame
    # Its arguments are in place only at its first line, so that is when it is written.
    name: str | None
    line: int
    known: dict[str, str] = field(default_factory=dict)


class Tracer:
    def __init__(self, out: TextIO, table: gdb.Symtab) -> None:
        self.out = out
        symbols = [*table.global_block(), *table.static_block()]
        self.symbols = [symbol for symbol in symbols if is_own_variable(symbol)]
        self.globals: dict[str, str] = {}
        self.calls: list[Call] = []
        self.printed = 0
        self.hits = 0

    def return_to(self, frame: gdb.Frame | None) -> None:
        while frame is not None and not any(call.frame == frame for call in self.calls[::-1]):
            frame = frame.older()
        while self.calls and (frame is None or self.calls[-1].frame != frame):
            call = self.calls.pop()
            if call.name is None:
                self.out.write(f"return\t{call.line}\n")

    def enter(self, line: int) -> None:
        frame = gdb.newest_frame()
        self.return_to(frame.older())
        # As in Solution::solveNQueens[abi:cxx11](int).
        name = re.split(r"[\[(]", str(frame.name()))[0].split("::")[-1]
        self.calls.append(Call(frame, name, line))

    def arrive(self, line: int) -> None:
        frame = gdb.newest_frame()
        if not self.calls or self.calls[-1].frame != frame:
            self.return_to(frame)
        if not self.calls or self.calls[-1].frame != frame:
            return
        call, is_new_line = self.calls[-1], self.calls[-1].line != line
        changes = self.local_changes(call, line, is_new_line) + self.global_changes()
        if call.name is not None:
            self.out.write(f"call\t{call.line}\t{call.name}\n{changes}line\t{line}\n")
        elif is_new_line or changes:
            self.out.write(f"line\t{line}\n{changes}")
        call.name, call.line = None, line
        self.write_output()
        self.hits += 1
        if self.hits % FLUSH_EVERY == 0:
            self.out.flush()

    def local_changes(self, call: Call, line: int, is_new_line: bool) -> str:
        now: dict[str, tuple[str, str]] = {}
        block: gdb.Block | None = call.frame.block()
        while block is not None:
            for symbol in block:
                if symbol.name == "this":
                    self.read_members(symbol.value(call.frame).dereference(), now)
                elif symbol.is_argument or is_own_variable(symbol):
                    # Until its own line has run, a variable holds whatever was there before.
                    is_ahead = symbol.line > line or (symbol.line == line and is_new_line)
                    if symbol.is_argument or symbol.name in call.known or not is_ahead:
                        kind = "argument" if symbol.is_argument else "local"
                        text = text_of(lambda: symbol.value(call.frame))  # noqa: B023
                        now.setdefault(symbol.name, (kind, text))
            block = None if block.function else block.superblock
        gone = {name: ("local", "") for name in call.known if name not in now}
        return changed({**now, **gone}, call.known)

    def read_members(self, this: gdb.Value, now: dict[str, tuple[str, str]]) -> None:
        for part in members(this.type.strip_typedefs()):
            now.setdefault(str(part.name), ("local", text_of(lambda: this[part])))  # noqa: B023

    def global_changes(self) -> str:
        now = {symbol.name: ("global", text_of(symbol.value)) for symbol in self.symbols}
        return changed(now, self.globals)

    def write_output(self) -> None:
        printed = os.path.getsize(OUTPUT)
        if printed != self.printed:
            self.printed = printed
            self.out.write(f"output\t{printed}\n")

    def write_crash(self, event: gdb.StopEvent) -> None:
        if isinstance(event, gdb.SignalEvent) and self.calls:
            self.return_to(gdb.newest_frame())
            self.out.write(f"error\t{self.calls[-1].line}\t{event.stop_signal}\n")


def changed(now: dict[str, tuple[str, str]], known: dict[str, str]) -> str:
    lines = []
    for name, (kind, text) in now.items():
        if known.get(name, "") != text:
            known[name] = text
            lines.append(f"{kind}\t{name}\t{text}\n")
        if not text:
            known.pop(name, None)
    return "".join(lines)


def is_own_variable(symbol: gdb.Symbol) -> bool:
    # A source that the driver includes goes by its whole path.
    is_own = symbol.symtab is not None and os.path.basename(symbol.symtab.filename) == SOURCE
    return symbol.is_variable and is_own and not symbol.name.startswith("__")


class Hook(gdb.Breakpoint):
    def __init__(self, address: int, action: Callable[[int], None], line: int) -> None:
        super().__init__(f"*{address}", internal=True)
        self.action = action
        self.line = line

    def stop(self) -> bool:
        self.action(self.line)
        return False


def hook_lines(tracer: Tracer, table: gdb.Symtab) -> None:
    lines = {entry.pc: entry.line for entry in table.linetable() if entry.line}
    for address, line in lines.items():
        block = gdb.block_for_pc(address)
        while block is not None and block.function is None:
            block = block.superblock
        if block is None or block.function is None:
            continue
        # The compiler makes constructors, destructors and initializers of its own.
        name = block.function.name.split("(")[0].split("::")
        is_special = len(name) > 1 and name[-1].lstrip("~") == name[-2]
        if not is_special and not name[0].startswith(("__static_init", "_GLOBAL_")):
            Hook(address, tracer.enter if address == block.start else tracer.arrive, line)


def main() -> None:
    for setting in ("confirm off", "breakpoint always-inserted on", "displaced-stepping off"):
        gdb.execute(f"set {setting}")
    # Output is wanted when it is printed, not when the program ends.
    if shutil.which("stdbuf"):
        gdb.execute("set exec-wrapper stdbuf -o0")
    gdb.execute(f"starti {N} < {os.environ['NQUEENS_INPUT']} > {OUTPUT}")
    table = (gdb.decode_line(f"{SOURCE}:1")[1] or ())[0].symtab
    with open(os.environ["NQUEENS_TRACE"], "w", encoding="utf-8") as out:
        tracer = Tracer(out, table)
        hook_lines(tracer, table)
        gdb.events.stop.connect(tracer.write_crash)
        gdb.execute("continue")
        tracer.write_output()


main()
