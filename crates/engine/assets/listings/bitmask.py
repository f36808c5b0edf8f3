BASE = 0  #@ base
N = int(input())
ALL = (1 << N) - 1
pos = [0] * N


def set_queen(j: int, used: int, rising: int, falling: int) -> None:  #@ search
    if j == N:  #@ base-test
        show()  #@ report
        return  #@ base-return
    attacked = used | rising | falling  #@ attacked
    free = ALL & ~attacked  #@ free
    while free != 0:  #@ loop search-end
        bit = free & -free  #@ lowest
        free -= bit  #@ take
        pos[j] = bit.bit_length() - 1  #@ choose
        up = (rising | bit) >> 1  #@ up +rising
        down = (falling | bit) << 1  #@ down +falling
        set_queen(j+1, used | bit, up, down)  #@ recurse


def show() -> None:
    print(*(i + BASE for i in pos))


set_queen(0, 0, 0, 0)
