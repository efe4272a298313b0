// RUN: -T ps_6_0
// Must give a located error. The index is past the end of the array.
Texture2D first, second;
float main() : SV_Target {
  Texture2D pair[2] = {first, second};
  int index = 2;
  return pair[index].Load(0).x; // error: local resource is used, but no global resource is known to be assigned to it
}
