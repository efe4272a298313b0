#pragma once

#include "base/hash_map.h"
#include "base/source_manager.h"
#include "dxil/module/debug_info.h"
#include "dxil/module/dwarf.h"

namespace dxilc::emit {

namespace dwarf = dxil::dwarf;

/// Makes the nodes of LLVM's debug information.
class DebugNodes {
public:
  using Fields = std::initializer_list<dxil::DebugValue>;

  /// Lines are those of the files as they were read. As in DXC, #line does not move them, since a debugger shows the
  /// text that is stored with the module.
  struct Position {
    dxil::MetadataId file = dxil::MetadataId::Null;
    u32 line = 0, column = 0;
  };

  DebugNodes(dxil::Module& output, const SourceManager& sources)
      : module(output), sources_(sources), files_(sources.files().size()) {}

  dxil::MetadataId node(dxil::DebugKind kind, Fields fields) { return addDebugNode(module, kind, fields, false); }
  dxil::MetadataId distinct(dxil::DebugKind kind, Fields fields) { return addDebugNode(module, kind, fields, true); }
  dxil::MetadataId text(std::string_view string) { return module.stringNode(string); }

  /// A node that others can name before `define` gives it the contents of another.
  dxil::MetadataId promise() { return module.addMetadata({.kind = dxil::MetadataKind::Tuple}); }
  dxil::MetadataId define(dxil::MetadataId promised, dxil::MetadataId contents) {
    module.replaceMetadata(promised, dxil::Metadata(module[contents]));
    return promised;
  }

  dxil::MetadataId fileNamed(std::string_view path) {
    dxil::MetadataId& file = filesByPath_[path];
    if (file == dxil::MetadataId::Null)
      file = node(dxil::DebugKind::File, {{"filename", text(path)}, {"directory", text("")}});
    return file;
  }

  Position positionOf(SourceLoc loc) {
    constexpr u32 maxColumn = 0xFFFF;
    if (loc == SourceLoc::None)
      return {};
    const SourcePosition position = sources_.positionOf(loc);
    dxil::MetadataId& file = files_[position.file->index];
    if (file == dxil::MetadataId::Null)
      file = fileNamed(position.file->storedPath);
    return {file, position.lineInFile, position.column <= maxColumn ? position.column : 0};
  }

  dxil::Module& module;

private:
  const SourceManager& sources_;
  /// By the index of a SourceFile.
  std::vector<dxil::MetadataId> files_;
  HashMap<std::string_view, dxil::MetadataId> filesByPath_;
};

} // namespace dxilc::emit
