#pragma once

#include "spirv/emit/debug_types.h"

namespace dxilc::spirv {

struct Code;

/// Lines and, in NonSemantic.Shader.DebugInfo.100, scopes and variables.
class DebugInfo {
public:
  DebugInfo(Writer& writer, const DebugOptions& options, const SourceManager& sources);

  void beginFunction(const ir::EntryPoint& entry);
  /// A line and a scope last only to the end of their block.
  void beginBlock() { last_ = {}; }
  /// Goes before an instruction that is not a phi.
  void moveTo(SourceLoc loc) {
    if (options_.givesLines && loc != SourceLoc::None)
      writeLine(loc);
  }
  /// Needs: the note's value written.
  void write(const ir::DebugNote& note, Code& code);
  /// Goes after all functions. Describes the globals, and the locals that never have a value.
  void finish();

private:
  /// What the present block has said last.
  struct State {
    Id source = 0;
    u32 line = 0;
    Id scope = 0, inlinedAt = 0;
  };

  void writeLine(SourceLoc loc);
  void enterScope(ir::ScopeId scope, ir::LocationId inlinedAt);
  Id idOf(ir::ScopeId id);
  Id idOf(ir::LocationId site);
  Id idOf(ir::VariableId id);
  Id describeLocal(const ir::Variable& variable, std::string_view name, Id type);
  void writeDeclaration(ir::HomeId id, Code& code);
  Id valueOfGlobal(const ir::Variable& variable, const ir::Resource* memory);
  bool isAffordable(Value value) const;
  Id emptyExpression();
  const ir::DebugInfo& tables() const { return *writer_.module.debug; }

  Writer& writer_;
  const DebugOptions& options_;
  DebugSources sources_;
  DebugTypes types_;
  HashMap<ir::ScopeId, Id> scopes_;
  HashMap<ir::LocationId, Id> calls_;
  HashMap<ir::VariableId, Id> variables_;
  /// By variable and first slot.
  HashMap<std::pair<ir::VariableId, u32>, Id> parts_;
  ir::ScopeId outermost_ = ir::ScopeId::None;
  Id emptyExpression_ = 0;
  State last_;
};

} // namespace dxilc::spirv
