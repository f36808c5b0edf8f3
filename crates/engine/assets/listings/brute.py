BASE = 0  #@ base
N = int(input())
pos = [0] * N


def set_queen(j: int) -> None:  #@ search
    if j == N:  #@ base-test
        if valid():  #@ test-board
            show()  #@ report
        return  #@ base-return
    for i in range(N):  #@ loop search-end
        pos[j] = i  #@ choose
        set_queen(j+1)  #@ recurse


def valid() -> bool:  #@ valid
    for b in range(1, N):  #@ later-loop
        for a in range(b):  #@ earlier-loop
            gap = abs(pos[b] - pos[a])  #@ gap
            if gap == 0 or gap == b-a:  #@ test-pair
                return False  #@ invalid
    return True  #@ all-valid


def show() -> None:
    print(*(i + BASE for i in pos))


set_queen(0)
