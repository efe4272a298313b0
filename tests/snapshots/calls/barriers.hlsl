// RUN: -T cs_6_8 -D BITS
// RUN: -T cs_6_8 -D DEVICE
// RUN: -T cs_6_8 -D GROUP
// RUN: -T cs_6_8 -D NODE
// RUN: -T ps_6_8 -D GROUP_MEMORY
// RUN: -T ps_6_8 -D SYNC
#if BITS || DEVICE || GROUP || NODE
[numthreads(1, 1, 1)]
#endif
void main() {

#if BITS
  Barrier(16, 0); // error(1): the memory types of 'Barrier' may only have the bits 0xf
  Barrier(0, 16); // error(1): the semantic flags of 'Barrier' may only have the bits 0x7
#elif DEVICE
  Barrier(GROUP_SHARED_MEMORY, DEVICE_SCOPE); // error(2): 'Barrier' has DEVICE_SCOPE, but names no memory that the device shares
#elif GROUP
  Barrier(0, GROUP_SCOPE); // error(3): 'Barrier' has GROUP_SCOPE, but names no memory that a group shares
#elif NODE
  Barrier(NODE_INPUT_MEMORY, DEVICE_SCOPE); // error(4): 'Barrier' can only take NODE_INPUT_MEMORY or NODE_OUTPUT_MEMORY in a node shader
#elif GROUP_MEMORY
  Barrier(GROUP_SHARED_MEMORY, 0); // error(5): 'Barrier' cannot take GROUP_SHARED_MEMORY in a shader that has no thread group
#elif SYNC
  Barrier(UAV_MEMORY, GROUP_SYNC); // error(6): 'Barrier' cannot take GROUP_SYNC or GROUP_SCOPE in a shader that has no thread group
#endif

}
