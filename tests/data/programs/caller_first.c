#include <stdio.h>
#include <stdlib.h>

int n, total, place[20];

void next(int row) {
    if (row > n) {
        total++;
        return;
    }
    for (int col = 1; col <= n; col++) {
        int is_free = 1;
        for (int above = 1; above < row; above++)
            if (place[above] == col || abs(place[above] - col) == row - above)
                is_free = 0;
        if (is_free) {
            place[row] = col;
            next(row + 1);
        }
    }
}

int main(void) {
    scanf("%d", &n);
    for (int col = 1; col <= n; col++) {
        place[1] = col;
        next(2);
    }
    printf("%d\n", total);
}
