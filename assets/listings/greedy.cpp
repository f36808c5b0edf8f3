#include <cstdlib>
#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> queens;
int k;

void print();
bool near(int row, int col, int reach);

void attempt(int reach, int start) {  //@ start
    for (int s = start; s < N*N && k < N; s++) {  //@ loop
        if (near(s / N, s % N, reach)) continue;  //@ reject
        queens[k++] = s;  //@ place
    }
    if (k == N) print();  //@ solution discard
    while (k > 0) k--;  //@ unplace
}

bool near(int row, int col, int reach) {
    for (int q = 0; q < k; q++) {
        int dy = std::abs(queens[q] / N - row);
        int dx = std::abs(queens[q] % N - col);
        if (dy > reach || dx > reach) continue;
        if (dy == 0 || dx == 0 || dy == dx) return true;
    }
    return false;
}  //@ end

void print() {
    for (int q = 0; q < N; q++) {
        std::cout << (q > 0 ? " " : "") << queens[q] / N + BASE << "," << queens[q] % N + BASE;
    }
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    queens.resize(N);
    for (int reach = 1; reach <= N; reach++) {
        for (int start = 0; start < N*N; start++) attempt(reach, start);
    }
}
