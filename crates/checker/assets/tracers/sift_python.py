"""Runs many edits of one Python program, as crates/checker/src/runner/fixing/batch/hosted.rs describes.

usage: sift_python.py FUNCTION [N]
"""

import builtins
import os
import sys
import time
import warnings

from launch_python import launch

TURNS = int(os.environ["NQUEENS_TURNS"])
RESULTS = os.environ["NQUEENS_RESULTS"]
turns_left = 0


class OutOfTurns(BaseException):
    pass


def turn(_: object = None) -> bool:
    global turns_left
    turns_left -= 1
    if turns_left < 0:
        raise OutOfTurns
    return True


def run(text: str) -> str:
    global turns_left
    turns_left = TURNS
    with open("the_program.py", "w", encoding="utf-8") as source:
        source.write(text)
    try:
        launch("the_program.py", *ARGUMENTS)
    except SystemExit:
        pass
    except SyntaxError:
        return "unbuilt"
    except BaseException:  # noqa: BLE001
        return "unfinished" if turns_left < 0 else "crashed"
    return "unfinished" if turns_left < 0 else "ended"


def main() -> None:
    with open(os.environ["NQUEENS_EDITS"], encoding="utf-8") as file:
        edits = file.read().split("\0")
    given, said, depth = os.dup(0), os.dup(1), sys.getrecursionlimit()
    vars(builtins)["nqueens_turn"] = turn
    vars(time)["sleep"] = turn
    warnings.simplefilter("ignore")
    for index in range(int(os.environ["NQUEENS_FIRST"]), len(edits)):
        # A program may have closed its standard input, or put a file in its place.
        os.lseek(given, 0, os.SEEK_SET)
        os.dup2(given, 0)
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.setrecursionlimit(depth)
        with open(os.path.join(RESULTS, f"edit-{index}"), "w", encoding="utf-8") as sys.stdout:
            ending = run(edits[index])
        os.write(said, f"{ending}\n".encode())


ARGUMENTS = sys.argv[1:]
if __name__ == "__main__":
    main()
