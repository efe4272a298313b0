// RUN: -P
// RUN: -P -flegacy-macro-expansion
// FXC expands the operands of ## first.
#define SLOT 3
#define TEXTURE(n) t##n
TEXTURE(SLOT);
// CHECK(1): tSLOT;
// CHECK(2): t3;
