#include "dxil/bitcode/bit_writer.h"

#include <algorithm>
#include <cassert>

namespace dxilc::dxil::bitcode {
namespace {

constexpr u8 notChar6 = 0xFF;

constexpr auto char6Codes = [] {
  std::array<u8, 256> codes{};
  codes.fill(notChar6);
  for (size_t code = 0; code < char6Alphabet.size(); ++code)
    codes[static_cast<u8>(char6Alphabet[code])] = static_cast<u8>(code);
  return codes;
}();

} // namespace

bool isChar6(std::string_view text) {
  return std::none_of(text.begin(), text.end(), [](u8 c) { return char6Codes[c] == notChar6; });
}

inline void BitWriter::writeFixed(u32 value, u32 width) {
  assert(value <= lowBits(width));
  pending_ |= u64{value} << pendingWidth_;
  pendingWidth_ += width;
  if (pendingWidth_ >= 32) {
    words_.push_back(static_cast<u32>(pending_));
    pending_ >>= 32;
    pendingWidth_ -= 32;
  }
}

inline void BitWriter::writeVbr(u64 value, u32 width) {
  const u32 more = 1U << (width - 1);
  for (; value >= more; value >>= width - 1)
    writeFixed((value & (more - 1)) | more, width);
  writeFixed(static_cast<u32>(value), width);
}

inline void BitWriter::write(Encoding encoding, u64 value) {
  if (encoding.kind == Encoding::Vbr)
    writeVbr(value, static_cast<u32>(encoding.value));
  else if (encoding.kind == Encoding::Fixed)
    writeFixed(static_cast<u32>(value), static_cast<u32>(encoding.value));
  else if (encoding.kind == Encoding::Char6)
    writeFixed(char6Codes[value], 6);
  else
    assert(encoding.kind == Encoding::Literal && encoding.value == value);
}

void BitWriter::alignToWord() { writeFixed(0, -pendingWidth_ % 32); }

BitWriter::BitWriter(size_t expectedBytes) {
  words_.reserve(expectedBytes / 4);
  operands_.reserve(128);
  writeFixed(magic, 32);
}

void BitWriter::enterBlock(BlockId block, u32 idWidth, u32 predefined) {
  writeFixed(EntryId::EnterBlock, idWidth_);
  writeVbr(static_cast<u32>(block), 8);
  writeVbr(idWidth, 4);
  alignToWord();
  openBlocks_.push_back({idWidth_, nextId_, words_.size()});
  words_.push_back(0);
  idWidth_ = idWidth;
  nextId_ = EntryId::FirstDefined + predefined;
}

void BitWriter::exitBlock() {
  writeFixed(EntryId::EndBlock, idWidth_);
  alignToWord();
  const OpenBlock block = openBlocks_.back();
  openBlocks_.pop_back();
  words_[block.lengthWord] = static_cast<u32>(words_.size() - block.lengthWord - 1);
  idWidth_ = block.outerIdWidth;
  nextId_ = block.outerNextId;
}

void BitWriter::describeBlock(BlockId block) {
  push(block);
  record(BlockInfoCode::SetBlock);
  nextId_ = EntryId::FirstDefined;
}

Abbreviation BitWriter::define(std::initializer_list<Encoding> encodings) {
  Abbreviation abbreviation{.id = nextId_++};
  writeFixed(EntryId::DefineAbbreviation, idWidth_);
  writeVbr(encodings.size(), 5);
  for (const Encoding encoding : encodings) {
    abbreviation.encodings[abbreviation.count++] = encoding;
    writeFixed(encoding.kind == Encoding::Literal, 1);
    if (encoding.kind == Encoding::Literal) {
      writeVbr(encoding.value, 8);
      continue;
    }
    writeFixed(encoding.kind, 3);
    if (encoding.kind == Encoding::Fixed || encoding.kind == Encoding::Vbr)
      writeVbr(encoding.value, 5);
  }
  return abbreviation;
}

void BitWriter::pushText(std::string_view text) {
  const auto* bytes = reinterpret_cast<const u8*>(text.data());
  operands_.insert(operands_.end(), bytes, bytes + text.size());
}

void BitWriter::record(u32 code, const Abbreviation& abbreviation) {
  writeFixed(abbreviation.id, idWidth_);
  if (abbreviation.id == EntryId::Unabbreviated) {
    writeVbr(code, 6);
    writeVbr(operands_.size(), 6);
    for (const u64 operand : operands_)
      writeVbr(operand, 6);
  } else {
    write(abbreviation.encodings[0], code);
    size_t next = 0;
    u32 at = 1;
    for (; at < abbreviation.count && abbreviation.encodings[at].kind != Encoding::Array; ++at)
      write(abbreviation.encodings[at], operands_[next++]);
    if (at < abbreviation.count)
      writeVbr(operands_.size() - next, 6);
    for (; next < operands_.size(); ++next)
      write(abbreviation.encodings[at + 1], operands_[next]);
  }
  operands_.clear();
}

std::vector<u8> BitWriter::finish() const {
  const auto* bytes = reinterpret_cast<const u8*>(words_.data());
  return {bytes, bytes + 4 * words_.size()};
}

} // namespace dxilc::dxil::bitcode
