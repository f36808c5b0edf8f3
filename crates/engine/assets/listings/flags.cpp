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
void mark(int i, int rising, int falling, bool taken);

void set(int j) {  //@ search
    for (int i = 0; i < N; i++) {  //@ loop
        if (flag[i])  //@ test-straight +straight
            continue;  //@ skip-straight
        int rising = j+i;  //@ rising +rising
        if (flag_dir1[rising])  //@ test-rising +rising
            continue;  //@ skip-rising
        int falling = j-i+N-1;  //@ falling +falling
        if (flag_dir2[falling])  //@ test-falling +falling
            continue;  //@ skip-falling
        pos[j] = i;  //@ choose
        mark(i, rising, falling, true);  //@ place
        if (j == N-1)  //@ end-test
            print();  //@ report
        else
            set(j+1);  //@ recurse
        mark(i, rising, falling, false);  //@ undo
    }
}  //@ search-end

void mark(int i, int rising, int falling, bool taken) {  //@ mark
    flag[i] = taken;  //@ mark-straight +straight
    flag_dir1[rising] = taken;  //@ mark-rising +rising
    flag_dir2[falling] = taken;  //@ mark-falling +falling
}  //@ mark-end

void print() {
    for (int j = 0; j < N; j++)
        std::cout << (j > 0 ? " " : "") << pos[j] + BASE;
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
