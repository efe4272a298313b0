// RUN: -T lib_6_6
// RUN: -T lib_6_6 -Wno-parameter-usage
void never(out int x) {} // warning(1): the out parameter 'x' may be left unwritten here
void onOneSide(bool b, out int x) { if (b) x = 1; } // warning(1): the out parameter 'x' may be left unwritten here
void afterReturn(bool b, out int x) { if (b) return; x = 1; } // warning(1): the out parameter 'x' may be left unwritten here

void onBothSides(bool b, out int x) { if (b) x = 1; else x = 2; }
void beforeEachReturn(bool b, out int x) { if (b) { x = 1; return; } x = 2; }
void excused([maybe_unused] out int x) {}
