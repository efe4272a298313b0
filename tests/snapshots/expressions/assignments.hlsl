// RUN: -T lib_6_6
float uniformValue;
StructuredBuffer<int> readOnly;
enum { Zero };
void take(out int x) { x = 1; }
void f(int i) {
  uniformValue = 1; // error: cannot assign to 'uniformValue': a global that is not static is a shader constant
  readOnly[0] = 1; // error: cannot assign to an element that is read-only
  Zero = 1; // error: cannot assign to a constant
  take(i + 1); // error: cannot assign to a temporary value
  const int fixed = i;
  fixed++; // error: cannot assign to 'fixed', which is const
}
