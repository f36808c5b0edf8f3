#include <bitset>
#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> pos;

using Mask = unsigned long long;
using Bits = std::bitset<64>;
Mask ALL;

void print();

void set(int j, Mask used, Mask rising, Mask falling) {  //@ search
    if (j == N) {  //@ base-test
        print();  //@ report
        return;  //@ base-return
    }
    Mask attacked = used | rising | falling;  //@ attacked
    Mask free = ALL & ~attacked;  //@ free
    while (free != 0) {  //@ loop
        Mask bit = free & -free;  //@ lowest
        free -= bit;  //@ take
        pos[j] = Bits(bit - 1).count();  //@ choose
        Mask up = (rising | bit) >> 1;  //@ up +rising
        Mask down = (falling | bit) << 1;  //@ down +falling
        set(j+1, used | bit, up, down);  //@ recurse
    }
}  //@ search-end

void print() {
    for (int j = 0; j < N; j++)
        std::cout << (j > 0 ? " " : "") << pos[j] + BASE;
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    pos.resize(N);
    ALL = (Mask{1} << N) - 1;
    set(0, 0, 0, 0);
}
