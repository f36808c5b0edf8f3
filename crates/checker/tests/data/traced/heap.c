#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int n, total;
    char **cells;
} Board;

int attacked(const Board *board, int row, int col) {
    register int back = 0;
again:
    if (++back > row) return 0;
    for (int c = col - back; c <= col + back; c += back)
        if (c >= 0 && c < board->n && board->cells[row - back][c] == 'Q') return 1;
    goto again;
}

void try(Board *board, int row) {
    int col = 0;
    if (row == board->n) board->total++;
    else do {
        switch (attacked(board, row, col)) {
        case 0:
            board->cells[row][col] = 'Q';
            try(board, row + 1);
            board->cells[row][col] = '.';
        }
    } while (++col < board->n);
}

int main(void) {
    Board board = {0};
    scanf("%d", &board.n);
    board.cells = malloc(board.n * sizeof(char *));
    for (int r = 0; r < board.n; r++) {
        board.cells[r] = malloc(board.n);
        for (int c = 0; c < board.n; c++) board.cells[r][c] = '.';
    }
    try(&board, 0);
    printf("%d\n", board.total);
}
