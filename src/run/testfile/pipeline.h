#pragma once

#include "run/exec/resource.h"

#include <array>
#include <optional>
#include <string>
#include <vector>

/// The compute subset of the pipeline files of llvm/offload-test-suite.
namespace dxilc::testfile {

enum class Notation : u8 { Hex, Unsigned, Signed, Real };

struct Format {
  std::string_view name;
  Notation notation;
  u8 size;
};

struct Buffer {
  std::string name;
  Format format;
  u32 channels = 1;
  u32 stride = 0;
  u32 width = 0;
  u32 height = 0;
  u32 depth = 0;
  u32 mipLevels = 1;
  bool hasCounter = false;
  /// One for each element of a resource array. All have the same size.
  std::vector<exec::Resource> elements;
};

/// A buffer or a sampler as the shader is to see it.
struct Descriptor {
  /// Where its first element is bound when the shader has no root signature.
  exec::Slot slot;
  /// They belong to the pipeline's buffers or samplers.
  std::span<exec::Resource> elements;
};

struct Expectation {
  enum class Rule : u8 { Exact, Ulps, Epsilon };

  std::string name;
  Rule rule = Rule::Exact;
  const Buffer* actual = nullptr;
  const Buffer* expected = nullptr;
  u64 ulps = 0;
  double epsilon = 0;
  double zeroTolerance = 0;
  bool mayFlushDenormals = true;
};

struct Pipeline {
  /// Throws exec::Error if the text is malformed, or asks for more than one compute shader.
  explicit Pipeline(std::string yaml);
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  std::array<u32, 3> groupCount{1, 1, 1};
  std::vector<Buffer> buffers;
  std::vector<exec::Resource> samplers;
  std::vector<std::vector<Descriptor>> tables;
  std::vector<Descriptor> heap;
  /// An empty argument stands for the next table.
  std::vector<std::optional<Descriptor>> rootArguments;
  std::vector<Expectation> expectations;
};

} // namespace dxilc::testfile
