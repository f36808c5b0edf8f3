#include <cstdlib>
#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> queens;

void print();
bool near(int row, int col, int reach);

void attempt(int reach, int start) {  //@ search
    for (int square = start; square < N*N; square++) {  //@ loop
        if (near(square / N, square % N, reach))  //@ test-near
            continue;  //@ skip
        queens.push_back(square);  //@ choose
        if (int(queens.size()) == N) {  //@ end-test
            print();  //@ report
            break;  //@ stop
        }
    }
    while (!queens.empty())  //@ clear-loop
        queens.pop_back();  //@ undo
}  //@ search-end

bool near(int row, int col, int reach) {  //@ near
    for (int queen : queens) {  //@ queen-loop
        int dy = std::abs(queen / N - row);  //@ dy
        int dx = std::abs(queen % N - col);  //@ dx
        if (dy > reach || dx > reach)  //@ test-reach
            continue;  //@ too-far
        if (dy == 0 || dx == 0 || dy == dx)  //@ test-lines
            return true;  //@ hit
    }
    return false;  //@ clear
}

void print() {
    for (int k = 0; k < N; k++)
        std::cout << (k > 0 ? " " : "") << queens[k] / N + BASE << "," << queens[k] % N + BASE;
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    for (int reach = 1; reach <= N; reach++) {
        for (int start = 0; start < N*N; start++)
            attempt(reach, start);
    }
}
