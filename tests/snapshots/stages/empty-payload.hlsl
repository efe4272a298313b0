// RUN: -T as_6_5
struct Empty {};

[numthreads(1, 1, 1)]
void main() {
  Empty nothing;
  DispatchMesh(1, 1, 1, nothing); // error: the payload of 'DispatchMesh' cannot be empty
}
