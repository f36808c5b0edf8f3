#include <stdio.h>
#include <stdlib.h>

int x[20], n, sum;

int fits(int k) {
    for (int j = 1; j < k; j++)
        if (x[j] == x[k] || abs(x[j] - x[k]) == k - j)
            return 0;
    return 1;
}

int main(void) {
    scanf("%d", &n);
    int k = 1;
    while (k > 0) {
        x[k]++;
        while (x[k] <= n && !fits(k))
            x[k]++;
        if (x[k] > n) {
            k--;
        } else if (k == n) {
            sum++;
        } else {
            k++;
            x[k] = 0;
        }
    }
    printf("%d\n", sum);
}
