class Solution {
    public int totalNQueens(int n) {
        return count(new ArrayList<>(), n);
    }

    private int count(List<Integer> placed, int n) {
        int total = placed.size() == n ? 1 : 0;
        for (int col = 0; col < n; col++) {
            if (fits(placed, col)) {
                placed.add(col);
                total += count(placed, n);
                placed.remove(placed.size() - 1);
            }
        }
        return total;
    }

    private boolean fits(List<Integer> placed, int col) {
        for (int row = 0; row < placed.size(); row++) {
            int gap = Math.abs(placed.get(row) - col);
            if (gap == 0 || gap == placed.size() - row) {
                return false;
            }
        }
        return true;
    }
}
