"""Runs many candidate edits of one Python program.

The protocol is described in crates/checker/src/runner/fixing/batch/hosted.rs.

usage: sift_python.py FUNCTION [N]
"""

import builtins
import os
import sys
import time
import warnings

from launch_python import launch

MAX_ITERATIONS = int(os.environ["NQUEENS_TURNS"])
RESULTS = os.environ["NQUEENS_RESULTS"]
iterations_left = 0


class IterationLimitExceeded(BaseException):
    pass


def count_iteration(_: object = None) -> bool:
    global iterations_left
    iterations_left -= 1
    if iterations_left < 0:
        raise IterationLimitExceeded
    return True


def run(text: str) -> str:
    global iterations_left
    iterations_left = MAX_ITERATIONS
    with open("the_program.py", "w", encoding="utf-8") as source:
        source.write(text)
    try:
        launch("the_program.py", *ARGUMENTS)
    except SystemExit:
        pass
    except SyntaxError:
        return "unbuilt"
    except BaseException:  # noqa: BLE001
        return "unfinished" if iterations_left < 0 else "crashed"
    return "unfinished" if iterations_left < 0 else "ended"


def main() -> None:
    with open(os.environ["NQUEENS_EDITS"], encoding="utf-8") as file:
        edits = file.read().split("\0")
    input_fd = os.dup(0)
    status_fd = os.dup(1)
    recursion_limit = sys.getrecursionlimit()
    vars(builtins)["nqueens_turn"] = count_iteration
    vars(time)["sleep"] = count_iteration
    warnings.simplefilter("ignore")
    for index in range(int(os.environ["NQUEENS_FIRST"]), len(edits)):
        # The previous candidate may have closed standard input or replaced it with a file.
        os.lseek(input_fd, 0, os.SEEK_SET)
        os.dup2(input_fd, 0)
        sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115
        sys.setrecursionlimit(recursion_limit)
        with open(os.path.join(RESULTS, f"edit-{index}"), "w", encoding="utf-8") as sys.stdout:
            status = run(edits[index])
        os.write(status_fd, f"{status}\n".encode())


ARGUMENTS = sys.argv[1:]
if __name__ == "__main__":
    main()
