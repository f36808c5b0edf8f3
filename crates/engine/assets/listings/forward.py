from copy import deepcopy

Free = dict[int, set[int]]
BASE = 0  #@ base
N = int(input())
pos = [-1] * N


def set_queen(depth: int, free: Free) -> None:  #@ search
    if depth == N:  #@ base-test
        show()  #@ report
        return  #@ base-return
    j = depth  #@ pick
    for i in sorted(free[j]):  #@ loop search-end
        pos[j] = i  #@ choose
        left = deepcopy(free)  #@ copy
        del left[j]  #@ drop
        alive = strike(left, j, i)  #@ look-ahead
        if alive:  #@ test-alive
            set_queen(depth+1, left)  #@ recurse
        pos[j] = -1  #@ undo


def strike(left: Free, j: int, i: int) -> bool:  #@ strike
    for k in left:  #@ strike-loop
        gap = abs(k-j)  #@ gap
        left[k] -= {i, i-gap, i+gap}  #@ remove +straight +rising +falling
        if not left[k]:  #@ test-empty
            return False  #@ wiped
    return True  #@ alive


def show() -> None:
    print(*(i + BASE for i in pos))


set_queen(0, {j: set(range(N)) for j in range(N)})
