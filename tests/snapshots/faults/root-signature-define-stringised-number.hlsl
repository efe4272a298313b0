// RUN: -T ps_6_0 -rootsig-define ROOT
// SHOW: interface
// Must compile as in DXC: the macro joins a register's letter and a stringised number.
#define TEXT_(x) #x
#define TEXT(x) TEXT_(x)
#define SLOT 3
#define ROOT "CBV(b" TEXT(SLOT) ")"
float main() : SV_Target { return 1; }

//=== -T ps_6_0 -rootsig-define ROOT
// Input signature:
// Name                 Index   Mask Register SysValue  Format   Used
// no parameters
// Output signature:
// Name                 Index   Mask Register SysValue  Format   Used
// SV_Target                0   x           0   TARGET   float   x
// Pixel Shader
// DepthOutput=0
// SampleFrequency=0
// UsesViewID: false
// EntryFunctionName: main
// Output signature:
// Name                 Index             InterpMode DynIdx
// SV_Target                0
// Buffer Definitions:
// Resource Bindings:
// Name                                 Type  Format         Dim      ID      HLSL Bind  Count
// ViewId state:
// Number of inputs: 0, outputs: 1
// Outputs dependent on ViewId: {  }
// Inputs contributing to computation of Outputs:
// define void @main() {
