// RUN: -T lib_6_6
struct S { int a; };
vector<float, 5> tooLong; // error: argument 2 of 'vector' must be from 1 to 4, not 5
vector<1, 2> notType; // error: argument 1 of 'vector' must be a type
vector<float, int> notNumber; // error: argument 2 of 'vector' must be a number
vector<float, 2, 2> tooMany; // error: too many template arguments for 'vector'
StructuredBuffer<> tooFew; // error: too few template arguments for 'StructuredBuffer'
vector<S, 2> notScalar; // error: the elements of a vector must be scalars, not 'S'
