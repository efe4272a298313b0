// RUN: -T lib_6_6
// Generic code may index out of bounds where it does not run.
export float inBranch(float2 v) {
  if (false)
    return v[2];
  return 0;
}

export int afterReturn() {
  int a[2] = {1, 2};
  if (sizeof(a) < 12)
    return 0;
  return a[2];
}
