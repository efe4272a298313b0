#pragma once

#include "dxil/module/bitcode/codes.h"

#include <initializer_list>
#include <vector>

namespace dxilc::dxil::bitcode {

constexpr Encoding literal(u64 value) { return {Encoding::Literal, value}; }
constexpr Encoding fixed(u64 width) { return {Encoding::Fixed, width}; }
constexpr Encoding vbr(u64 width) { return {Encoding::Vbr, width}; }
constexpr Encoding arrayOf{Encoding::Array};
constexpr Encoding char6{Encoding::Char6};

bool isChar6(std::string_view text);

/// The first encoding is that of the record's code. The default one means no abbreviation.
struct Abbreviation {
  u32 id = EntryId::Unabbreviated;
  u32 count = 0;
  std::array<Encoding, 7> encodings{};
};

constexpr Abbreviation unabbreviated;

/// Writes LLVM's bitstream container: blocks, abbreviations and records.
class BitWriter {
public:
  explicit BitWriter(size_t expectedBytes);

  /// `predefined` is the number of abbreviations that BLOCKINFO gives this kind of block.
  void enterBlock(BlockId block, u32 idWidth, u32 predefined = 0);
  void exitBlock();
  /// In BLOCKINFO: the abbreviations that follow are for that kind of block.
  void describeBlock(BlockId block);
  Abbreviation define(std::initializer_list<Encoding> encodings);

  /// Add operands to the next record.
  template <class... Values> void push(Values... values) {
    u64* next = addOperands(sizeof...(values));
    ((*next++ = static_cast<u64>(values)), ...);
  }
  void pushText(std::string_view text);
  size_t operandCount() const { return operandCount_; }
  /// Writes the operands that were pushed.
  void record(u32 code, const Abbreviation& abbreviation = unabbreviated);
  /// Writes a whole record, whose abbreviation is a literal code and an array of bytes. It is for long text.
  void byteRecord(const Abbreviation& abbreviation, std::string_view bytes);

  std::vector<u8> finish();

private:
  class Cursor;

  struct OpenBlock {
    u32 outerIdWidth;
    u32 outerNextId;
    /// In bytes. The block's length is the word before.
    size_t start;
  };

  u64* addOperands(size_t count) {
    operandCount_ += count;
    if (operandCount_ > operands_.size()) [[unlikely]]
      operands_.resize(2 * operandCount_);
    return operands_.data() + operandCount_ - count;
  }

  /// Both buffers are longer than what they hold.
  std::vector<u8> bytes_;
  std::vector<u64> operands_;
  u64 bitCount_ = 0;
  size_t operandCount_ = 0;
  u32 idWidth_ = 2;
  u32 nextId_ = EntryId::FirstDefined;
  std::vector<OpenBlock> openBlocks_;
};

} // namespace dxilc::dxil::bitcode
