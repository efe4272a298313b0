// RUN: -T lib_6_6
static int variable;
RWBuffer<int> wrongClass : register(t0); // error: 'wrongClass' needs a 'u' register, not 't'
Texture2D twice : register(t0) : register(t1); // error: this register conflicts with an earlier one
Texture2D negative : register(t3[-1]); // error: a register's offset must be a constant, and must not be negative
Texture2D varying : register(t3[variable]); // error: a register's offset must be a constant, and must not be negative
float spaced : register(c0, space1); // error: a global constant cannot have a register space
