#include <iostream>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<std::vector<int>> board;

void print();
bool hitsQueen(int y, int x, int dx);

void set(int y) {  //@ search
    for (int x = 0; x < N; x++) {  //@ loop
        if (hitsQueen(y, x, -1))  //@ scan-falling +falling
            continue;  //@ skip-falling
        if (hitsQueen(y, x, +1))  //@ scan-rising +rising
            continue;  //@ skip-rising
        if (hitsQueen(y, x, 0))  //@ scan-straight +straight
            continue;  //@ skip-straight
        board[y][x] = 1;  //@ choose
        if (y == N-1)  //@ end-test
            print();  //@ report
        else
            set(y+1);  //@ recurse
        board[y][x] = 0;  //@ undo
    }
}  //@ search-end

bool hitsQueen(int y, int x, int dx) {  //@ walk
    while (y >= 0 && x >= 0 && x < N) {  //@ walk-loop
        if (board[y][x] == 1)  //@ test-cell
            return true;  //@ hit
        y -= 1;  //@ up
        x += dx;  //@ sideways
    }
    return false;  //@ clear
}

void print() {
    for (int y = 0; y < N; y++) {
        for (int x = 0; x < N; x++) {
            if (board[y][x] == 1)
                std::cout << (y > 0 ? " " : "") << x + BASE;
        }
    }
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    board.assign(N, std::vector<int>(N, 0));
    set(0);
}
