// RUN: -T ps_6_0
// CHECK: Resource Bindings
// CHECK: ; plain
// CHECK: ; images.d
// CHECK: ; images.c
// CHECK: ; images.b
// CHECK: ; images.a
// CHECK: ; images.f
// CHECK: ; images.e
// Resources within structs come after all others, in the order in which DXC's passes meet their uses: those of the
// latest call first and backwards, and then the entry point's own.
struct Images { Texture2D<float> a, b, c, d, e, f; };
Images images;
Texture2D<float> plain;
float earlier() { return images.a.Load(0) + images.b.Load(0); }
float later() { return images.c.Load(0) + images.d.Load(0); }
float main() : SV_Target {
  float sum = images.f.Load(0);
  sum += earlier();
  sum += later();
  sum += images.e.Load(0);
  return sum + plain.Load(0);
}
