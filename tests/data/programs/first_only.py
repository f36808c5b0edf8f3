def is_safe(board, row, col):
    for back in range(1, col + 1):
        for r in (row - back, row, row + back):
            if 0 <= r < len(board) and board[r][col - back] == "Q":
                return False
    return True


def solve(board, col):
    if col == len(board):
        return True
    for row in range(len(board)):
        if is_safe(board, row, col):
            board[row][col] = "Q"
            if solve(board, col + 1):
                return True
            board[row][col] = "."
    return False


size = int(input("Size: "))
print()
squares = [["."] * size for _ in range(size)]
if solve(squares, 0):
    for line in squares:
        print(" ".join(line))
else:
    print("No solution")
