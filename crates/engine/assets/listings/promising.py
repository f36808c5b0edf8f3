BASE = 0  #@ base
N = int(input())
pos = [0] * N


def set_queen(row: int) -> None:  #@ search
    if row == N:  #@ base-test
        show()  #@ report
        return  #@ base-return
    for col in range(N):  #@ loop search-end
        pos[row] = col  #@ choose
        if promising(row):  #@ test-square
            set_queen(row+1)  #@ recurse


def promising(row: int) -> bool:  #@ promising
    for k in range(row):  #@ earlier-loop
        if pos[k] == pos[row]:  #@ test-same +straight
            return False  #@ same
        if abs(pos[k] - pos[row]) == row-k:  #@ test-gap +rising +falling
            return False  #@ diagonal
    return True  #@ safe


def show() -> None:
    print(*(i + BASE for i in pos))


set_queen(0)
