#include <cstdlib>
#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> pos;

void print();
bool valid();

void set(int j) {  //@ start
    for (int i = 0; i < N; i++) {  //@ loop unplace
        pos[j] = i;  //@ place
        if (j < N-1) set(j+1);
        else if (valid()) print();  //@ solution discard
    }
}

bool valid() {
    for (int b = 1; b < N; b++) {
        for (int a = 0; a < b; a++) {
            int gap = std::abs(pos[b] - pos[a]);
            if (gap == 0 || gap == b-a) return false;
        }
    }
    return true;
}  //@ end

void print() {
    for (int j = 0; j < N; j++) std::cout << (j > 0 ? " " : "") << pos[j] + BASE;
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    pos.resize(N);
    set(0);
}
