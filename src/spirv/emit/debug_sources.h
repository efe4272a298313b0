#pragma once

#include "spirv/emit/emit.h"
#include "spirv/emit/writer.h"

namespace dxilc::spirv {

/// The files of the source, in SPIR-V's own instructions or in those of NonSemantic.Shader.DebugInfo.100.
class DebugSources {
public:
  struct Position {
    Id source = 0;
    u32 line = 0, column = 0;
  };

  DebugSources(Writer& output, const DebugOptions& options, const SourceManager& sources);

  /// With no place, it is the start of the file of the compilation unit.
  Position positionOf(SourceLoc loc);

  /// The rest is for NonSemantic.Shader.DebugInfo.100.
  Id describe(u32 instruction, const Operands& operands, Writer::Section section = Writer::Globals);
  /// For the many instructions that start with a name, a word more, a position and a parent.
  Id describeAt(u32 instruction, std::string_view name, Id second, SourceLoc loc, Id parent, const Operands& rest);
  Id string(std::string_view text) { return writer.idOf(writer.declarations.string(text)); }
  Id none();
  /// The first call says which file the compilation unit is.
  Id unit(SourceLoc loc = SourceLoc::None);

  Writer& writer;

private:
  Id declareSource(std::string_view name, std::string_view text);

  const DebugOptions& options_;
  const SourceManager& sources_;
  HashMap<std::string_view, Id> sourceIds_;
  Id unit_ = 0, mainSource_ = 0, none_ = 0;
};

} // namespace dxilc::spirv
