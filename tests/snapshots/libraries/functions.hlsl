// RUN: -T lib_6_8 -D OBJECT
// RUN: -T lib_6_8 -D NESTED_ARRAYS
// RUN: -T lib_6_8 -D STATIC_OBJECT
// RUN: -T lib_6_8 -D GROUPSHARED
// RUN: -T lib_6_8 -D TWO_PATCHES
// RUN: -T lib_6_5 -D HELPER_LANE
struct V { float4 position : SV_Position; };
Texture2D image;

#if OBJECT
export void f(Texture2D given) {} // error(1): 'Texture2D<float4>' cannot pass to another shader or library, since it is or holds an object
#elif NESTED_ARRAYS
void elsewhere(int a[2][2]);
export void f(int a[2][2]) { elsewhere(a); } // error(2): 'elsewhere' is in another library, and so cannot take or give a patch or an array of arrays
#elif STATIC_OBJECT
static Texture2D chosen = image; // error(3): 'chosen' holds an object, so an exported or [noinline] function can use it only if it is 'const'
export float4 f() { return chosen.Load(0); }
#elif GROUPSHARED
groupshared int count;
void elsewhere(groupshared int a); // error(4): a groupshared parameter cannot pass to another library
export void f() { elsewhere(count); }
#elif TWO_PATCHES
export void f(InputPatch<V, 2> a, InputPatch<V, 2> b) {} // error(5): a function can take only one patch of each kind
#elif HELPER_LANE
export bool f() { return IsHelperLane(); } // error(6): an exported function may only call 'IsHelperLane' from shader model 6.6 on
#endif
