#pragma once

#include "ir/module.h"
#include "ops/semantics.h"

namespace dxilc::emit {

/// What the code does with a resource.
struct ResourceUse {
  bool isUsed = false;
  bool usesCounter = false;
  /// Of a sampler. LLVM IR does not declare which kind one is.
  bool compares = false;
  bool usesAtomic64 = false;
  /// Of a constant buffer: whether a row is chosen at run time, and whether `offsets` then covers that too.
  bool hasDynamicRow = false;
  bool knowsDynamicRows = false;
  /// A byte of each variable that is read.
  std::vector<u32> offsets;
};

/// One for each of the module's resources.
std::vector<ResourceUse> findResourceUses(const ir::Module& module);

/// A load or store of a signature element.
struct SignatureAccess {
  ops::SignatureKind signature;
  bool isStore;
  u32 element;
  /// Empty if it is chosen at run time.
  std::optional<u64> row;
  u32 column;
};

std::optional<SignatureAccess> asSignatureAccess(const ir::Module& module, const ir::Body& body, const ir::Inst& inst);

/// Adds what the body reads and writes to the elements' masks.
void markSignatureUses(const ir::Module& module, const ir::Body& body, ops::Signatures& signatures);

} // namespace dxilc::emit
