n = int(input())
taken, rising, falling = [False] * n, [False] * (2 * n), [False] * (2 * n)


def below(row, col):
    if row == n - 1:
        return 1
    total = 0
    for across in range(n):
        if taken[across] or rising[row + 1 + across] or falling[row + 1 - across + n]:
            continue
        taken[across] = rising[row + 1 + across] = falling[row + 1 - across + n] = True
        total += below(row + 1, across)
        taken[across] = rising[row + 1 + across] = falling[row + 1 - across + n] = False
    return total


count = 0
for first in range(n):
    taken[first] = True
    rising[first] = True
    falling[n - first] = True
    count += below(0, first)
    taken[first] = False
    rising[first] = False
    falling[n - first] = False
print(count)
