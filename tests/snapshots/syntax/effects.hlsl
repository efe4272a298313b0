// RUN: -T lib_6_6
float scale < string label = "Scale"; >; // warning: this annotation belongs to the effects framework, and is skipped
SamplerState linearClamp { Filter = MIN_MAG_MIP_LINEAR; }; // warning: this state block belongs to the effects framework, and is skipped
BlendState additive; // warning: the effect object 'additive' is ignored
technique10 Main { pass First {} } // warning: this technique belongs to the effects framework, and is skipped
