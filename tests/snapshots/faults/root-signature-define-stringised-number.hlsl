// RUN: -T ps_6_0 -rootsig-define ROOT
// SHOW: interface
// Must compile as in DXC: the macro joins a register's letter and a stringised number.
#define TEXT_(x) #x
#define TEXT(x) TEXT_(x)
#define SLOT 3
#define ROOT "CBV(b" TEXT(SLOT) ")"
float main() : SV_Target { return 1; }

//=== -T ps_6_0 -rootsig-define ROOT
// Output signature:
// SV_Target                0   x           0   TARGET   float   x
// Pipeline Runtime Information:
// Pixel Shader
// DepthOutput=0
// SampleFrequency=0
// EntryFunctionName: main
// Output signature:
// SV_Target                0
