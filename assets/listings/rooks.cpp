#include <cstdlib>
#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> pos;
std::vector<bool> flag;

void print();

void set(int j) {  //@ start
    for (int i = 0; i < N; i++) {  //@ loop
        if (flag[i]) continue;  //@ reject
        pos[j] = i; flag[i] = true;  //@ place
        if (j == N-1) print(); else set(j+1);  //@ solution
        flag[i] = false;  //@ unplace
    }
}  //@ end

void print() {
    for (int j = 0; j < N; j++) std::cout << (j > 0 ? " " : "") << pos[j] + BASE;
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    pos.resize(N);
    flag.resize(N);
    set(0);
}
