#include "dxil/module/bitcode/bit_writer.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <span>
#include <utility>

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

/// Writes one entry. It keeps the position in registers until its end, and makes room once, at its start.
class BitWriter::Cursor {
public:
  Cursor(BitWriter& writer, size_t operandCount, size_t maxBytesPerOperand = 24) : writer_(writer) {
    constexpr size_t maxHeaderBytes = 64;
    const size_t needed = writer.bitCount_ / 8 + maxHeaderBytes + operandCount * maxBytesPerOperand;
    if (needed > writer.bytes_.size()) [[unlikely]]
      writer.bytes_.resize(2 * needed);
    next_ = writer.bytes_.data() + writer.bitCount_ / 8;
    pending_ = *next_;
    pendingWidth_ = writer.bitCount_ % 8;
  }
  Cursor(const Cursor&) = delete;
  ~Cursor() { writer_.bitCount_ = position(); }

  /// Up to 56 bits. It stores a whole word each time, so that nothing depends on a branch.
  [[gnu::always_inline]] void fixed(u64 value, u32 width) {
    assert(value <= lowBits(width));
    pending_ |= value << pendingWidth_;
    pendingWidth_ += width;
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += pendingWidth_ / 8;
    pending_ >>= pendingWidth_ & ~7U;
    pendingWidth_ %= 8;
  }

  [[gnu::always_inline]] void vbr(u64 value, u32 width) {
    if (width == 6 && value < 1 << 15) {
      // Nearly every operand: up to three chunks of five bits, each but the last with its sixth bit set.
      const u64 second = value >= 1 << 5, third = value >= 1 << 10;
      const u64 chunks = (value & 31) | (value >> 5 & 31) << 6 | value >> 10 << 12;
      return fixed(chunks | second << 5 | third << 11, static_cast<u32>(6 * (1 + second + third)));
    }
    const u64 more = u64{1} << (width - 1);
    for (; value >= more; value >>= width - 1)
      fixed((value & (more - 1)) | more, width);
    fixed(value, width);
  }

  [[gnu::always_inline]] void write(Encoding encoding, u64 value) {
    if (encoding.kind == Encoding::Vbr)
      vbr(value, static_cast<u32>(encoding.value));
    else if (encoding.kind == Encoding::Fixed)
      fixed(value, static_cast<u32>(encoding.value));
    else if (encoding.kind == Encoding::Char6)
      fixed(char6Codes[value], 6);
    else
      assert(encoding.kind == Encoding::Literal && encoding.value == value);
  }

  /// Returns the position in bytes.
  size_t alignToWord() {
    fixed(0, -position() % 32);
    return position() / 8;
  }

private:
  u64 position() const { return static_cast<u64>(next_ - writer_.bytes_.data()) * 8 + pendingWidth_; }

  BitWriter& writer_;
  u8* next_;
  u64 pending_;
  u32 pendingWidth_;
};

BitWriter::BitWriter(size_t expectedBytes) : bytes_(expectedBytes), operands_(128) {
  Cursor(*this, 0).fixed(magic, 32);
}

void BitWriter::enterBlock(BlockId block, u32 idWidth, u32 predefined) {
  Cursor cursor(*this, 0);
  cursor.fixed(EntryId::EnterBlock, idWidth_);
  cursor.vbr(static_cast<u32>(block), 8);
  cursor.vbr(idWidth, 4);
  openBlocks_.push_back({idWidth_, nextId_, cursor.alignToWord() + sizeof(u32)});
  cursor.fixed(0, 32);
  idWidth_ = idWidth;
  nextId_ = EntryId::FirstDefined + predefined;
}

void BitWriter::exitBlock() {
  const OpenBlock block = openBlocks_.back();
  openBlocks_.pop_back();
  Cursor cursor(*this, 0);
  cursor.fixed(EntryId::EndBlock, idWidth_);
  const auto lengthInWords = static_cast<u32>((cursor.alignToWord() - block.start) / sizeof(u32));
  std::memcpy(&bytes_[block.start - sizeof(u32)], &lengthInWords, sizeof(u32));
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
  Cursor cursor(*this, encodings.size());
  cursor.fixed(EntryId::DefineAbbreviation, idWidth_);
  cursor.vbr(encodings.size(), 5);
  for (const Encoding encoding : encodings) {
    abbreviation.encodings[abbreviation.count++] = encoding;
    cursor.fixed(encoding.kind == Encoding::Literal, 1);
    if (encoding.kind == Encoding::Literal) {
      cursor.vbr(encoding.value, 8);
      continue;
    }
    cursor.fixed(encoding.kind, 3);
    if (encoding.kind == Encoding::Fixed || encoding.kind == Encoding::Vbr)
      cursor.vbr(encoding.value, 5);
  }
  return abbreviation;
}

void BitWriter::pushText(std::string_view text) {
  std::copy_n(reinterpret_cast<const u8*>(text.data()), text.size(), addOperands(text.size()));
}

void BitWriter::record(u32 code, const Abbreviation& abbreviation) {
  const std::span<const u64> operands(operands_.data(), std::exchange(operandCount_, 0));
  Cursor cursor(*this, operands.size());
  cursor.fixed(abbreviation.id, idWidth_);
  if (abbreviation.id == EntryId::Unabbreviated) {
    cursor.vbr(code, 6);
    cursor.vbr(operands.size(), 6);
    for (const u64 operand : operands)
      cursor.vbr(operand, 6);
    return;
  }

  cursor.write(abbreviation.encodings[0], code);
  u32 at = 1;
  for (; at < abbreviation.count && abbreviation.encodings[at].kind != Encoding::Array; ++at)
    cursor.write(abbreviation.encodings[at], operands[at - 1]);
  if (at == abbreviation.count)
    return;
  const Encoding encoding = abbreviation.encodings[at + 1];
  const std::span<const u64> elements = operands.subspan(at - 1);
  cursor.vbr(elements.size(), 6);
  for (const u64 element : elements)
    cursor.write(encoding, element);
}

void BitWriter::byteRecord(const Abbreviation& abbreviation, std::string_view bytes) {
  constexpr size_t step = 7;
  Cursor cursor(*this, bytes.size(), 1);
  cursor.fixed(abbreviation.id, idWidth_);
  cursor.vbr(bytes.size(), 6);
  for (u64 word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(step)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    cursor.fixed(word & lowBits(8 * step), 8 * step);
  }
  for (const char byte : bytes)
    cursor.fixed(static_cast<u8>(byte), 8);
}

std::vector<u8> BitWriter::finish() {
  bytes_.resize(bitCount_ / 8);
  return std::move(bytes_);
}

} // namespace dxilc::dxil::bitcode
