#include "dxil/emit/debug_module.h"

#include "base/small_vector.h"
#include "dxil/emit/debug_intrinsics.h"
#include "dxil/module/bitcode.h"

#include <utility>

namespace dxilc::emit {
namespace {

using dxil::DebugKind;
using dxil::MetadataId;
using dxil::ValueId;

class UnitWriter {
public:
  UnitWriter(Program& program, const ir::Module& source, const SourceManager& sources)
      : program_(program), module_(program.module), source_(source), debug_(*source.debug), nodes_(module_, sources),
        types_(nodes_), scopes_(nodes_, types_, debug_), unit_(nodes_.promise()) {}

  MetadataId write(std::string_view mainFile) {
    constexpr u64 cPlusPlus = 4, fullDebug = 1;
    describeBodies(program_, source_, scopes_);
    const MetadataId subprograms = scopes_.finish();
    writeGlobals();
    return nodes_.define(unit_, nodes_.distinct(DebugKind::CompileUnit, {{"language", cPlusPlus},
                                                                         {"file", nodes_.fileNamed(mainFile)},
                                                                         {"producer", nodes_.text(producerName)},
                                                                         {"emissionKind", fullDebug},
                                                                         {"enums", module_.tuple(types_.enums())},
                                                                         {"subprograms", subprograms},
                                                                         {"globals", module_.tuple(globals_)}}));
  }

private:
  void writeGlobals() {
    std::vector<std::vector<const ir::Home*>> homes(debug_.variables.size());
    for (const ir::Home& home : debug_.homes)
      if (memoryOf(home) != ValueId::None)
        homes[static_cast<u32>(debug_.variableOf(home.instance).global)].push_back(&home);
    for (size_t index = 0; index < homes.size(); ++index)
      if (debug_.variables[index].scope == ir::ScopeId::None)
        writeGlobal(debug_.variables[index], homes[index]);
  }

  ValueId memoryOf(const ir::Home& home) const {
    const auto object = static_cast<u32>(home.object);
    const bool isWhole = home.size() == source_[home.object].count;
    return isWhole && object < program_.variables.size() ? program_.variables[object] : ValueId::None;
  }

  ValueId constantOf(const ir::Variable& variable) {
    SmallVector<ValueId> lanes;
    for (const ir::Constant& lane : variable.constant)
      lanes.push_back(debugConstantOf(module_, lane));
    if (lanes.size() <= 1)
      return lanes.empty() ? ValueId::None : lanes[0];
    return module_.aggregate(module_.vectorType(module_.typeOf(lanes[0]), static_cast<u32>(lanes.size())),
                             asSpan(lanes));
  }

  /// A struct has a variable for each field, which is named for the positions of the members that lead to it.
  void writeGlobal(const ir::Variable& variable, std::span<const ir::Home* const> homes) {
    const MetadataId type = types_.of(variable);
    const bool isInOne = !homes.empty() && homes[0]->size() == variable.type->slots;
    addGlobal(variable, {}, type, isInOne ? memoryOf(*homes[0]) : constantOf(variable));
    for (const ir::Home* home : homes.subspan(isInOne ? homes.size() : 0)) {
      std::string path;
      const ir::DebugPart part = partAt(*variable.type, home->firstSlot, [&](const ir::DebugType& outer, u32 position) {
        if (outer.kind == ir::DebugType::Struct)
          appendFormat(path, ".{}", position);
      });
      const MetadataId piece = nodes_.node(DebugKind::DerivedType, {{"tag", dwarf::member},
                                                                    {"name", nodes_.text(path)},
                                                                    {"baseType", type},
                                                                    {"size", part.type->stride() * home->size()},
                                                                    {"align", part.type->alignment},
                                                                    {"offset", part.offset}});
      addGlobal(variable, path, piece, memoryOf(*home));
    }
  }

  void addGlobal(const ir::Variable& variable, std::string_view path, MetadataId type, ValueId value) {
    const DebugNodes::Position position = nodes_.positionOf(variable.loc);
    const bool isInMemory = kindOf(value) == dxil::ValueKind::Variable;
    globals_.push_back(
        nodes_.node(DebugKind::GlobalVariable,
                    {{"name", nodes_.text(std::string(variable.name).append(path))},
                     {"linkageName", isInMemory ? nodes_.text(module_.variable(value).name) : MetadataId::Null},
                     {"scope", unit_},
                     {"file", position.file},
                     {"line", position.line},
                     {"type", type},
                     {"isLocal", variable.isStatic && path.empty()},
                     {"isDefinition", 1},
                     {"variable", value == ValueId::None ? MetadataId::Null : module_.valueNode(value)}}));
  }

  Program& program_;
  dxil::Module& module_;
  const ir::Module& source_;
  const ir::DebugInfo& debug_;
  DebugNodes nodes_;
  DebugTypeWriter types_;
  DebugScopeWriter scopes_;
  const MetadataId unit_;
  std::vector<MetadataId> globals_;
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

void addDebugInfo(Program& program, const ir::Module& source, const SourceManager& sources, std::string_view mainFile) {
  dxil::Module& module = program.module;
  encode(program.shader, module, dxil::MetadataFor::ProgramWithReflection);
  const MetadataId unit = UnitWriter(program, source, sources).write(mainFile);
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
