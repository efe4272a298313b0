#include "hlsl/lower/d3d/dxc_binding_order.h"

#include "hlsl/sema/conversion.h"

namespace dxilc::lower::d3d {
namespace {

/// Uses in called functions come first, from the latest call and its latest use backwards. The entry point's come by
/// variable and first use. In each group, copies come last and backwards, as do resources that are whole variables.
u64 rankOfUse(u32 buffer, const sema::Variable& variable, const Frame* frame, u32 use, bool isCopy) {
  while (frame && frame->function->hasThis())
    frame = frame->caller;
  const bool isInCallee = frame && frame->caller;
  const Type* type = variable.type;
  const u32 position = type->isResource() ? ~variable.index : variable.index;
  const bool isWhole = type->isResource() && !sema::holdsContents(type);
  const bool goesBackwards = isInCallee || isCopy || type->isResource();
  u64 rank = buffer + 1;
  const auto append = [&](u32 field, u32 width) { rank = rank << width | (field & lowBits(width)); };
  append(!isInCallee, 1);
  append(isInCallee ? ~frame->serial : position, 20);
  append(isCopy && !isWhole, 1);
  append(isWhole ? position : goesBackwards ? ~use : use, 20);
  return rank;
}

} // namespace

void DxcBindingOrder::noteUse(u64& rank, u32 buffer, const sema::Variable& variable, const Frame* frame,
                              ResourceUse use) {
  const u64 ofUse = rankOfUse(buffer, variable, frame, ++uses_, use == ResourceUse::Copy);
  if (rank == 0 || (ofUse < rank && use == ResourceUse::Access))
    rank = ofUse;
}

} // namespace dxilc::lower::d3d
