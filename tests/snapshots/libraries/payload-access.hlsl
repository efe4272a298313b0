// RUN: -T lib_6_8
// RUN: -T lib_6_8 -Wno-payload-access-shader
// RUN: -T lib_6_8 -Wno-payload-access-qualifier
// RUN: -T lib_6_8 -disable-payload-qualifiers
struct [raypayload] P {
  int2 given : read(miss) : write(caller);
  int made : read(caller) : write(miss);
};
void fill(inout P p) { p.made = 1; }
void set(out int i) { i = 1; }
void spoil(inout P p) { p.given = 1; } // warning(1): this write is lost, since 'given' is not qualified 'write(miss)'

[shader("miss")] void readsFirst(inout P p) { int i = p.made; p.made = i; } // warning(1): this value is undefined, since 'made' is not qualified 'read(miss)'
[shader("miss")] void writes(inout P p) {
  p.given = 1;
  p.given.y++; // warning(1): this write is lost, since 'given' is not qualified 'write(miss)'
}
[shader("miss")] void writesInCallee(inout P p) { spoil(p); }

[shader("miss")] void copies(inout P p) { p.made = p.given.x; }
[shader("miss")] void readsBack(inout P p) { p.made = 1; int i = p.made; }
[shader("miss")] void readsAfterCallee(inout P p) { fill(p); int i = p.made; }
[shader("miss")] void readsAfterOut(inout P p) { set(p.made); int i = p.made; }
[shader("miss")] void neverWrites(inout P p) { p.made = 1; if (false) p.given = 1; return; p.given = 1; }
