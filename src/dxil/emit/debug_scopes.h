#pragma once

#include "dxil/emit/debug_types.h"

namespace dxilc::emit {

/// Writes the subprograms, lexical blocks, local variables and locations of a module, each when it is first needed.
class DebugScopeWriter {
public:
  DebugScopeWriter(DebugNodes& nodes, DebugTypeWriter& types, const ir::DebugInfo& debug);

  /// Goes before the locations of a function of the module.
  void beginFunction(dxil::ValueId function, ir::ScopeId scope);
  dxil::DebugLocation locationOf(const ir::Location& location);
  dxil::MetadataId nodeOf(ir::VariableId id);

  /// Gives the list of subprograms, each with its variables.
  dxil::MetadataId finish();

private:
  struct Scope {
    dxil::MetadataId node = dxil::MetadataId::Null;
    dxil::MetadataId file = dxil::MetadataId::Null;
    /// Of a function: the promise of its list.
    dxil::MetadataId variables = dxil::MetadataId::Null;
  };

  const Scope& scopeOf(ir::ScopeId id);
  Scope addSubprogram(const ir::Scope& scope, std::string_view symbol, dxil::MetadataId function);
  dxil::MetadataId scopeInFile(const Scope& scope, dxil::MetadataId file);
  dxil::MetadataId callOf(ir::LocationId site);

  DebugNodes& nodes_;
  DebugTypeWriter& types_;
  const ir::DebugInfo& debug_;
  /// By the indices of the IR's tables.
  std::vector<Scope> scopes_;
  std::vector<dxil::MetadataId> variables_;
  HashMap<ir::LocationId, dxil::MetadataId> calls_;
  /// By scope and file.
  HashMap<u64, dxil::MetadataId> fileBlocks_;
  std::vector<dxil::MetadataId> subprograms_;
  ir::ScopeId outermost_ = ir::ScopeId::None;
};

} // namespace dxilc::emit
