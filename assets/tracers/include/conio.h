/* Stands in for the header of Windows compilers. No key is ever pressed, and no screen is cleared. */
#pragma once
static inline int getch(void) { return '\n'; }
static inline int _getch(void) { return '\n'; }
static inline void clrscr(void) {}
