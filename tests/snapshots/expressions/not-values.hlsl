// RUN: -T lib_6_6
namespace space {}
void other() {}
void f(int i, Texture2D image) {
  i = sizeof(image); // error: 'Texture2D<float4>' has no size
  this.count = 1; // error: 'this' can be used only in a method that is not static
  i = other; // error: the function 'other' must be called
  i = space; // error: 'space' is not a value
  i(1); // error: a value of type 'int' cannot be called
  struct Local { int get() { return i; } }; // error: 'i' is a local of the enclosing function
}
