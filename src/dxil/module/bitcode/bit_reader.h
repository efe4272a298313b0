#pragma once

#include "dxil/module/bitcode/codes.h"

#include <string>
#include <vector>

namespace dxilc::dxil::bitcode {

/// Reads LLVM's bitstream container one record at a time. Damage makes it throw FormatError.
class BitReader {
public:
  enum class Entry : u8 { Record, Block, End };

  BitReader(std::span<const u8> bitcode, size_t fileOffset);

  /// Reads on to a record, the start of an inner block, or the end of this one. It deals with BLOCKINFO itself.
  Entry next();
  /// Like `next`, but skips inner blocks. Returns false at the end.
  bool nextRecord();

  /// After Entry::Block, one of the last two must be called.
  BlockId block() const { return block_; }
  void enterBlock();
  void skipBlock();

  // The current record, whose operands are taken in order.
  u64 code() const { return code_; }
  size_t remaining() const { return operandCount_ - taken_; }
  u64 take() {
    if (taken_ == operandCount_)
      fail("the record has too few operands");
    return operands_[taken_++];
  }
  u64 takeOr(u64 absent) { return remaining() != 0 ? take() : absent; }
  /// Takes a number that must be less than `limit`.
  u64 takeBelow(u64 limit, std::string_view what) {
    const u64 value = take();
    if (value >= limit)
      failOutOfRange(what, value);
    return value;
  }
  std::span<const u64> takeRest();
  /// The text lasts until the next call.
  std::string_view takeText();

  /// Blames the current record.
  [[noreturn]] void fail(std::string_view message) const;
  [[noreturn]] void failOutOfRange(std::string_view what, u64 value) const;

private:
  /// A range of `encodings_`.
  struct Layout {
    u32 first;
    u32 count;
  };

  struct OpenBlock {
    u32 outerIdWidth;
    size_t outerFirstLayout;
    u64 end;
  };

  u64 bitsLeft() const { return end_ - position_; }
  void advance(u64 bits);
  u64 peek() const;
  u32 readFixed(u32 width);
  u64 readVbr(u32 width);
  u64 readLongVbr(u32 width);
  u64 read(Encoding encoding);
  void alignToWord();
  u64* addOperands(size_t count);
  void readArray(Encoding element, u64 count);
  void readAbbreviated(Layout layout);
  void readUnabbreviated();
  Encoding readEncoding();
  Layout readLayout();
  u64 readBlockEnd();
  void exitBlock();
  void readBlockInfo();

  /// Padded, so that a load of eight bytes is safe anywhere.
  std::vector<u8> bytes_;
  size_t fileOffset_;
  u64 position_ = 0;
  u64 end_;
  u64 entryStart_ = 0;
  u32 idWidth_ = 2;
  BlockId block_{};

  u64 code_ = 0;
  /// Longer than what it holds.
  std::vector<u64> operands_;
  size_t operandCount_ = 0;
  size_t taken_ = 0;
  std::string text_;

  std::vector<Encoding> encodings_;
  /// Of all open blocks. Those of the innermost start at `firstLayout_`.
  std::vector<Layout> layouts_;
  size_t firstLayout_ = 0;
  std::array<std::vector<Layout>, static_cast<size_t>(BlockId::MetadataKinds) + 1> predefinedLayouts_;
  std::vector<OpenBlock> openBlocks_;
};

} // namespace dxilc::dxil::bitcode
