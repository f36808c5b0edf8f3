def count(n):
    queens, row, found = [-1] * n, 0, 0
    while row >= 0:
        if row == n:
            found += 1
            row -= 1
            continue
        col = queens[row] + 1
        while col < n and any(abs(queens[r] - col) in (0, row - r) for r in range(row)):
            col += 1
        if col < n:
            queens[row] = col
            row += 1
        else:
            queens[row] = -1
            row -= 1
    return found


print(count(int(input())))
