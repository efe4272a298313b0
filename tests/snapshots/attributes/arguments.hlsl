// RUN: -T lib_6_8
static int variable;
[numthreads(1, 1)] void few() {} // error: 'numthreads' takes 3 arguments
[wavesize] void none() {} // error: 'wavesize' takes at least 1 argument
[wavesize(4, 8, 8, 8)] void many() {} // error: 'wavesize' takes at most 3 arguments
[numthreads(variable, 1, 1)] void varying() {} // error: the argument of 'numthreads' must be a constant number
[domain(3)] void number() {} // error: the argument of 'domain' must be a string
[domain("square")] void unknown() {} // error: the argument of 'domain' must be one of: tri quad isoline
[shader("pixle")] void misspelt() {} // error: 'pixle' is not a shader stage; did you mean 'pixel'?
void notName([MaxRecordsSharedWith(1)] EmptyNodeOutput output) {} // error: the argument of 'MaxRecordsSharedWith' must be a name
void counts(bool b) {
  [unroll("all")] while (b) {} // error: the count must be a number
  [unroll(1.5)] while (b) {} // warning: the count is ignored: it must be a constant integer that is not negative
}
