#include "dxil/container/part_list.h"

#include <algorithm>

namespace dxilc::container {
namespace {

/// 0 for a kind that has no fixed place. Private data is last, since its size need not be a multiple of four.
size_t rankOf(PartKind kind) {
  using enum PartKind;
  static constexpr PartKind order[] = {FeatureInfo,
                                       InputSignature,
                                       OutputSignature,
                                       PatchConstantSignature,
                                       CompilerVersion,
                                       RuntimeData,
                                       PipelineStateValidation,
                                       RootSignature,
                                       DebugProgram,
                                       Statistics,
                                       DebugName,
                                       ShaderHash,
                                       Program,
                                       PrivateData};
  const auto* found = std::ranges::find(order, kind);
  return found == std::end(order) ? 0 : found - order + 1;
}

} // namespace

void PartList::set(PartKind kind, std::vector<u8> bytes) {
  remove(kind);
  const size_t rank = rankOf(kind);
  const auto later = std::ranges::find_if(file_.parts, [rank](const Part& part) { return rankOf(part.kind) > rank; });
  file_.parts.insert(later, {kind, storage_.emplace_back(std::move(bytes))});
}

void PartList::remove(PartKind kind) {
  std::erase_if(file_.parts, [kind](const Part& part) { return part.kind == kind; });
}

} // namespace dxilc::container
