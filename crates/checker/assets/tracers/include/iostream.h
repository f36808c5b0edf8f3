// Replaces the iostream.h header of pre-standard C++.
#pragma once
#include <iostream>
using namespace std;
