// The source of lines.bc.
typedef unsigned int uint;
typedef vector<uint, 3> uint3;
struct Item { uint weight; uint3 place; };
StructuredBuffer<Item> items : register(t0);
RWStructuredBuffer<uint> totals : register(u0);

uint weigh(Item item) {
  struct Local { uint product; } local = {item.weight * item.place.y};
  return local.product;
}

[numthreads(1, 1, 1)]
void main() {
  totals[0] = weigh(items[0]) + items[1].weight + items[1].place.y;
}
