// Calls the student's function as an online judge would. Compiler options define SOURCE, OWNER and METHOD.
// Like an online judge, this file includes the usual headers.
#ifndef OWN_HEADERS
#include <algorithm>
#include <array>
#include <bitset>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <map>
#include <numeric>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
using namespace std;
#endif

#define main nqueens_own_main
#include SOURCE
#undef main
#undef int

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace nqueens_driver {
inline void write(long long count) { std::printf("%lld", count); }

inline void write(const std::string& row) { std::printf("\"%s\"", row.c_str()); }

template <typename Part>
void write(const std::vector<Part>& parts) {
    std::printf("[");
    for (size_t k = 0; k < parts.size(); k++) {
        std::printf("%s", k > 0 ? "," : "");
        write(parts[k]);
    }
    std::printf("]");
}

// The expression `result, Answer()` prints the result, unless its type is void or bool. A function
// with one of those return types has printed its own answer.
struct Answer {};

template <typename Result>
void operator,(const Result& result, Answer) {
    std::printf("\f");
    write(result);
    std::printf("\n");
}

inline void operator,(bool, Answer) {}
}  // namespace nqueens_driver

int main(int, char** arguments) {
    std::printf("\f");
#ifdef OWNER
    static OWNER owner;
    owner.METHOD(std::atoi(arguments[1])), nqueens_driver::Answer();
#else
    METHOD(std::atoi(arguments[1])), nqueens_driver::Answer();
#endif
}
