#include "spirv/emit/debug_info.h"

#include <boost/locale/encoding_utf.hpp>
#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

namespace dxilc::spirv {
namespace {

/// Takes as much of a text as fits in one instruction, and ends between two characters.
std::string_view takePiece(std::string_view& text) {
  size_t size = std::min<size_t>(text.size(), size_t{spv::OpCodeMask - 8} * 4);
  for (u32 backed = 0; backed < 3 && size < text.size() && (text[size] & 0xC0) == 0x80; ++backed)
    --size;
  return std::exchange(text, text.substr(size)).substr(0, size);
}

u32 languageVersionOf(const Target& target) { return target.shaderModel.major * 100 + target.shaderModel.minor * 10; }

} // namespace

DebugInfo::DebugInfo(Writer& writer, const DebugOptions& options, const SourceManager& sources)
    : writer_(writer), options_(options), sources_(sources) {
  if (options.isNonSemantic && !writer.targets(6))
    writer.requireExtension("SPV_KHR_non_semantic_info", "-fspv-debug");
  if (!options.namesFiles || options.isNonSemantic)
    writer.append(Writer::Sources, spv::Op::OpSource,
                  {wordOf(spv::SourceLanguage::HLSL), languageVersionOf(writer.module.target)});
  if (options.tool.empty() || options.isNonSemantic || !writer.targets(1))
    return;
  Operands text;
  appendText(text, options.tool + ' ' + options.arguments);
  writer.append(Writer::Processes, spv::Op::OpModuleProcessed, text);
}

Id DebugInfo::describe(u32 instruction, const Operands& operands, Writer::Section section) {
  ir::Declarations& declarations = writer_.declarations;
  Operands all{writer_.idOf(declarations.typeOf(ir::Scalar::Void)), writer_.newId(),
               writer_.idOf(declarations.instructionSet("NonSemantic.Shader.DebugInfo.100")), instruction};
  all.insert(all.end(), operands.begin(), operands.end());
  writer_.append(section, spv::Op::OpExtInst, all);
  return all[1];
}

Id DebugInfo::declareSource(std::string_view name, std::string_view text) {
  if (options_.isNonSemantic) {
    Operands pieces;
    while (!text.empty())
      pieces.push_back(string(takePiece(text)));
    Operands operands{string(name)};
    operands.insert(operands.end(), pieces.begin(), pieces.begin() + !pieces.empty());
    const Id source = describe(NonSemanticShaderDebugInfo100DebugSource, operands);
    for (size_t i = 1; i < pieces.size(); ++i)
      describe(NonSemanticShaderDebugInfo100DebugSourceContinued, {pieces[i]});
    return source;
  }
  const Id file = string(name);
  Operands operands{wordOf(spv::SourceLanguage::HLSL), languageVersionOf(writer_.module.target), file};
  for (spv::Op op = spv::Op::OpSource; op == spv::Op::OpSource || !text.empty(); op = spv::Op::OpSourceContinued) {
    if (!text.empty())
      appendText(operands, takePiece(text));
    writer_.append(Writer::Sources, op, std::exchange(operands, {}));
  }
  return file;
}

/// With the text at hand, lines are those of the file, whatever #line says.
Id DebugInfo::sourceOf(const SourcePosition& position) {
  const std::string_view name = options_.holdsSources ? position.file->path : position.name;
  Id& id = sourceIds_[name];
  if (id == 0)
    id = declareSource(name, options_.holdsSources ? boost::locale::conv::utf_to_utf<char>(position.file->text)
                                                   : std::string());
  return id;
}

void DebugInfo::beginFunction(const ir::EntryPoint& entry) {
  beginBlock();
  if (!options_.namesFiles)
    return;
  const SourcePosition position = sources_.positionOf(entry.loc);
  const Id source = sourceOf(position);
  if (!options_.isNonSemantic)
    return;
  constexpr u32 dwarfVersion = 4;
  if (unit_ == 0)
    unit_ = describe(
        NonSemanticShaderDebugInfo100DebugCompilationUnit,
        {writer_.uint32(1), writer_.uint32(dwarfVersion), source, writer_.uint32(wordOf(spv::SourceLanguage::HLSL))});
  const Id flags = writer_.uint32(NonSemanticShaderDebugInfo100FlagIsPublic);
  const Id type = describe(NonSemanticShaderDebugInfo100DebugTypeFunction,
                           {flags, writer_.idOf(writer_.declarations.typeOf(ir::Scalar::Void))});
  const Id name = string(entry.name),
           line = writer_.uint32(options_.holdsSources ? position.lineInFile : position.line);
  function_ = describe(NonSemanticShaderDebugInfo100DebugFunction,
                       {name, type, source, line, writer_.uint32(1), unit_, name, flags, line});
  describe(NonSemanticShaderDebugInfo100DebugEntryPoint,
           {function_, unit_, string(options_.tool), string(options_.arguments)});
  describe(NonSemanticShaderDebugInfo100DebugFunctionDefinition, {function_, writer_.function()}, Writer::Code);
}

void DebugInfo::writeLine(const SourcePosition& position) {
  const Line here{sourceOf(position), options_.holdsSources ? position.lineInFile : position.line};
  const Line before = std::exchange(last_, here);
  if (before == here)
    return;
  if (!options_.isNonSemantic)
    return writer_.perform(spv::Op::OpLine, {here.source, here.line, position.column});
  if (before.source == 0)
    describe(NonSemanticShaderDebugInfo100DebugScope, {function_}, Writer::Code);
  const Id line = writer_.uint32(here.line), column = writer_.uint32(position.column);
  describe(NonSemanticShaderDebugInfo100DebugLine, {here.source, line, line, column, column}, Writer::Code);
}

} // namespace dxilc::spirv
