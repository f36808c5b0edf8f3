#include <cstdlib>
#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> pos;
std::vector<bool> flag;
std::vector<bool> flag_dir1;
std::vector<bool> flag_dir2;

void print();
void mark(int i, int a, int b, bool taken);

void set(int j) {  //@ start
    for (int i = 0; i < N; i++) {  //@ loop
        int a = j+i, b = j-i+N-1;  //@ index
        if (flag[i]) continue;  //@ reject
        if (flag_dir1[a] || flag_dir2[b]) continue;  //@ reject diagonals
        pos[j] = i; mark(i, a, b, true);  //@ place
        if (j == N-1) print(); else set(j+1);  //@ solution
        mark(i, a, b, false);  //@ unplace
    }
}

void mark(int i, int a, int b, bool taken) {
    flag[i] = taken;
    flag_dir1[a] = taken;
    flag_dir2[b] = taken;
}  //@ end

void print() {
    for (int j = 0; j < N; j++) std::cout << (j > 0 ? " " : "") << pos[j] + BASE;
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    pos.resize(N);
    flag.resize(N);
    flag_dir1.resize(2*N-1);
    flag_dir2.resize(2*N-1);
    set(0);
}
