#pragma once

#include "base/text.h"
#include "ops/pipeline.h"
#include "run/exec/resource.h"

// Each row of a signature has a slot that depends only on its semantic, so that two shaders agree on it however they
// order and group their elements.

namespace dxilc::exec {

/// The row must exist.
inline Slot slotOfRow(Table table, const ops::SignatureElement& element, u32 row) {
  u64 hash = 0;
  for (const char letter : element.name)
    hash = mixBits(hash, toLowerCase(letter));
  return {table, static_cast<u32>(hash), element.semanticIndices[row]};
}

/// Null if the signature lacks the slot's semantic.
inline const ops::SignatureElement* findElement(std::span<const ops::SignatureElement> signature, const Slot& slot) {
  for (const ops::SignatureElement& element : signature)
    for (u32 row = 0; row < element.semanticIndices.size(); ++row)
      if (const Slot own = slotOfRow(slot.table, element, row); own.space == slot.space && own.index == slot.index)
        return &element;
  return nullptr;
}

} // namespace dxilc::exec
