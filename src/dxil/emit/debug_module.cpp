#include "dxil/emit/debug_module.h"

#include "base/hash_map.h"
#include "dxil/module/bitcode.h"
#include "dxil/module/debug_info.h"
#include "dxil/module/names.h"

#include <utility>

namespace dxilc::emit {
namespace {

using dxil::DebugKind;
using dxil::MetadataId;

/// Lines are those of the files as they were read. As in DXC, #line does not move them, since a debugger shows the
/// text that is stored with the module.
class LineTableWriter {
public:
  LineTableWriter(dxil::Module& module, const SourceManager& sources, const CallSites& calls)
      : module_(module), sources_(sources), calls_(calls), files_(sources.files().size()),
        callScopes_(calls.calls().size()) {}

  MetadataId writeCompileUnit(std::string_view mainFile) {
    constexpr u64 cPlusPlus = 4, fullDebug = 1;
    for (u32 index = 0; index < module_.functions.size(); ++index)
      if (!module_.functions[index].isDeclaration() && module_.functions[index].loc != SourceLoc::None)
        locateInstructions(makeValue(dxil::ValueKind::Function, index));
    return distinctNode(DebugKind::CompileUnit, {{"language", cPlusPlus},
                                                 {"file", fileNamed(mainFile)},
                                                 {"producer", module_.stringNode(producerName)},
                                                 {"emissionKind", fullDebug},
                                                 {"enums", module_.tuple({})},
                                                 {"subprograms", module_.tuple(subprograms_)}});
  }

private:
  using Fields = std::initializer_list<dxil::DebugValue>;

  struct Subprogram {
    MetadataId node = MetadataId::Null;
    MetadataId file = MetadataId::Null;
  };

  struct Scope {
    Subprogram subprogram;
    MetadataId inlinedAt = MetadataId::Null;
  };

  MetadataId node(DebugKind kind, Fields fields) { return addDebugNode(module_, kind, fields, false); }
  MetadataId distinctNode(DebugKind kind, Fields fields) { return addDebugNode(module_, kind, fields, true); }

  MetadataId fileNamed(std::string_view path) {
    MetadataId& file = filesByPath_[path];
    if (file == MetadataId::Null)
      file = node(DebugKind::File, {{"filename", module_.stringNode(path)}, {"directory", module_.stringNode("")}});
    return file;
  }

  MetadataId fileOf(const SourcePosition& position) {
    MetadataId& file = files_[position.file->index];
    if (file == MetadataId::Null)
      file = fileNamed(position.file->path);
    return file;
  }

  /// `function` is Null for one that was expanded in its callers.
  Subprogram addSubprogram(std::string_view symbol, SourceLoc loc, MetadataId function) {
    constexpr u64 prototyped = 1 << 8;
    if (functionType_ == MetadataId::Null)
      functionType_ = node(DebugKind::SubroutineType, {{"types", module_.tuple({MetadataId::Null})}});
    const std::string_view name = dxil::unmangledName(symbol);
    const SourcePosition position = sources_.positionOf(loc);
    const MetadataId file = fileOf(position);
    subprograms_.push_back(
        node(DebugKind::Subprogram, {{"name", module_.stringNode(name)},
                                     {"linkageName", name == symbol ? MetadataId::Null : module_.stringNode(symbol)},
                                     {"scope", file},
                                     {"file", file},
                                     {"line", position.lineInFile},
                                     {"type", functionType_},
                                     {"isDefinition", 1},
                                     {"scopeLine", position.lineInFile},
                                     {"flags", prototyped},
                                     {"function", function}}));
    return {subprograms_.back(), file};
  }

  Scope scopeOf(u32 index) {
    if (index == CallSites::noCall)
      return {function_};
    Scope& scope = callScopes_[index];
    if (scope.subprogram.node != MetadataId::Null)
      return scope;
    const CallSites::Call& call = calls_.calls()[index];
    if (call.definition == SourceLoc::None || call.site.loc == SourceLoc::None)
      return scope = scopeOf(call.site.call);
    const dxil::DebugLocation site = locationOf(call.site);
    Subprogram& callee = expanded_[static_cast<u32>(call.definition)];
    if (callee.node == MetadataId::Null)
      callee = addSubprogram(call.name, call.definition, MetadataId::Null);
    return scope = {callee, distinctNode(DebugKind::Location, {{"line", site.line},
                                                               {"column", site.column},
                                                               {"scope", site.scope},
                                                               {"inlinedAt", site.inlinedAt}})};
  }

