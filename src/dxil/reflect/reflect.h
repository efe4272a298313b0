#pragma once

// A shader's interface as Direct3D's reflection gives it.

#include "dxil/reflect/records.h"
#include "dxil/reflect/statistics.h"

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace dxilc::reflect {

struct Type {
  TypeRecord record;
  /// What the struct that holds it calls it.
  const char* memberName = nullptr;
  std::vector<Type> members;
};

struct Variable {
  VariableRecord record;
  Type type;
};

struct Buffer {
  BufferRecord record;
  std::vector<Variable> variables;
};

struct Function {
  FunctionRecord record;
  /// Positions in the lists of the Reflection.
  std::vector<u32> buffers, bindings;
};

/// Keeps the strings that records point to.
class Strings {
public:
  const char* save(std::string_view text) { return texts_.emplace_back(text).c_str(); }

private:
  std::deque<std::string> texts_;
};

struct Reflection {
  static constexpr u32 noBuffer = ~0U;

  std::shared_ptr<const struct Decoded> decoded;
  Strings strings;
  std::vector<Buffer> buffers;
  std::vector<BindingRecord> bindings;
  /// For each binding, a position in `buffers` or noBuffer.
  std::vector<u32> bufferOfBinding;

  bool isLibrary = false;
  /// Of a library, sorted by name.
  std::vector<Function> functions;

  ShaderRecord shader;
  /// Indexed by ops::SignatureKind.
  std::array<std::vector<ParameterRecord>, 3> signatures;
  std::array<u32, 3> threads{};
  /// Of a geometry shader.
  u32 inputPrimitive = 0;
  u64 requiredFeatures = 0;
};

enum class Dialect : u8 {
  Exact,
  /// DXC takes a struct for a resource if its name starts as a resource type's does, as `Texture2DHandle` does.
  /// It then leaves it out of the struct that holds it, and callers of its interfaces expect that.
  Dxc
};

/// Takes a container, a PDB, the contents of a DXIL or STAT part, or the bare parts that DXC gives as its reflection
/// output. Throws dxil::FormatError or dxil::MetadataError.
std::unique_ptr<Reflection> reflect(std::span<const u8> file, Dialect dialect = Dialect::Exact);

/// Takes the same files, and throws the same. Nothing for those that lack the program itself: a PDB or bare parts.
std::optional<Statistics> statisticsOf(std::span<const u8> file);

} // namespace dxilc::reflect
