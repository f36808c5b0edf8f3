n = int(input())
column = [False] * n
rising = [False] * (2 * n)
falling = [False] * (2 * n)


def count(row: int) -> int:
    if row == n:
        return 1
    total = 0
    for col in range(n):
        # One line below has a bug in it.
        if column[col] or rising[row + col] or falling[row - col + n]:
            continue
        column[col] = rising[row + col] = falling[row - col + n] = True
        total += count(row + 1)
        column[col] = falling[row - col + n] = False
    return total


print(count(0))
