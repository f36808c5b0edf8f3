class Solution:
    def totalNQueens(self, n: int) -> int:
        self.cols: Set[int] = set()
        self.sums, self.differences = set(), set()
        return self.count(0, n)

    def count(self, r, n):
        if r == n:
            return 1
        total = 0
        for c in range(n):
            if c in self.cols or r + c in self.sums or r - c in self.differences:
                continue
            self.cols.add(c)
            self.sums.add(r + c)
            self.differences.add(r - c)
            total += self.count(r + 1, n)
            self.cols.remove(c)
            self.sums.remove(r + c)
            self.differences.remove(r - c)
        return total
