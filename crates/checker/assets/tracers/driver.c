/* Calls the student's function as an online judge would. Compiler options define SOURCE, METHOD and
   TAKES, the function's number of parameters. Like an online judge, this file includes the usual headers. */
#ifndef OWN_HEADERS
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <stdio.h>
#endif

#define main nqueens_own_main
#include SOURCE
#undef main
#undef int

#include <stdio.h>

int main(int nq_count, char **nq_arguments) {
    int nq_n = 0, *nq_rows = NULL;
    sscanf(nq_arguments[1], "%d", &nq_n);
    printf("\f");
#if defined PRINTS
    METHOD(nq_n);
#elif TAKES == 1
    printf("\f%lld\n", (long long)METHOD(nq_n));
#else
#if TAKES == 2
    char ***nq_boards = METHOD(nq_n, &nq_count);
#else
    char ***nq_boards = METHOD(nq_n, &nq_count, &nq_rows);
#endif
    printf("\f[");
    for (int nq_k = 0; nq_k < nq_count * nq_n; nq_k++) {
        int nq_row = nq_k % nq_n;
        printf("%s\"%s\"", nq_row ? "," : nq_k ? "],[" : "[", nq_boards[nq_k / nq_n][nq_row]);
    }
    printf("%s]\n", nq_count ? "]" : "");
#endif
    return 0;
}
