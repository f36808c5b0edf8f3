#include <cstdlib>
#include <iostream>
#include <vector>

using Mask = unsigned long long;

const int BASE = 0;  //@ base
int N;
std::vector<int> pos;
Mask ALL;

void print();
int indexOf(Mask bit);

void set(int j, Mask used, Mask a, Mask b) {  //@ start
    Mask free = ALL & ~(used | a | b);
    while (free != 0) {  //@ loop unplace
        Mask bit = free & -free; free -= bit;
        pos[j] = indexOf(bit);  //@ place
        if (j == N-1) print();  //@ solution
        else set(j+1, used | bit,
                 (a | bit) >> 1, (b | bit) << 1);
    }
}  //@ end

int indexOf(Mask bit) {
    int i = 0;
    while (bit >> i != 1) i++;
    return i;
}

void print() {
    for (int j = 0; j < N; j++) std::cout << (j > 0 ? " " : "") << pos[j] + BASE;
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    pos.resize(N);
    ALL = (Mask{1} << N) - 1;
    set(0, 0, 0, 0);
}
