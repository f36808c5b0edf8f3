BASE = 0  #@ base
N = int(input())
queens: list[int] = []


def attempt(reach: int, start: int) -> None:  #@ search
    for square in range(start, N*N):  #@ loop
        if near(square // N, square % N, reach):  #@ test-near
            continue  #@ skip
        queens.append(square)  #@ choose
        if len(queens) == N:  #@ end-test
            show()  #@ report
            break  #@ stop
    while queens:  #@ clear-loop search-end
        queens.pop()  #@ undo


def near(row: int, col: int, reach: int) -> bool:  #@ near
    for queen in queens:  #@ queen-loop
        dy = abs(queen // N - row)  #@ dy
        dx = abs(queen % N - col)  #@ dx
        if dy > reach or dx > reach:  #@ test-reach
            continue  #@ too-far
        if dy == 0 or dx == 0 or dy == dx:  #@ test-lines
            return True  #@ hit
    return False  #@ clear


def show() -> None:
    print(*(f"{queen // N + BASE},{queen % N + BASE}" for queen in queens))


for reach in range(1, N+1):
    for start in range(N*N):
        attempt(reach, start)
