n = int(input())
hits = [[0] * n for _ in range(n)]


def cover(y, x, by):
    for below in range(y + 1, n):
        for across in (x - (below - y), x, x + (below - y)):
            if 0 <= across < n:
                hits[below][across] += by


def stand(y, x):
    if y == n - 1:
        return 1
    cover(y, x, 1)
    total = 0
    for across in range(n):
        if hits[y + 1][across] == 0:
            total += stand(y + 1, across)
    cover(y, x, -1)
    return total


count = 0
for first in range(n):
    count += stand(0, first)
print(count)
