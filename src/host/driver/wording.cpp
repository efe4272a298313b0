#include "host/driver/wording.h"

#include "base/format.h"
#include "hlsl/sema/builtins/builtin.h"
#include "ops/ops.h"

#include <algorithm>

namespace dxilc::driver {
namespace {

/// The operations that no call of a built-in stands for, by the start of their names.
constexpr std::pair<std::string_view, std::string_view> featuresOfOperations[] = {
    {"CreateHandleFromHeap", "indexing ResourceDescriptorHeap or SamplerDescriptorHeap"},
    {"CreateHandle", "this access"},
    {"AnnotateHandle", "this access"},
    {"RawBuffer", "this access"},
    {"Buffer", "this access"},
    {"CBuffer", "this access"},
    {"Texture", "this access"},
    {"AllocateRayQuery", "a RayQuery"},
    {"ThreadIdInGroup", "SV_GroupThreadID"},
    {"ThreadId", "SV_DispatchThreadID"},
    {"GroupId", "SV_GroupID"},
    {"FlattenedThreadIdInGroup", "SV_GroupIndex"},
    {"ViewID", "SV_ViewID"},
    {"StartVertexLocation", "SV_StartVertexLocation"},
    {"StartInstanceLocation", "SV_StartInstanceLocation"},
};

bool isBuiltinName(std::string_view word) {
  for (u32 index = 0; index < static_cast<u32>(sema::Builtin::Count); ++index)
    if (const std::string_view name = nameOf(static_cast<sema::Builtin>(index));
        name.substr(name.rfind(':') + 1) == word)
      return true;
  return false;
}

std::string_view tokenAt(SourceLoc loc, const SourceManager& sources) {
  if (loc == SourceLoc::None)
    return {};
  const auto [start, end] = sources.extentOf(sources.spellingOf(sources.placeOf(loc)));
  return start.line == end.line ? start.lineText.substr(start.column - 1, end.column - start.column) : "";
}

std::string featureOf(std::string_view operation, std::string_view token) {
  const auto* feature =
      std::ranges::find_if(featuresOfOperations, [&](const auto& row) { return operation.starts_with(row.first); });
  // A handle is made where a method is called, but is no part of the method.
  if (isBuiltinName(token) && operation.find("Handle") == std::string_view::npos)
    return fmt::format("'{}'", token);
  return std::string(feature == std::end(featuresOfOperations) ? "this operation" : feature->second);
}

} // namespace

bool namesOnlyDxilOperation(std::string_view word) {
  return !word.empty() && std::ranges::count(ops::opTable, word, &ops::OpInfo::name) != 0 && !isBuiltinName(word);
}

std::string inTermsOfHlsl(std::string_view finding, SourceLoc loc, const SourceManager& sources) {
  std::string text;
  for (std::string_view word; !finding.empty(); finding.remove_prefix(std::min(word.size() + 1, finding.size()))) {
    word = finding.substr(0, finding.find(' '));
    text.append(text.empty() ? "" : " ");
    text += namesOnlyDxilOperation(word) ? featureOf(word, tokenAt(loc, sources)) : std::string(word);
  }
  return text;
}

} // namespace dxilc::driver
