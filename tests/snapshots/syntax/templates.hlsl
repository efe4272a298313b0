// RUN: -T lib_6_6
// RUN: -T lib_6_6 -HV 202x
Buffer<vector<int, 4>> nested; // error(1): before HLSL 202x, '>>' closes no template arguments; write '> >'
template <typename T> typedef T Alias; // error: 'typedef' cannot start a template
template <typename T> static T first, second; // error: a template must declare exactly one thing
