class Solution {
public:
    vector<vector<string>> solveNQueens(int n) {
        vector<string> board(n, string(n, '.'));
        fill(board, 0);
        return found;
    }

private:
    vector<vector<string>> found;

    bool isFree(const vector<string>& board, int row, int col) {
        int n = board.size();
        for (int r = 0; r < row; r++)
            for (int c = 0; c < n; c++)
                if (board[r][c] == 'Q' && (c == col || abs(c - col) == row - r))
                    return false;
        return true;
    }

    void fill(vector<string>& board, int row) {
        int n = board.size();
        if (row == n) {
            found.push_back(board);
            return;
        }
        for (int col = 0; col < n; col++) {
            if (isFree(board, row, col)) {
                board[row][col] = 'Q';
                fill(board, row + 1);
                board[row][col] = '.';
            }
        }
    }
};
