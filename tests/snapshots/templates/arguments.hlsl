// RUN: -T lib_6_6
template <typename T> struct OfType {};
template <int N> struct OfNumber {};
template <float X> struct OfFloat {}; // error: a template parameter cannot be of type 'float'
static int variable;
static OfType<1> number; // error: the argument for 'T' must be a type
static OfNumber<int> type; // error: the argument for 'N' must be a number
static OfNumber<variable> varying; // error: a template argument must be a constant expression
static OfType<int, int> many; // error: too many template arguments for 'OfType'
static OfType<> few; // error: too few template arguments for 'OfType'
static OfFloat<1> real;
