#include <bitset>
#include <cstdio>
#include <map>
#include <set>
#include <stack>
#include <thread>
#include <vector>
#define int long long
#define rep(i, n) for (int i = 0; i < (n); ++i)
using namespace std;

signed main() {
    int n, total = 0;
    scanf("%lld", &n);
    vector<bool> taken(n);
    set<int> up;
    map<int, bool> down;
    stack<pair<int, int>> placed;
    bitset<4> unused;
    int grid[n][n];
    auto go = [&](auto&& self, int r) -> void {
        if (r == n) { total++; return; }
        rep(c, n) if (!taken[c] && !up.count(r + c) && !down[r - c]) { taken[c] = down[r - c] = true; up.insert(r + c); placed.push({r, c}); self(self, r + 1); placed.pop(); taken[c] = down[r - c] = false; up.erase(r + c); }
    };
    thread([&] { go(go, 0); }).join();
    printf("%lld\n", total);
}
