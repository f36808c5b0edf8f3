BASE = 0  #@ base
N = int(input())
pos = [0] * N
flag = [False] * N
flag_dir1 = [False] * (2*N-1)
flag_dir2 = [False] * (2*N-1)


def set_queen(j: int) -> None:  #@ search
    for i in range(N):  #@ loop search-end
        if flag[i]:  #@ test-straight +straight
            continue  #@ skip-straight
        rising = j+i  #@ rising +rising
        if flag_dir1[rising]:  #@ test-rising +rising
            continue  #@ skip-rising
        falling = j-i+N-1  #@ falling +falling
        if flag_dir2[falling]:  #@ test-falling +falling
            continue  #@ skip-falling
        pos[j] = i  #@ choose
        mark(i, rising, falling, True)  #@ place
        if j == N-1:  #@ end-test
            show()  #@ report
        else:
            set_queen(j+1)  #@ recurse
        mark(i, rising, falling, False)  #@ undo


def mark(i: int, rising: int, falling: int, taken: bool) -> None:  #@ mark
    flag[i] = taken  #@ mark-straight +straight
    flag_dir1[rising] = taken  #@ mark-rising +rising
    flag_dir2[falling] = taken  #@ mark-falling mark-end +falling


def show() -> None:
    print(*(i + BASE for i in pos))


set_queen(0)
