/* Stands in for the header of Windows compilers. No key is ever pressed, and no screen is cleared. */
#pragma once
#ifdef _WIN32
#include_next <conio.h>
#endif
static inline int nqueens_key(void) { return '\n'; }
static inline void clrscr(void) {}
#define getch nqueens_key
#define _getch nqueens_key
#define getche nqueens_key
#define _getche nqueens_key
