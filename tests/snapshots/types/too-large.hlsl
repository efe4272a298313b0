// RUN: -T ps_6_0 -D CONSTANTS
// RUN: -T ps_6_0 -D RESOURCES

#if CONSTANTS
cbuffer Tables { float4 entries[100000000]; };
float4 main(uint i : I) : SV_Target { return entries[i]; } // error(1): 'Tables' is too large
#elif RESOURCES
struct Pair { Texture2D first, second; };
Pair pairs[40000];
float4 main() : SV_Target { return pairs[0].first.Load(0); } // error(2): 'pairs' holds more than 65536 resources
#endif
