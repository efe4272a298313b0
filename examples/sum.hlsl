RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)]
void main() {
  uint sum = 0;
  for (uint i = 1; i < data[0]; ++i)
    sum += i;
  data[1] = sum;
}
