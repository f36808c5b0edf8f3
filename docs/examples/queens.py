"""A student's N-Queens, with one mistake. `python3 queens.py 8` should print 92 lines."""

import sys

N = int(sys.argv[1])
pos = [0] * N


def is_safe(row: int, col: int) -> bool:
    return all(pos[c] != row and abs(pos[c] - row) != col - c for c in range(col))


def solve(col: int) -> None:
    for row in range(N):
        if is_safe(row, col):
            pos[col] = row
            print("place", row, col)
            if row == N - 1:
                print(*pos)
            else:
                solve(col + 1)
            print("unplace", row, col)


solve(0)
