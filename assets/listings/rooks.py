BASE = 0  #@ base
N = int(input())
pos = [0] * N
flag = [False] * N


def set(j: int) -> None:  #@ start
    for i in range(N):  #@ loop
        if flag[i]: continue  #@ reject
        pos[j] = i; flag[i] = True  #@ place
        if j == N-1: show()  #@ solution
        else: set(j+1)
        flag[i] = False  #@ unplace end


def show() -> None:
    print(*(i + BASE for i in pos))


set(0)
