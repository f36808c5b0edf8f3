#include <cstdlib>
#include <iostream>
#include <map>
#include <set>
#include <vector>

const int BASE = 0;  //@ base
int N;
std::vector<int> pos;

using Free = std::map<int, std::set<int>>;

bool strike(Free& left, int j, int i);
void print();

void erase(std::set<int>& choices, std::vector<int> struck) {
    for (int i : struck)
        choices.erase(i);
}

std::vector<int> keys(const Free& free) {
    std::vector<int> all;
    for (const auto& entry : free)
        all.push_back(entry.first);
    return all;
}

void set(int depth, Free free) {  //@ search
    if (depth == N) {  //@ base-test
        print();  //@ report
        return;  //@ base-return
    }
    int j = depth;  //@ pick
    for (int i : free[j]) {  //@ loop
        pos[j] = i;  //@ choose
        Free left = free;  //@ copy
        left.erase(j);  //@ drop
        bool alive = strike(left, j, i);  //@ look-ahead
        if (alive)  //@ test-alive
            set(depth+1, left);  //@ recurse
        pos[j] = -1;  //@ undo
    }
}  //@ search-end

bool strike(Free& left, int j, int i) {  //@ strike
    for (int k : keys(left)) {  //@ strike-loop
        int gap = std::abs(k-j);  //@ gap
        erase(left[k], {i, i-gap, i+gap});  //@ remove +straight +rising +falling
        if (left[k].empty())  //@ test-empty
            return false;  //@ wiped
    }
    return true;  //@ alive
}

void print() {
    for (int j = 0; j < N; j++)
        std::cout << (j > 0 ? " " : "") << pos[j] + BASE;
    std::cout << "\n";
}

int main() {
    std::cin >> N;
    pos.resize(N);
    Free free;
    for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++)
            free[j].insert(i);
    set(0, free);
}
