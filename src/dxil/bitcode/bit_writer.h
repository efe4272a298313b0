#pragma once

#include "dxil/bitcode/codes.h"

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
  template <class... Values> void push(Values... values) { (operands_.push_back(static_cast<u64>(values)), ...); }
  void pushText(std::string_view text);
  size_t operandCount() const { return operands_.size(); }
  /// Writes the operands that were pushed.
  void record(u32 code, const Abbreviation& abbreviation = unabbreviated);

  std::vector<u8> finish() const;

private:
  struct OpenBlock {
    u32 outerIdWidth;
    u32 outerNextId;
    size_t lengthWord;
  };

  void writeFixed(u32 value, u32 width);
  void writeVbr(u64 value, u32 width);
  void write(Encoding encoding, u64 value);
  void alignToWord();

  std::vector<u32> words_;
  u64 pending_ = 0;
  u32 pendingWidth_ = 0;
  u32 idWidth_ = 2;
  u32 nextId_ = EntryId::FirstDefined;
  std::vector<u64> operands_;
  std::vector<OpenBlock> openBlocks_;
};

} // namespace dxilc::dxil::bitcode
