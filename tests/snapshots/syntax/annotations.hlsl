// RUN: -T lib_6_6
Texture2D misspelt : regster(t0); // error: unexpected '(' after a semantic; did you mean 'register' or 'packoffset'?
Texture2D unknown : register(x0); // error: register type must be 'b', 'c', 'i', 's', 't' or 'u'
Texture2D huge : register(t4294967296); // error: register number must be a decimal integer of at most 32 bits
Texture2D spaced : register(t0, room1); // error: expected a space, such as 'space1'
float numbered : 1; // error: the declaration needs a ';' at its end
cbuffer Packed {
  float kind : packoffset(t0); // error: packoffset needs a 'c' register
  float lanes : packoffset(c0.xy); // error: packoffset needs one letter of xyzw or rgba here
};
struct [raypayload] Payload { int a : read(pixel); }; // error: expected 'caller', 'anyhit', 'closesthit' or 'miss', but found 'pixel'
struct [payload] Reserved {}; // error: expected the name of an attribute, but found 'payload'
typedef float Depth : SV_Depth; // error: a typedef cannot have a semantic, a register or a packoffset
