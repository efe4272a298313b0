#pragma once

#include "spirv/emit/emit.h"
#include "spirv/emit/writer.h"

namespace dxilc::spirv {

/// Sources and lines, in SPIR-V's own instructions or in those of NonSemantic.Shader.DebugInfo.100.
class DebugInfo {
public:
  DebugInfo(Writer& writer, const DebugOptions& options, const SourceManager& sources);

  void beginFunction(const ir::EntryPoint& entry);
  /// A line and a scope last only to the end of their block.
  void beginBlock() { last_ = {}; }
  /// Goes before an instruction that is not a phi.
  void moveTo(SourceLoc loc) {
    if (options_.givesLines && loc != SourceLoc::None)
      writeLine(sources_.positionOf(writer_.module.sourceOf(loc)));
  }

private:
  struct Line {
    Id source = 0;
    u32 line = 0;
    friend bool operator==(Line, Line) = default;
  };

  void writeLine(const SourcePosition& position);
  Id sourceOf(const SourcePosition& position);
  Id declareSource(std::string_view name, std::string_view text);
  Id describe(u32 instruction, const Operands& operands, Writer::Section section = Writer::Globals);
  Id string(std::string_view text) { return writer_.idOf(writer_.declarations.string(text)); }

  Writer& writer_;
  const DebugOptions& options_;
  const SourceManager& sources_;
  HashMap<std::string_view, Id> sourceIds_;
  Id unit_ = 0;
  Id function_ = 0;
  Line last_;
};

} // namespace dxilc::spirv
