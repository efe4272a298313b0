#include "spirv/emit/debug_sources.h"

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

DebugSources::DebugSources(Writer& output, const DebugOptions& options, const SourceManager& sources)
    : writer(output), options_(options), sources_(sources) {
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

Id DebugSources::describe(u32 instruction, const Operands& operands, Writer::Section section) {
  ir::Declarations& declarations = writer.declarations;
  Operands all{writer.idOf(declarations.typeOf(ir::Scalar::Void)), writer.newId(),
               writer.idOf(declarations.instructionSet("NonSemantic.Shader.DebugInfo.100")), instruction};
  all.insert(all.end(), operands.begin(), operands.end());
  writer.append(section, spv::Op::OpExtInst, all);
  return all[1];
}

Id DebugSources::declareSource(std::string_view name, std::string_view text) {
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
  Operands operands{wordOf(spv::SourceLanguage::HLSL), languageVersionOf(writer.module.target), file};
  for (spv::Op op = spv::Op::OpSource; op == spv::Op::OpSource || !text.empty(); op = spv::Op::OpSourceContinued) {
    if (!text.empty())
      appendText(operands, takePiece(text));
    writer.append(Writer::Sources, op, std::exchange(operands, {}));
  }
  return file;
}

/// With the text at hand, lines are those of the file, whatever #line says.
DebugSources::Position DebugSources::positionOf(SourceLoc loc) {
  if (loc == SourceLoc::None)
    return {mainSource_};
  const SourcePosition position = sources_.positionOf(loc);
  const std::string_view name = options_.holdsSources ? position.file->path : position.name;
  Id& id = sourceIds_[name];
  if (id == 0)
    id = declareSource(sources_.storedPathOf(name), options_.holdsSources
                                                        ? boost::locale::conv::utf_to_utf<char>(position.file->text)
                                                        : std::string());
  return {id, options_.holdsSources ? position.lineInFile : position.line, position.column};
}

Id DebugSources::describeAt(u32 instruction, std::string_view name, Id second, SourceLoc loc, Id parent,
                            const Operands& rest) {
  const Position at = positionOf(loc);
  Operands operands{string(name), second, at.source, writer.uint32(at.line), writer.uint32(at.column), parent};
  operands.insert(operands.end(), rest.begin(), rest.end());
  return describe(instruction, operands);
}

Id DebugSources::none() {
  return none_ != 0 ? none_ : none_ = describe(NonSemanticShaderDebugInfo100DebugInfoNone, {});
}

Id DebugSources::unit(SourceLoc loc) {
  constexpr u32 dwarfVersion = 4;
  if (unit_ != 0)
    return unit_;
  mainSource_ = positionOf(loc).source;
  return unit_ = describe(NonSemanticShaderDebugInfo100DebugCompilationUnit,
                          {writer.uint32(1), writer.uint32(dwarfVersion), mainSource_,
                           writer.uint32(wordOf(spv::SourceLanguage::HLSL))});
}

} // namespace dxilc::spirv
