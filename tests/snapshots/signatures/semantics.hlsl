// RUN: -T ps_6_0 -E none
// RUN: -T ps_6_0 -E ofOtherStage
// RUN: -T ps_6_0 -E ofNewerModel
// RUN: -T ps_6_0 -E ownOutput
// RUN: -T ps_6_0 -E twice
// RUN: -T ps_6_0 -E bothCoverages
// RUN: -T ps_6_0 -E flatPosition
// RUN: -T ps_6_0 -E bothWays
void none(float a) {} // error(1): 'a', an input of type 'float', has no semantic // note(1): it is declared here
void ofOtherStage(uint a : SV_VertexID) {} // error(2): 'SV_VertexID' cannot be an input of pixel shaders in shader model 6.0
void ofNewerModel(uint a : SV_ViewID) {} // error(3): 'SV_ViewID' cannot be an input of pixel shaders in shader model 6.0
float ownOutput() : COLOR { return 0; } // error(4): 'COLOR' cannot be an output of pixel shaders in shader model 6.0
void twice(float4 a : SV_Position, float4 b : SV_Position) {} // error(5): 'SV_Position0' is declared twice
void bothCoverages(uint a : SV_Coverage, uint b : SV_InnerCoverage) {} // error(6): a pixel shader cannot read both 'SV_Coverage' and 'SV_InnerCoverage'
void flatPosition(nointerpolation float4 a : SV_Position) {} // error(7): 'SV_Position' must be floating-point, and cannot be 'nointerpolation'
void bothWays(inout float a : SV_Depth) {} // error(8): 'SV_Depth' cannot be an input of pixel shaders in shader model 6.0
