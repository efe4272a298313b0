#pragma once

namespace dxilc {

/// Sets up the heap of a process that lives for one compile, so that it spends little time in page faults.
void prepareHeap();

} // namespace dxilc
