#include "dxil/module/bitcode/bit_reader.h"

#include "base/format.h"
#include "dxil/module/format_error.h"

#include <algorithm>
#include <cstring>

namespace dxilc::dxil::bitcode {
namespace {

// These bound the work that a few bits of a file can cause. LLVM's own writer needs 9 and 8.
constexpr u64 maxEncodingsInLayout = 64;
constexpr size_t maxPredefinedLayouts = 64;

} // namespace

void BitReader::fail(std::string_view message) const {
  throw FormatError{fileOffset_ + static_cast<size_t>(entryStart_ / 8), std::string(message)};
}

void BitReader::failOutOfRange(std::string_view what, u64 value) const {
  fail(fmt::format("{} {} is out of range", what, value));
}

inline void BitReader::advance(u64 bits) {
  if (bits > bitsLeft())
    fail("the bitcode ends too soon");
  position_ += bits;
}

/// At least the next 57 bits.
inline u64 BitReader::peek() const {
  u64 bits;
  std::memcpy(&bits, bytes_.data() + position_ / 8, sizeof bits);
  return bits >> position_ % 8;
}

inline u32 BitReader::readFixed(u32 width) {
  const u64 value = peek() & ((u64{1} << width) - 1);
  advance(width);
  return static_cast<u32>(value);
}

[[gnu::always_inline]] inline u64 BitReader::readVbr(u32 width) {
  const u64 more = u64{1} << (width - 1);
  u64 bits = peek();
  u64 value = 0;
  for (u32 used = width, shift = 0; used <= 57; used += width, shift += width - 1, bits >>= width) {
    value |= (bits & (more - 1)) << shift;
    if (!(bits & more)) {
      advance(used);
      return value;
    }
  }
  return readLongVbr(width);
}

u64 BitReader::readLongVbr(u32 width) {
  const u64 more = u64{1} << (width - 1);
  u64 value = 0;
  for (u32 shift = 0; shift < 64; shift += width - 1) {
    const u64 chunk = readFixed(width);
    value |= (chunk & (more - 1)) << shift;
    if (!(chunk & more))
      return value;
  }
  fail("a number has more than 64 bits");
}

[[gnu::always_inline]] inline u64 BitReader::read(Encoding encoding) {
  switch (encoding.kind) {
  case Encoding::Vbr: return readVbr(static_cast<u32>(encoding.value));
  case Encoding::Fixed: return readFixed(static_cast<u32>(encoding.value));
  case Encoding::Char6: return static_cast<u8>(char6Alphabet[readFixed(6)]);
  default: return encoding.value;
  }
}

void BitReader::alignToWord() { advance(-position_ % 32); }

BitReader::BitReader(std::span<const u8> bitcode, size_t fileOffset)
    : bytes_(bitcode.size() + sizeof(u64)), fileOffset_(fileOffset), end_(u64{bitcode.size()} * 8) {
  std::copy(bitcode.begin(), bitcode.end(), bytes_.begin());
  if (readFixed(32) != magic)
    fail("this is not LLVM bitcode");
}

inline u64* BitReader::addOperands(size_t count) {
  operandCount_ += count;
  if (operandCount_ > operands_.size()) [[unlikely]]
    operands_.resize(operandCount_ + 64);
  return operands_.data() + operandCount_ - count;
}

[[gnu::always_inline]] inline void BitReader::readArray(Encoding element, u64 count) {
  // Each element takes at least one bit.
  if (count > bitsLeft())
    fail("the record is longer than the bitcode");
  u64* operands = addOperands(count);
  for (u64 i = 0; i < count; ++i)
    operands[i] = read(element);
}

void BitReader::readUnabbreviated() {
  code_ = readVbr(6);
  readArray({Encoding::Vbr, 6}, readVbr(6));
}

void BitReader::readAbbreviated(Layout layout) {
  const Encoding* encodings = &encodings_[layout.first];
  code_ = read(encodings[0]);
  for (u32 i = 1; i < layout.count; ++i) {
    if (encodings[i].kind == Encoding::Array)
      return readArray(encodings[i + 1], readVbr(6));
    if (encodings[i].kind == Encoding::Blob) {
      const u64 size = readVbr(6);
      alignToWord();
      readArray({Encoding::Fixed, 8}, size);
      return alignToWord();
    }
    *addOperands(1) = read(encodings[i]);
  }
}

Encoding BitReader::readEncoding() {
  if (readFixed(1))
    return {Encoding::Literal, readVbr(8)};
  const auto kind = static_cast<Encoding::Kind>(readFixed(3));
  if (kind == Encoding::Literal || kind > Encoding::Blob)
    fail("an abbreviation has an unknown encoding");
  if (kind != Encoding::Fixed && kind != Encoding::Vbr)
    return {kind};
  const u64 width = readVbr(5);
  if (width > 32 || (width == 1 && kind == Encoding::Vbr))
    failOutOfRange("the width", width);
  return {width == 0 ? Encoding::Literal : kind, width};
}

BitReader::Layout BitReader::readLayout() {
  const u64 count = readVbr(5);
  if (count == 0 || count > maxEncodingsInLayout)
    failOutOfRange("the abbreviation's length", count);
  const Layout layout{static_cast<u32>(encodings_.size()), static_cast<u32>(count)};
  for (u64 i = 0; i < count; ++i) {
    const bool isElement = i != 0 && encodings_.back().kind == Encoding::Array;
    const Encoding::Kind kind = encodings_.emplace_back(readEncoding()).kind;
    const bool misplaced = (kind == Encoding::Array && (i == 0 || i + 2 != count)) ||
                           (kind == Encoding::Blob && (i == 0 || i + 1 != count)) ||
                           (isElement && (kind == Encoding::Literal || kind == Encoding::Blob));
    if (misplaced)
      fail("an abbreviation has a malformed array");
  }
  return layout;
}

u64 BitReader::readBlockEnd() {
  alignToWord();
  const u64 length = u64{readFixed(32)} * 32;
  if (length > bitsLeft())
    fail("a block runs past the end of the bitcode");
  return position_ + length;
}

void BitReader::enterBlock() {
  const u64 idWidth = readVbr(4);
  if (idWidth < 2 || idWidth > 32)
    failOutOfRange("the block's id width", idWidth);
  openBlocks_.push_back({idWidth_, firstLayout_, readBlockEnd()});
  idWidth_ = static_cast<u32>(idWidth);
  firstLayout_ = layouts_.size();
  if (const auto kind = static_cast<size_t>(block_); kind < predefinedLayouts_.size())
    layouts_.insert(layouts_.end(), predefinedLayouts_[kind].begin(), predefinedLayouts_[kind].end());
}

void BitReader::skipBlock() {
  readVbr(4);
  position_ = readBlockEnd();
}

void BitReader::exitBlock() {
  alignToWord();
  if (openBlocks_.empty() || openBlocks_.back().end != position_)
    fail("a block does not end where its header says");
  layouts_.resize(firstLayout_);
  idWidth_ = openBlocks_.back().outerIdWidth;
  firstLayout_ = openBlocks_.back().outerFirstLayout;
  openBlocks_.pop_back();
}

void BitReader::readBlockInfo() {
  enterBlock();
  u64 described = predefinedLayouts_.size();
  for (;;) {
    entryStart_ = position_;
    const u32 id = readFixed(idWidth_);
    if (id == EntryId::EndBlock)
      return exitBlock();
    if (id == EntryId::Unabbreviated) {
      operandCount_ = 0;
      taken_ = 0;
      readUnabbreviated();
      if (code_ == BlockInfoCode::SetBlock)
        described = take();
    } else if (id != EntryId::DefineAbbreviation) {
      fail("BLOCKINFO has an unexpected entry");
    } else if (const Layout layout = readLayout(); described < predefinedLayouts_.size()) {
      if (predefinedLayouts_[described].size() == maxPredefinedLayouts)
        fail("BLOCKINFO has too many abbreviations");
      predefinedLayouts_[described].push_back(layout);
    }
  }
}

BitReader::Entry BitReader::next() {
  for (;;) {
    entryStart_ = position_;
    operandCount_ = 0;
    taken_ = 0;
    const u32 id = readFixed(idWidth_);
    switch (id) {
    case EntryId::EndBlock: exitBlock(); return Entry::End;
    case EntryId::EnterBlock:
      block_ = static_cast<BlockId>(readVbr(8));
      if (block_ != BlockId::BlockInfo)
        return Entry::Block;
      readBlockInfo();
      break;
    case EntryId::DefineAbbreviation: layouts_.push_back(readLayout()); break;
    case EntryId::Unabbreviated: readUnabbreviated(); return Entry::Record;
    default:
      const size_t layout = firstLayout_ + (id - EntryId::FirstDefined);
      if (layout >= layouts_.size())
        failOutOfRange("the abbreviation", id);
      readAbbreviated(layouts_[layout]);
      return Entry::Record;
    }
  }
}

bool BitReader::nextRecord() {
  Entry entry;
  while ((entry = next()) == Entry::Block)
    skipBlock();
  return entry == Entry::Record;
}

std::span<const u64> BitReader::takeRest() {
  const std::span<const u64> rest = std::span(operands_).subspan(taken_, remaining());
  taken_ = operandCount_;
  return rest;
}

std::string_view BitReader::takeText() {
  const std::span<const u64> rest = takeRest();
  text_.resize(rest.size());
  std::transform(rest.begin(), rest.end(), text_.begin(), [](u64 c) { return static_cast<char>(c); });
  return text_;
}

} // namespace dxilc::dxil::bitcode
