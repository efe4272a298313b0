#pragma once

#include "base/integers.h"

#include <span>
#include <stdexcept>
#include <vector>

// Each target's `run` takes any bytes. It returns, or throws if the code broke a promise. Its `mutate` makes a change
// that knows the format, or returns nothing to leave the change to libFuzzer.

namespace dxilc::fuzz {

using Input = std::span<const u8>;

/// The preprocessor and the parser. The first byte chooses options, and a form feed parts the source from the header
/// that every #include finds.
namespace source_target {
void run(Input input);
std::vector<u8> mutate(Input input, u32 seed);
} // namespace source_target

/// A whole compile of HLSL. The first line is a comment that holds the options.
namespace compile_target {
void run(Input input);
std::vector<u8> mutate(Input input, u32 seed);
/// Gives the input a part of the donor.
std::vector<u8> cross(Input input, Input donor, u32 seed);
} // namespace compile_target

/// The text of a root signature, or an RTS0 part if the second byte is zero.
namespace root_signature_target {
void run(Input input);
std::vector<u8> mutate(Input input, u32 seed);
} // namespace root_signature_target

/// A container, a PDB or bare bitcode, which is validated, listed and reflected.
namespace container_target {
void run(Input input);
std::vector<u8> mutate(Input input, u32 seed);
} // namespace container_target

/// A listing, which is parsed, printed and assembled.
namespace assembly_target {
void run(Input input);
std::vector<u8> mutate(Input input, u32 seed);
} // namespace assembly_target

inline void require(bool holds, const char* promise) {
  if (!holds)
    throw std::logic_error(promise);
}

} // namespace dxilc::fuzz
