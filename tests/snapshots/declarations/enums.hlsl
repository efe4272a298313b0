// RUN: -T lib_6_6
static int variable;
enum Real : float { Half }; // error: the underlying type of an enum must be an integer, not 'float'
enum Varying { First = variable }; // error: the value of an enumerator must be a constant expression
enum Later; // error: an enum with no underlying type cannot be declared before its definition
