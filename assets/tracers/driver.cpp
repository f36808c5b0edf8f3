// The main for a Solution class that has none. SOURCE and METHOD are defined by the compiler's
// options. A judge that asks for such a class has included the usual headers already.
#include <algorithm>
#include <array>
#include <bitset>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;

#include SOURCE

namespace nqueens_driver {
inline void write(long long count) { cout << count; }

inline void write(const string& row) { cout << '"' << row << '"'; }

template <typename Part>
void write(const vector<Part>& parts) {
    cout << '[';
    for (size_t k = 0; k < parts.size(); k++) {
        cout << (k > 0 ? "," : "");
        write(parts[k]);
    }
    cout << ']';
}
}  // namespace nqueens_driver

int main(int, char** arguments) {
    static Solution solution;
    nqueens_driver::write(solution.METHOD(atoi(arguments[1])));
    cout << endl;
}
