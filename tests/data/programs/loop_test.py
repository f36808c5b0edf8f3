n = int(input())
cols = [0] * n
found = 0


def is_safe(row, col):
    for earlier in range(row):
        if cols[earlier] == col or abs(cols[earlier] - col) == row - earlier:
            return False
    return True


def search(row):
    global found
    if row == n:
        found += 1
        return
    for col in range(n):
        if is_safe(row, col):
            cols[row] = col
            search(row + 1)


search(0)
print(found)
