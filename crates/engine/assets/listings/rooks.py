BASE = 0  #@ base
N = int(input())
pos = [0] * N
flag = [False] * N


def set_rook(j: int) -> None:  #@ search
    for i in range(N):  #@ loop search-end
        if flag[i]:  #@ test-straight +straight
            continue  #@ skip-straight
        pos[j] = i  #@ choose
        flag[i] = True  #@ mark-straight +straight
        if j == N-1:  #@ end-test
            show()  #@ report
        else:
            set_rook(j+1)  #@ recurse
        flag[i] = False  #@ undo +straight


def show() -> None:
    print(*(i + BASE for i in pos))


set_rook(0)
