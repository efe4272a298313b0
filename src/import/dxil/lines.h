#pragma once

#include "base/hash_map.h"
#include "base/source_manager.h"
#include "dxil/container/debug_parts.h"
#include "dxil/module/module.h"
#include "ir/module.h"

namespace dxilc::dxil_import {

/// Turns DXIL's debug locations into the IR's. Only lines of the given files count.
class Lines {
public:
  /// Adds the files to `sources`, which has none, and gives `module` debug information.
  Lines(const dxil::Module& source, std::span<const container::SourceText> files, SourceManager& sources,
        ir::Module& module);

  /// `call` is the expansion that the instruction is in, or None in the last function of the module itself.
  SourceLoc numberOf(const dxil::DebugLocation& location, ir::LocationId call);
  /// Starts an expansion at the place that `numberOf` gave.
  ir::LocationId addCall(SourceLoc site) { return debug_.add(debug_.locationOf(site)); }

private:
  dxil::MetadataId fieldOf(dxil::MetadataId node, std::string_view name) const;
  SourceLoc placeOf(dxil::MetadataId scope, u32 line, u32 column);
  ir::ScopeId functionAround(dxil::MetadataId scope);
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
