#pragma once

#include "ir/module.h"

namespace dxilc::emit {

/// The words of dx.viewIdState: which output components depend on the view ID, and which on each input component.
/// It errs towards dependence. Needs: packed signatures.
std::vector<u32> computeViewIdState(const ir::Module& module, const ir::EntryPoint& entry,
                                    const ops::Signatures& signatures, bool usesViewId);

} // namespace dxilc::emit
