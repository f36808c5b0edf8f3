import sys

n = int(sys.argv[1])
hits = [[0] * n for _ in range(n)]


def cover(y, x, by):
    for below in range(y + 1, n):
        for across in (x - (below - y), x, x + (below - y)):
            if 0 <= across < n:
                hits[below][across] += by


def ways(y):
    if y == n:
        return 1
    total = 0
    for x in range(n):
        if hits[y][x] == 0:
            cover(y, x, 1)
            total += ways(y + 1)
            cover(y, x, -1)
    return total


print("Total:", ways(0))
