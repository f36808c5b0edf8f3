#include <stdio.h>

unsigned all;

long count(unsigned cols, unsigned left, unsigned right) {
    if (cols == all)
        return 1;
    long total = 0;
    unsigned open = all & ~(cols | left | right);
    while (open) {
        unsigned bit = open & -open;
        open ^= bit;
        total += count(cols | bit, (left | bit) << 1, (right | bit) >> 1);
    }
    return total;
}

int main(void) {
    int n;
    scanf("%d", &n);
    all = (1u << n) - 1;
    printf("%ld\n", count(0, 0, 0));
    return 0;
}
