// RUN: -T lib_6_6
// RUN: -T lib_6_6 -HV 202x
void f() {
  auto number = 1; // warning(1): 'auto' is an extension from HLSL 202x
  auto list = {1, 2}; // error: 'auto' needs an expression to take its type from
  auto heap = ResourceDescriptorHeap; // warning(1): 'auto' is an extension from HLSL 202x // error: 'auto' cannot stand for 'ResourceHeap'
}
auto result(); // error: 'auto' can only be the type of a variable with an initialiser
