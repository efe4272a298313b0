// Values that the compiler cannot know, and uses that it cannot drop or reorder.
RWByteAddressBuffer values;
static uint cursor = 0;

template <typename T> T get() { return values.Load<T>(cursor += 64); }
template <typename T> void put(T value) { values.Store<T>(cursor += 64, value); }

#define B (get<uint>() != 0)
#define I get<int>()
#define U get<uint>()
#define U2 get<uint2>()
#define U4 get<uint4>()
#define F get<float>()
#define F2 get<float2>()
#define F3 get<float3>()
#define F4 get<float4>()
