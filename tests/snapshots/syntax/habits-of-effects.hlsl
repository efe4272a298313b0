// RUN: -T ps_6_0
struct { float4 a; }; // error: a struct with no name and no variable can stand only in another struct
string escapes = "\x \441"; // error: a numeric escape in this string names no byte
float4 defaulted(float4 b = {1, 2, 3, 4}); // error: a default argument cannot be a list in braces
[one, two] void attributes(); // error: expected ']', but found ','
cbuffer Annotated < int i = 1; > { float4 m; }; // error: expected '{', but found '<' // error: expected a type, but found '>'
Texture2D image : register(qs, t1); // error: register type must be 'b', 'c', 'i', 's', 't' or 'u'
