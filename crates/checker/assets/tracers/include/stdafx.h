/* Replaces the stdafx.h header that Visual Studio generates for each project. */
#pragma once
#include <stdio.h>
#include <stdlib.h>
typedef char _TCHAR;
#define _tmain main
