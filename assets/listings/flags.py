BASE = 0  #@ base
N = int(input())
pos = [0] * N
flag = [False] * N
flag_dir1 = [False] * (2*N-1)
flag_dir2 = [False] * (2*N-1)


def set(j: int) -> None:  #@ start
    for i in range(N):  #@ loop
        a, b = j+i, j-i+N-1  #@ index
        if flag[i]: continue  #@ reject
        if flag_dir1[a] or flag_dir2[b]: continue  #@ reject diagonals
        pos[j] = i; mark(i, a, b, True)  #@ place
        if j == N-1: show()  #@ solution
        else: set(j+1)
        mark(i, a, b, False)  #@ unplace


def mark(i: int, a: int, b: int, taken: bool) -> None:
    flag[i] = taken
    flag_dir1[a] = taken
    flag_dir2[b] = taken  #@ end


def show() -> None:
    print(*(i + BASE for i in pos))


set(0)
