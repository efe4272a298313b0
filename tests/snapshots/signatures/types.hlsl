// RUN: -T ps_6_9 -E wide
// RUN: -T ps_6_9 -E object
// RUN: -T ps_6_9 -E longVector
// RUN: -T ps_6_9 -E huge
// RUN: -T ps_6_9 -E tooMany
void wide(double a : A) {} // error(1): 'A' has 64-bit components, which cannot pass from one shader to another
void object(Texture2D image : IMAGE) {} // error(2): an entry point cannot take or give a 'Texture2D<float4>'
void longVector(vector<float, 8> a : A) {} // error(3): a long vector cannot pass from one shader to another
void huge(float a[100000000] : A) {} // error(4): 'float[100000000]' does not fit in the registers of a signature
void tooMany(float4 a[20] : A, float4 b[20] : B) {} // error(5): 'B0' does not fit in the registers of its signature
