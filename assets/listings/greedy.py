BASE = 0  #@ base
N = int(input())
queens: list[int] = []


def attempt(reach: int, start: int) -> None:  #@ start
    for s in range(start, N*N):  #@ loop
        if near(s // N, s % N, reach): continue  #@ reject
        queens.append(s)  #@ place
        if len(queens) == N: break
    if len(queens) == N: show()  #@ solution discard
    while queens: queens.pop()  #@ unplace


def near(row: int, col: int, reach: int) -> bool:
    for q in queens:
        dy, dx = abs(q // N - row), abs(q % N - col)
        if dy > reach or dx > reach: continue
        if dy == 0 or dx == 0 or dy == dx: return True
    return False  #@ end


def show() -> None:
    print(*(f"{q // N + BASE},{q % N + BASE}" for q in queens))


for reach in range(1, N+1):
    for start in range(N*N):
        attempt(reach, start)
