BASE = 0  #@ base
N = int(input())
ALL = (1 << N) - 1
pos = [0] * N


def set(j: int, used: int,  #@ start
        a: int, b: int) -> None:
    free = ALL & ~(used | a | b)
    while free != 0:  #@ loop unplace
        bit = free & -free; free -= bit
        pos[j] = bit.bit_length() - 1  #@ place
        if j == N-1: show()  #@ solution
        else: set(j+1, used | bit,
                  (a | bit) >> 1, (b | bit) << 1)  #@ end


def show() -> None:
    print(*(i + BASE for i in pos))


set(0, 0, 0, 0)
