// Stands in for the header that C++ had before its first standard.
#pragma once
#include <iostream>
using namespace std;
