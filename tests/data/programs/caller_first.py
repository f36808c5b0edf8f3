n = int(input())


def extend(queens):
    row = len(queens)
    if row == n:
        print(queens)
        return
    for col in range(n):
        if all(c != col and abs(c - col) != row - r for r, c in queens):
            extend([*queens, (row, col)])


for first in range(n):
    extend([(0, first)])
