#include "base/format.h"
#include "dxil/module/bitcode/reader.h"
#include "dxil/module/debug_info.h"

namespace dxilc::dxil::bitcode {
namespace {

class MetadataReader {
public:
  MetadataReader(Reader& reader, std::vector<LocalValueNode>* locals)
      : reader_(reader), in_(reader.in), module_(reader.module), locals_(locals) {}

  void read() {
    while (in_.nextRecord())
      readRecord();
    if (neededCount_ > reader_.metadataCount())
      in_.failOutOfRange("the metadata node", neededCount_ - 1);
    if (!locals_)
      reader_.moduleMetadataCount = reader_.metadataCount();
  }

private:
  void readRecord() {
    const u64 code = in_.code();
    if (code == MetadataCode::Value)
      readValue();
    else if (code == MetadataCode::String)
      module_.addMetadata({.kind = MetadataKind::String, .text = in_.takeText()});
    else if (code == MetadataCode::Tuple || code == MetadataCode::DistinctTuple)
      readTuple();
    else if (code == MetadataCode::Name && !locals_)
      readNamed();
    else if (code == MetadataCode::Kind)
      readKind();
    else if (isDebugKind(code))
      readDebugNode(static_cast<DebugKind>(code));
    else
      in_.fail(fmt::format("a metadata record has the unexpected code {}", code));
  }

  /// Takes one more than a node's number, or 0 for null. The node may come later.
  MetadataId reference(u64 numberPlusOne) {
    neededCount_ = std::max(neededCount_, numberPlusOne);
    return numberPlusOne == 0 ? MetadataId::Null : reader_.idOfMetadata(numberPlusOne - 1);
  }

  void readValue() {
    reader_.takeValueType();
    const u64 number = in_.take();
    const ValueId value = locals_ ? ValueId::None : reader_.valueAt(number);
    const MetadataId node = module_.addMetadata({.kind = MetadataKind::Value, .value = value});
    if (locals_)
      locals_->push_back({node, number});
  }

  void readTuple() {
    operands_.clear();
    for (const u64 operand : in_.takeRest())
      operands_.push_back(reference(operand));
    module_.addMetadata(
        {.kind = MetadataKind::Tuple, .distinct = in_.code() == MetadataCode::DistinctTuple, .operands = operands_});
  }

  void readDebugNode(DebugKind kind) {
    const DebugLayout& layout = layoutOf(kind);
    const bool distinct = in_.take() & 1;
    operands_.clear();
    numbers_.clear();
    for (size_t position = 0; in_.remaining() != 0; ++position) {
      // The scope of a location cannot be null, so it counts from 0.
      const bool countsFromZero = kind == DebugKind::Location && operands_.empty();
      if (layout.isReference(position))
        operands_.push_back(reference(in_.take() + countsFromZero));
      else
        numbers_.push_back(in_.take());
    }
    module_.addMetadata({.kind = MetadataKind::Debug,
                         .debugKind = kind,
                         .distinct = distinct,
                         .operands = operands_,
                         .numbers = numbers_});
  }

  void readNamed() {
    NamedMetadata list{module_.save(in_.takeText())};
    if (!in_.nextRecord() || in_.code() != MetadataCode::Named)
      in_.fail("a metadata name has no list after it");
    while (in_.remaining() != 0)
      list.operands.push_back(reference(in_.takeBelow(maxValueIndex, "the metadata node") + 1));
    module_.namedMetadata.push_back(std::move(list));
  }

  void readKind() {
    const u64 number = in_.take();
    reader_.attachmentKinds[number] = module_.attachmentKind(in_.takeText());
  }

  Reader& reader_;
  BitReader& in_;
  Module& module_;
  std::vector<LocalValueNode>* locals_;
  u64 neededCount_ = 0;
  std::vector<MetadataId> operands_;
  std::vector<u64> numbers_;
};

} // namespace

void readMetadata(Reader& reader, std::vector<LocalValueNode>* locals) {
  if (!locals && reader.retiredMetadataCount != 0)
    reader.in.fail("the module's metadata comes after a function's");
  MetadataReader(reader, locals).read();
}

} // namespace dxilc::dxil::bitcode
