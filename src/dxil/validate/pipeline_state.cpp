#include "dxil/container/bytes.h"
#include "dxil/container/parts.h"
#include "dxil/validate/checks.h"

#include <algorithm>
#include <utility>

// PSV0 is compared by what it says, since compilers order its tables of strings and indices differently.

namespace dxilc::validate {
namespace {

using container::Bytes;

/// A PSV0 part in four pieces, with each reference to a table replaced by what it refers to.
class PipelineState {
public:
  explicit PipelineState(const container::Part& part) : reader_(part) {
    const Bytes header = take(takeNumber(), "the stage's properties");
    properties.assign(header.begin(), header.end());
    const u32 count = takeNumber();
    resources = take(count ? u64{count} * takeNumber() : 0, "the resources");
    if (header.size() >= firstVersionSize)
      readSignatures(header);
    dependences = take(part.data.size() - offset_, "the dependences of outputs on inputs");
  }

  /// Whether something refers to each string and each index.
  bool usesItsTables() const {
    for (size_t at = 0; at < strings_.size(); ++at)
      if (strings_[at] != 0 && (at == 0 || strings_[at - 1] == 0) && !usedStrings_[at])
        return false;
    return std::ranges::count(usedIndices_, false) == 0;
  }

  std::string properties;
  Bytes resources;
  std::string elements;
  Bytes dependences;

private:
  static constexpr size_t firstVersionSize = 36, elementCountsOffset = 28, entryNameOffset = 48;

  Bytes take(u64 size, std::string_view what) {
    const Bytes bytes = reader_.slice(offset_, size, what);
    offset_ += size;
    return bytes;
  }
  u32 takeNumber() { return reader_.read<u32>(std::exchange(offset_, offset_ + 4), "a size"); }

  std::string_view stringAt(u32 at) {
    const std::string_view text = container::ByteReader(strings_, 0).string(at, "a name in PSV0");
    usedStrings_[at] = true;
    return text;
  }

  void readSignatures(Bytes header) {
    strings_ = take(takeNumber(), "the strings");
    indices_ = take(u64{takeNumber()} * 4, "the semantic indices");
    usedStrings_.resize(strings_.size());
    usedIndices_.resize(indices_.size() / 4);
    if (header.size() >= entryNameOffset + 4) {
      properties.erase(entryNameOffset, 4);
      properties += stringAt(reader_.read<u32>(4 + entryNameOffset, "the entry point's name"));
    }
    const Bytes counts = header.subspan(elementCountsOffset, 3);
    const u32 count = counts[0] + counts[1] + counts[2];
    const u32 size = count ? takeNumber() : 0;
    for (u32 index = 0; index < count; ++index)
      readElement(take(size, "a signature element"));
  }

  void readElement(Bytes bytes) {
    struct Head {
      u32 name, firstIndex;
      u8 rows, startRow, columns, kind;
    };
    const Head head = container::ByteReader(bytes, 0).read<Head>(0, "a signature element in PSV0");
    const std::string_view name = stringAt(head.name);
    const Bytes indices = container::ByteReader(indices_, 0)
                              .slice(u64{head.firstIndex} * 4, head.rows * 4, "an element's indices in PSV0");
    std::fill_n(usedIndices_.begin() + head.firstIndex, head.rows, true);
    if (static_cast<ops::SemanticKind>(head.kind) == ops::SemanticKind::Arbitrary)
      elements += name;
    elements.append(1, '\0')
        .append(bytes.begin() + offsetof(Head, rows), bytes.end())
        .append(indices.begin(), indices.end());
  }

  container::ByteReader reader_;
  u64 offset_ = 0;
  Bytes strings_;
  Bytes indices_;
  std::vector<bool> usedStrings_;
  std::vector<bool> usedIndices_;
};

} // namespace

void checkPipelineState(Context& context, const container::Part& part) {
  const std::vector<u8> bytes = container::buildPipelineState(context.module, context.shader);
  if (std::ranges::equal(bytes, part.data))
    return;
  const PipelineState given(part);
  const PipelineState built({part.kind, bytes});
  const auto require = [&](bool same, std::string_view what) {
    if (!same)
      context.fail(Rule::ContainerContentMatches, {}, "the {} in the PSV0 part do not match the module", what);
  };
  require(given.properties == built.properties, "properties of the entry point");
  require(std::ranges::equal(given.resources, built.resources), "resources");
  require(given.elements == built.elements, "signatures");
  require(std::ranges::equal(given.dependences, built.dependences), "dependences of outputs on inputs");
  if (!given.usesItsTables())
    context.fail(Rule::ContainerUnusedItemInTable, {}, "the PSV0 part holds a string or an index that it does not use");
}

} // namespace dxilc::validate
