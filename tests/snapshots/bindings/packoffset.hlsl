// RUN: -T lib_6_6
float outside : packoffset(c0); // error: packoffset can be used only in a constant buffer
cbuffer Crossing {
  float4 whole : packoffset(c0.y); // error: 'float4' would cross a register's boundary from this offset
  float1x2 row : packoffset(c2.y); // error: 'float1x2' would cross a register's boundary from this offset
};
cbuffer Overlapping {
  float second : packoffset(c0.y);
  float2 first : packoffset(c0); // error: 'second' starts within 'first'
};
cbuffer Mixed { // warning: 'Mixed' mixes members with and without packoffset
  float placed : packoffset(c1);
  float unplaced;
};
