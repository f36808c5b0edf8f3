#include <cstdlib>
#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<std::vector<int>> board;

void print();
bool hit(int y, int x, int dx);

void set(int y) {  //@ start
    for (int x = 0; x < N; x++) {  //@ loop
        if (hit(y, x, -1)) continue;  //@ reject
        if (hit(y, x, +1)) continue;  //@ reject
        if (hit(y, x, 0)) continue;  //@ reject
        board[y][x] = 1;  //@ place
        if (y == N-1) print(); else set(y+1);  //@ solution
        board[y][x] = 0;  //@ unplace
    }
}

bool hit(int y, int x, int dx) {
    for (; y >= 0 && x >= 0 && x < N; y--, x += dx) {
        if (board[y][x] == 1) return true;
    }
    return false;
}  //@ end

void print() {
    for (int y = 0; y < N; y++) {
        for (int x = 0; x < N; x++) {
            if (board[y][x] == 1) std::cout << (y > 0 ? " " : "") << x + BASE;
        }
    }
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    board.assign(N, std::vector<int>(N, 0));
    set(0);
}
