/* Stands in for the header that Visual Studio makes for each project. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
typedef char _TCHAR;
#define _tmain main
