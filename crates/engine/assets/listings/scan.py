BASE = 0  #@ base
N = int(input())
board = [[0] * N for _ in range(N)]


def set_queen(y: int) -> None:  #@ search
    for x in range(N):  #@ loop search-end
        if hits_queen(y, x, -1):  #@ scan-falling +falling
            continue  #@ skip-falling
        if hits_queen(y, x, +1):  #@ scan-rising +rising
            continue  #@ skip-rising
        if hits_queen(y, x, 0):  #@ scan-straight +straight
            continue  #@ skip-straight
        board[y][x] = 1  #@ choose
        if y == N-1:  #@ end-test
            show()  #@ report
        else:
            set_queen(y+1)  #@ recurse
        board[y][x] = 0  #@ undo


def hits_queen(y: int, x: int, dx: int) -> bool:  #@ walk
    while y >= 0 and 0 <= x < N:  #@ walk-loop
        if board[y][x] == 1:  #@ test-cell
            return True  #@ hit
        y -= 1  #@ up
        x += dx  #@ sideways
    return False  #@ clear


def show() -> None:
    print(*(line.index(1) + BASE for line in board))


set_queen(0)
