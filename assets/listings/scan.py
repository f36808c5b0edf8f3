BASE = 0  #@ base
N = int(input())
board = [[0] * N for _ in range(N)]


def set(y: int) -> None:  #@ start
    for x in range(N):  #@ loop
        if hit(y, x, -1): continue  #@ reject
        if hit(y, x, +1): continue  #@ reject
        if hit(y, x, 0): continue  #@ reject
        board[y][x] = 1  #@ place
        if y == N-1: show()  #@ solution
        else: set(y+1)
        board[y][x] = 0  #@ unplace


def hit(y: int, x: int, dx: int) -> bool:
    while y >= 0 and 0 <= x < N:
        if board[y][x] == 1: return True
        y, x = y-1, x+dx
    return False  #@ end


def show() -> None:
    print(*(line.index(1) + BASE for line in board))


set(0)