  /// A location has the file of its scope, so code from another file than its function's needs a scope of its own.
  MetadataId scopeInFile(Subprogram subprogram, MetadataId file) {
    if (file == subprogram.file)
      return subprogram.node;
    MetadataId& block = fileBlocks_[u64{indexOf(subprogram.node)} << 32 | indexOf(file)];
    if (block == MetadataId::Null)
      block = node(DebugKind::LexicalBlockFile, {{"scope", subprogram.node}, {"file", file}});
    return block;
  }

  dxil::DebugLocation locationOf(CallSites::Place place) {
    constexpr u32 maxColumn = 0xFFFF;
    if (place.loc == SourceLoc::None)
      return {};
    const Scope scope = scopeOf(place.call);
    const SourcePosition position = sources_.positionOf(place.loc);
    return {position.lineInFile, position.column <= maxColumn ? position.column : 0,
            scopeInFile(scope.subprogram, fileOf(position)), scope.inlinedAt};
  }

  void locateInstructions(dxil::ValueId value) {
    dxil::Function& function = module_.function(value);
    function_ = addSubprogram(function.name, function.loc, module_.valueNode(value));
    function.debugLocations.reserve(function.instructions.size());
    SourceLoc lastLoc = SourceLoc::None;
    dxil::DebugLocation last;
    for (const dxil::Instruction& instruction : function.instructions) {
      if (instruction.opcode == dxil::Opcode::Phi || instruction.opcode == dxil::Opcode::Alloca) {
        function.debugLocations.emplace_back();
        continue;
      }
      const SourceLoc loc = instruction.loc == SourceLoc::None ? function.loc : instruction.loc;
      if (std::exchange(lastLoc, loc) != loc)
        last = locationOf(calls_.placeOf(loc));
      function.debugLocations.push_back(last);
    }
  }

  dxil::Module& module_;
  const SourceManager& sources_;
  const CallSites& calls_;
  /// By the index of a SourceFile, and of a call.
  std::vector<MetadataId> files_;
  std::vector<Scope> callScopes_;
  HashMap<std::string_view, MetadataId> filesByPath_;
  /// By the place of the definition.
  HashMap<u32, Subprogram> expanded_;
  HashMap<u64, MetadataId> fileBlocks_;
  std::vector<MetadataId> subprograms_;
  MetadataId functionType_ = MetadataId::Null;
  /// The one whose instructions are being located.
  Subprogram function_;
};

MetadataId moduleFlag(dxil::Module& module, std::string_view name, u32 value) {
  constexpr u32 warnIfDifferent = 2;
  return module.tuple({module.int32Node(warnIfDifferent), module.stringNode(name), module.int32Node(value)});
}

void setSources(dxil::Module& module, const container::SourceInfo& sources) {
  std::vector<MetadataId> contents, defines, arguments;
  for (const container::SourceText& file : sources.files)
    contents.push_back(module.tuple(
        {module.stringNode(file.path), module.addMetadata({.kind = dxil::MetadataKind::String, .text = file.text})}));
  if (contents.empty())
    contents.push_back(module.tuple({module.stringNode(""), module.stringNode("")}));
  for (const auto& [name, value] : sources.arguments) {
    if (name == "D")
      defines.push_back(module.stringNode(value.find('=') == std::string::npos ? value + "=1" : value));
    if (!name.empty())
      arguments.push_back(module.stringNode("-" + name));
    if (!value.empty())
      arguments.push_back(module.stringNode(value));
  }
  const MetadataId mainFile = module[contents.front()].operands.front();
  module.setNamedMetadata("dx.source.contents", std::move(contents));
  module.setNamedMetadata("dx.source.defines", {module.tuple(defines)});
  module.setNamedMetadata("dx.source.mainFileName", {module.tuple({mainFile})});
  module.setNamedMetadata("dx.source.args", {module.tuple(arguments)});
}

} // namespace

void addLineTables(Program& program, const SourceManager& sources, const CallSites& calls, std::string_view mainFile) {
  dxil::Module& module = program.module;
  encode(program.shader, module, dxil::MetadataFor::ProgramWithReflection);
  const MetadataId unit = LineTableWriter(module, sources, calls).writeCompileUnit(mainFile);
  module.namedMetadata.insert(
      module.namedMetadata.begin(),
      {{"llvm.dbg.cu", {unit}},
       {"llvm.module.flags", {moduleFlag(module, "Dwarf Version", 4), moduleFlag(module, "Debug Info Version", 3)}}});
}

std::vector<u8> writeDebugProgram(Program& program, const container::SourceInfo& sources) {
  setSources(program.module, sources);
  return programPartOf(program.shader, dxil::writeBitcode(program.module));
}

} // namespace dxilc::emit
