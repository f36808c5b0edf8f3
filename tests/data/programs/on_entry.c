#include <stdio.h>
#include <stdlib.h>

int n, col[20];

int promising(int row) {
    for (int k = 1; k < row; k++)
        if (col[k] == col[row] || abs(col[k] - col[row]) == row - k)
            return 0;
    return 1;
}

void search(int row) {
    if (!promising(row))
        return;
    if (row == n) {
        for (int k = 1; k <= n; k++)
            printf("%d ", col[k]);
        printf("\n");
        return;
    }
    for (int c = 1; c <= n; c++) {
        col[row + 1] = c;
        search(row + 1);
    }
}

int main(void) {
    scanf("%d", &n);
    search(0);
    return 0;
}
