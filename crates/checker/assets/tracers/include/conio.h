/* Replaces the conio.h of Windows compilers. Reading a key never waits, and clrscr does nothing. */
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
