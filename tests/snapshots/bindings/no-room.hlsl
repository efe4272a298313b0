// RUN: -T ps_6_0 -D PAST_THE_END
// RUN: -T ps_6_0 -D AFTER_UNBOUNDED
// RUN: -T ps_6_0 -flegacy-resource-reservation -D RESERVED

#if PAST_THE_END
Texture2D images[2] : register(t4294967295); // error(1): resource 'images' goes past the last register of space 0
#elif AFTER_UNBOUNDED
Texture2D all[] : register(t0);
Texture2D images[2]; // error(2): resource 'images' could not be allocated: space 0 has no room among its 't' registers
#define EXTRA all[0][uint2(0, 0)] +
#elif RESERVED
Texture2D images[]; // error(3): 'images' is unbounded, which -flegacy-resource-reservation does not allow
#endif

#ifndef EXTRA
#define EXTRA
#endif
float4 main() : SV_Target { return EXTRA images[1][uint2(0, 0)]; }
