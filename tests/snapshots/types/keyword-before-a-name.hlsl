// RUN: -T ps_6_0
typedef struct Apple { float f; } Apple, Fruit;
static struct Apple own;
static struct Fruit alias; // error: 'Fruit' is not the name of a struct, so no keyword goes before it
static struct float4 numbers; // error: 'float4' is not the name of a struct, so no keyword goes before it
float main() : SV_Target { return 0; }
