// RUN: -T lib_6_8
[wavesize(4)] [wavesize(8)] void twoSizes() {} // error: a function can have only one wave size
[shader("pixel")] [shader("vertex")] void twoStages() {} // error: a function can be a shader of only one stage
void loop(bool b) { [unroll] [loop] while (b) {} } // error: 'unroll' and 'loop' cannot be used together
