BASE = 0  #@ base
N = int(input())
pos = [0] * N


def set(j: int) -> None:  #@ start
    for i in range(N):  #@ loop unplace
        pos[j] = i  #@ place
        if j < N-1: set(j+1)
        elif valid(): show()  #@ solution discard


def valid() -> bool:
    for b in range(N):
        for a in range(b):
            gap = abs(pos[b] - pos[a])
            if gap in (0, b-a): return False
    return True  #@ end


def show() -> None:
    print(*(i + BASE for i in pos))


set(0)
