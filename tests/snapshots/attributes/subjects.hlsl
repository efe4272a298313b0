// RUN: -T lib_6_8
// RUN: -T lib_6_8 -Wno-attribute-statement -Wno-unknown-attributes
[numthreads(1, 1, 1)] static int variable; // error: 'numthreads' applies only to a function
[MaxRecords(1)] [raypayload] void function() {} // error: 'MaxRecords' applies only to a parameter // error: 'raypayload' applies only to a struct
void statements(bool b) {
  [unroll] if (b) {} // warning(1): 'unroll' is ignored here: it applies to a loop
  [branch] while (b) {} // warning(1): 'branch' is ignored here: it applies to an if or a switch
  [forcecase] if (b) {} // warning(1): 'forcecase' is ignored here: it applies to a switch
  [speedy] while (b) {} // warning(1): the unknown attribute 'speedy' is ignored
}
