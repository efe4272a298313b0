#pragma once

#include "base/integers.h"

#include <algorithm>
#include <array>
#include <span>

// What the builders of parts and the listing both know of the file.

namespace dxilc::container {

/// One row of one element, as it lies in ISG1, OSG1 or PSG1.
struct SignatureRow {
  u32 stream;
  u32 nameOffset;
  u32 semanticIndex;
  u32 systemValue;
  u32 componentType;
  u32 registerIndex;
  u8 mask;
  /// The components that an input always reads, or that an output never writes.
  u8 accessMask;
  u16 padding;
  u32 minPrecision;
};
static_assert(sizeof(SignatureRow) == 32);

/// Each version of PSV0 has a longer prefix of this.
struct RuntimeInfo {
  std::array<u32, 4> stageInfo;
  u32 minWaveSize;
  u32 maxWaveSize;

  u8 stage;
  u8 usesViewId;
  /// A geometry shader's vertex count; or the registers of the third signature, and above them a mesh's topology.
  u16 stageDetail;
  std::array<u8, 3> elementCounts;
  u8 inputRegisters;
  std::array<u8, 4> outputRegisters;

  std::array<u32, 3> threads;
  u32 entryName;
  u32 groupSharedBytes;
};
constexpr u32 runtimeInfoSizes[] = {24, 36, 48, 52, sizeof(RuntimeInfo)};

/// What some outputs depend on. Each mask has a bit for each output component.
struct Dependencies {
  std::span<const u32> onViewId;
  /// A mask for each input component.
  std::span<const u32> onInputs;
};

/// Reads dx.viewIdState, which counts components where PSV0 counts registers. What is missing reads as empty.
class ViewIdStateReader {
public:
  explicit ViewIdStateReader(std::span<const u32> words) : words_(words) {}

  u32 count() {
    const std::span<const u32> word = take(1);
    return word.empty() ? 0 : word.front();
  }

  Dependencies dependencies(u32 inputs, u32 outputs, bool hasViewIdMask) {
    const u64 maskWords = (u64{outputs} + 31) / 32;
    return {take(hasViewIdMask ? maskWords : 0), take(inputs * maskWords)};
  }

private:
  std::span<const u32> take(u64 count) {
    const std::span<const u32> taken = words_.first(std::min<u64>(count, words_.size()));
    words_ = words_.subspan(taken.size());
    return taken;
  }

  std::span<const u32> words_;
};

} // namespace dxilc::container
