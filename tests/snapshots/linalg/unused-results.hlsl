// RUN: -T cs_6_10
#include <dx/linalg.h>
using namespace dx::linalg;

struct [[nodiscard]] Status { uint code; };
Status check() { return (Status)0; }

[numthreads(32, 1, 1)] void main() {
  Matrix<ComponentType::F32, 4, 4, MatrixUse::A, MatrixScope::Wave> tile;
  tile.Splat(1.0f); // warning: the result of 'Splat' is not used
  check(); // warning: the result of 'check' is not used
  (void)check();
}
