#include "dxil/container/container.h"
#include "dxil/module/format_error.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

// MD5 as RFC 1321 gives it. A container's digest uses the same rounds with different padding.

namespace dxilc::container {
namespace {

constexpr size_t md5BlockSize = 64;

/// The integer parts of 2^32 * |sin(n + 1)|.
constexpr u32 md5Sines[64] = {
    0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
    0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
    0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
    0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
    0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
    0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
    0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
    0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391};

constexpr int md5Rotations[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};

using Md5State = std::array<u32, 4>;

template <size_t Step> [[gnu::always_inline]] inline void md5Step(Md5State& state, const u8* block) {
  constexpr size_t round = Step / 16;
  constexpr size_t wordOfRound[] = {Step, 5 * Step + 1, 3 * Step + 5, 7 * Step};
  u32 word;
  std::memcpy(&word, block + 4 * (wordOfRound[round] % 16), 4);

  // `b` is the newest value, so each round's function is arranged to need it last.
  const auto [a, b, c, d] = state;
  u32 sum = a + word + md5Sines[Step];
  if constexpr (round == 0)
    sum += d ^ (b & (c ^ d));
  else if constexpr (round == 1)
    sum = (sum + (c & ~d)) + (b & d);
  else if constexpr (round == 2)
    sum += b ^ (c ^ d);
  else
    sum += c ^ (b | ~d);
  state = {d, b + std::rotl(sum, md5Rotations[round][Step % 4]), b, c};
}

template <size_t... Steps> void md5Block(Md5State& state, const u8* block, std::index_sequence<Steps...> /*steps*/) {
  Md5State mixed = state;
  (md5Step<Steps>(mixed, block), ...);
  for (size_t i = 0; i < state.size(); ++i)
    state[i] += mixed[i];
}

/// The last bytes of a message with the marker that ends it, in one block or two, with room for the length.
class Md5Tail {
public:
  explicit Md5Tail(Bytes message) : whole_(message.first(message.size() - message.size() % md5BlockSize)) {
    const Bytes rest = message.subspan(whole_.size());
    std::copy(rest.begin(), rest.end(), bytes_.begin());
    bytes_[rest.size()] = 0x80;
    size_ = rest.size() + 1 + sizeof(u64) <= md5BlockSize ? md5BlockSize : 2 * md5BlockSize;
  }

  std::span<u8> lastBlock() { return std::span(bytes_).subspan(size_ - md5BlockSize, md5BlockSize); }

  Digest digest() const {
    Md5State state{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};
    for (const Bytes blocks : {whole_, Bytes(bytes_).first(size_)})
      for (size_t at = 0; at < blocks.size(); at += md5BlockSize)
        md5Block(state, &blocks[at], std::make_index_sequence<64>());
    return std::bit_cast<Digest>(state);
  }

private:
  Bytes whole_;
  std::array<u8, 2 * md5BlockSize> bytes_{};
  size_t size_;
};

/// The digest covers what follows it in the header.
constexpr size_t digestOffset = 4, digestedOffset = digestOffset + sizeof(Digest);

bool holdsPreview(Bytes file) {
  try {
    const Container container = readContainer(file);
    const Part* program = container.find(PartKind::Program);
    return program && readProgram(*program).shaderModel == previewShaderModel;
  } catch (const dxil::FormatError&) {
    return false;
  }
}

} // namespace

Digest md5(Bytes data) {
  Md5Tail tail(data);
  const u64 bitCount = u64{data.size()} * 8;
  std::memcpy(tail.lastBlock().last(8).data(), &bitCount, 8);
  return tail.digest();
}

Digest computeDigest(Bytes file) {
  // Direct3D tells a preview by this digest, and takes no other for one.
  constexpr Digest previewDigest{2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2};
  if (holdsPreview(file))
    return previewDigest;
  const Bytes message = file.subspan(digestedOffset);
  const auto size = static_cast<u32>(message.size());
  const u32 firstWord = size << 3, lastWord = size << 1 | 1;

  // The last block holds the length at both of its ends, around what MD5 would put at its start.
  Md5Tail tail(message);
  u8* block = tail.lastBlock().data();
  std::memmove(block + 4, block, md5BlockSize - 8);
  std::memcpy(block, &firstWord, 4);
  std::memcpy(block + md5BlockSize - 4, &lastWord, 4);
  return tail.digest();
}

void sign(std::span<u8> file) {
  const Digest digest = computeDigest(file);
  std::copy(digest.begin(), digest.end(), file.begin() + digestOffset);
}

} // namespace dxilc::container
