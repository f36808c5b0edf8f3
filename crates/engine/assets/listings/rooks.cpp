#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> pos;
std::vector<bool> flag;

void print();

void set(int j) {  //@ search
    for (int i = 0; i < N; i++) {  //@ loop
        if (flag[i])  //@ test-straight +straight
            continue;  //@ skip-straight
        pos[j] = i;  //@ choose
        flag[i] = true;  //@ mark-straight +straight
        if (j == N-1)  //@ end-test
            print();  //@ report
        else
            set(j+1);  //@ recurse
        flag[i] = false;  //@ undo +straight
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
    flag.resize(N);
    set(0);
}
