/* Replaces the parts of windows.h that programs use when they print boards. */
#pragma once
#include <stdlib.h>
#include <string.h>
typedef void *HANDLE;
typedef unsigned long DWORD;
typedef unsigned short WORD;
typedef int BOOL;
#define TRUE 1
#define FALSE 0
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE (-11)
#define GetStdHandle(which) ((HANDLE)0)
#define GetTickCount() ((DWORD)0)
#define Sleep(milliseconds) ((void)0)
#define SetConsoleCP(page) ((void)0)
#define SetConsoleOutputCP(page) ((void)0)
#define SetConsoleTextAttribute(console, colour) ((void)0)
