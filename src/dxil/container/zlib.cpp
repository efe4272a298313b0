#include "dxil/container/zlib.h"

#include <algorithm>
#include <boost/beast/zlib/deflate_stream.hpp>
#include <boost/beast/zlib/inflate_stream.hpp>

// Beast has only DEFLATE itself. RFC 1950 puts two bytes before it, and a checksum after.

namespace dxilc::container {
namespace {

namespace flate = boost::beast::zlib;

/// DEFLATE with a window of 32 KiB, at the fastest level.
constexpr std::array<u8, 2> zlibHeader{0x78, 0x01};
constexpr int fastestLevel = 1, windowBits = 15, memoryLevel = 8;
/// Two bits can stand for at most 258 bytes.
constexpr size_t maxExpansion = 1032;

using Checksum = std::array<u8, 4>;

Checksum adler32(Bytes data) {
  constexpr u32 modulus = 65521;
  constexpr size_t longestRunWithoutOverflow = 5552;
  u32 low = 1, high = 0;
  for (size_t at = 0; at < data.size(); at += longestRunWithoutOverflow) {
    for (const u8 byte : data.subspan(at, std::min(longestRunWithoutOverflow, data.size() - at)))
      high += low += byte;
    low %= modulus;
    high %= modulus;
  }
  return {static_cast<u8>(high >> 8), static_cast<u8>(high), static_cast<u8>(low >> 8), static_cast<u8>(low)};
}

bool isZlibHeader(u8 method, u8 flags) {
  constexpr u8 deflateMethod = 8, hasDictionary = 0x20;
  return (method & 0x8F) == deflateMethod && (flags & hasDictionary) == 0 && (method << 8 | flags) % 31 == 0;
}

} // namespace

std::vector<u8> compress(Bytes data) {
  flate::deflate_stream deflater;
  deflater.reset(fastestLevel, windowBits, memoryLevel, flate::Strategy::normal);
  std::vector<u8> stream(zlibHeader.size() + deflater.upper_bound(data.size()));
  std::ranges::copy(zlibHeader, stream.begin());
  flate::z_params buffers{data.data(), data.size(), 0, &stream[zlibHeader.size()], stream.size() - zlibHeader.size()};
  boost::beast::error_code end;
  deflater.write(buffers, flate::Flush::finish, end);
  stream.resize(zlibHeader.size() + buffers.total_out);
  const Checksum checksum = adler32(data);
  stream.insert(stream.end(), checksum.begin(), checksum.end());
  return stream;
}

std::optional<std::vector<u8>> decompress(Bytes stream, size_t size) {
  if (stream.size() < zlibHeader.size() + sizeof(Checksum) || !isZlibHeader(stream[0], stream[1]) ||
      size / maxExpansion > stream.size())
    return std::nullopt;
  // The spare byte tells a stream that is too long. The checksum stays in the input, since Beast reads ahead.
  std::vector<u8> data(size + 1);
  const Bytes input = stream.subspan(zlibHeader.size());
  flate::z_params buffers{input.data(), input.size(), 0, data.data(), data.size()};
  boost::beast::error_code end;
  flate::inflate_stream().write(buffers, flate::Flush::finish, end);
  data.pop_back();
  if (end != flate::error::end_of_stream || buffers.total_out != size ||
      !std::ranges::equal(adler32(data), stream.last(sizeof(Checksum))))
    return std::nullopt;
  return data;
}

} // namespace dxilc::container
