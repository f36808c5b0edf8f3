#include <cstdlib>
#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> pos;

void print();
bool valid();

void set(int j) {  //@ search
    if (j == N) {  //@ base-test
        if (valid())  //@ test-board
            print();  //@ report
        return;  //@ base-return
    }
    for (int i = 0; i < N; i++) {  //@ loop
        pos[j] = i;  //@ choose
        set(j+1);  //@ recurse
    }
}  //@ search-end

bool valid() {  //@ valid
    for (int b = 1; b < N; b++) {  //@ later-loop
        for (int a = 0; a < b; a++) {  //@ earlier-loop
            int gap = std::abs(pos[b]-pos[a]);  //@ gap
            if (gap == 0 || gap == b-a)  //@ test-pair
                return false;  //@ invalid
        }
    }
    return true;  //@ all-valid
}

void print() {
    for (int j = 0; j < N; j++)
        std::cout << (j > 0 ? " " : "") << pos[j] + BASE;
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    pos.resize(N);
    set(0);
}
