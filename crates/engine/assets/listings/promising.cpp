#include <cstdlib>
#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> pos;

void print();
bool promising(int row);

void set(int row) {  //@ search
    if (row == N) {  //@ base-test
        print();  //@ report
        return;  //@ base-return
    }
    for (int col = 0; col < N; col++) {  //@ loop
        pos[row] = col;  //@ choose
        if (promising(row))  //@ test-square
            set(row+1);  //@ recurse
    }
}  //@ search-end

bool promising(int row) {  //@ promising
    for (int k = 0; k < row; k++) {  //@ earlier-loop
        if (pos[k] == pos[row])  //@ test-same +straight
            return false;  //@ same
        if (abs(pos[k] - pos[row]) == row-k)  //@ test-gap +rising +falling
            return false;  //@ diagonal
    }
    return true;  //@ safe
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
