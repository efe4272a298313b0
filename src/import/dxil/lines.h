#pragma once

#include "base/hash_map.h"
#include "base/source_manager.h"
#include "dxil/container/debug_parts.h"
#include "dxil/module/debug_info.h"
#include "ir/module.h"

namespace dxilc::dxil_import {

/// Turns DXIL's debug locations into the IR's. Only lines of the given files count.
class Lines {
public:
  /// Adds the files to `sources`, which has none, and gives `module` debug information.
  Lines(const dxil::Module& source, std::span<const container::SourceText> files, SourceManager& sources,
        ir::Module& module);

  /// Gives the last function of the module the scope of this one.
  void beginFunction(const dxil::Function& function);
  /// `call` is the expansion that the instruction is in, or None in the last function of the module itself.
  SourceLoc numberOf(const dxil::DebugLocation& location, ir::LocationId call);
  /// Starts an expansion at the place that `numberOf` gave.
  ir::LocationId addCall(SourceLoc site) { return debug_.add(debug_.locationOf(site)); }
  /// The expansion that a debug location's `inlinedAt` stands for, within ours.
  ir::LocationId callOf(dxil::MetadataId site, ir::LocationId call, u32 depth = 0);

  dxil::MetadataId fieldOf(dxil::MetadataId node, std::string_view name) const;
  /// Of a node that has a file and a line.
  SourceLoc placeOf(dxil::MetadataId node) const;
  ir::ScopeId scopeOf(dxil::MetadataId node, u32 depth = 0);
  /// Code that is in no call must be in a scope of its own function.
  bool isInFunction(ir::ScopeId scope, ir::LocationId inlinedAt) const;

private:
  SourceLoc placeOf(dxil::MetadataId scope, u32 line, u32 column) const;
  dxil::DebugLocation locationAt(dxil::MetadataId site) const;
  ir::Location locate(const dxil::DebugLocation& location, ir::LocationId call, u32 depth);

  const dxil::Module& source_;
  ir::Module& module_;
  ir::DebugInfo& debug_;
  /// By path: the place at which each line starts, and then the end.
  HashMap<std::string_view, std::vector<u32>> lineStarts_;
  HashMap<dxil::MetadataId, ir::ScopeId> scopes_;
  /// For the calls that the library's compiler has expanded, within each expansion of ours.
  HashMap<std::pair<dxil::MetadataId, ir::LocationId>, ir::LocationId> calls_;
};

} // namespace dxilc::dxil_import
