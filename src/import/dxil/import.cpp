#include "import/dxil/import.h"

#include "dxil/container/root_signature.h"
#include "dxil/module/format_error.h"
#include "dxil/validate/soundness.h"
#include "import/dxil/expansion.h"
#include "ops/semantics.h"

#include <algorithm>

namespace dxilc::dxil_import {
namespace {

/// In the order of their priorities.
std::vector<ValueId> constructorsOf(const dxil::Module& source) {
  const auto list = std::ranges::find(source.variables, "llvm.global_ctors", &dxil::Variable::name);
  if (list == source.variables.end() || kindOf(list->initializer) != ValueKind::Constant)
    return {};
  std::vector<std::pair<u64, ValueId>> ranked;
  for (const ValueId record : source.constant(list->initializer).operands)
    if (kindOf(record) == ValueKind::Constant)
      if (const std::span<const ValueId> fields = source.constant(record).operands; fields.size() >= 2)
        ranked.emplace_back(source.integerValue(fields[0]).value_or(0), fields[1]);
  std::ranges::stable_sort(ranked, {}, &std::pair<u64, ValueId>::first);
  std::vector<ValueId> constructors(ranked.size());
  std::ranges::transform(ranked, constructors.begin(), &std::pair<u64, ValueId>::second);
  return constructors;
}

void checkTarget(const dxil::EntryPoint& entry, const Target& target) {
  if (entry.stage >= Stage::Invalid || kindOf(entry.function) != ValueKind::Function)
    fail("'{}' is not an entry point", entry.name);
  if (entry.stage != target.stage || entry.stage == Stage::Library || profilePrefixOf(entry.stage).empty())
    fail("'{}' is a {} shader, which cannot become a {} shader of its own", entry.name, stageName(entry.stage),
         stageName(target.stage));
}

void requireSoundness(const validate::Report& report) {
  for (const validate::Finding& finding : report.findings)
    if (causeOf(finding.rule) != validate::Cause::Hazard)
      throw Refusal{fmt::format("the DXIL is invalid: {} [{}]", finding.message, nameOf(finding.rule)),
                    finding.instruction};
}

ir::EntryPoint describeEntryPoint(const dxil::Module& source, const dxil::Shader& shader,
                                  const dxil::EntryPoint& entry) {
  ir::EntryPoint described{.name = entry.name, .loc = entry.loc, .properties = entry, .signatures = entry.signatures};
  described.isPacked = true;
  if (shader.isLibrary())
    for (const ops::SignatureKind kind : ops::signatureKinds)
      for (ops::SignatureElement& element : elementsOf(described.signatures, kind))
        element.usageMask = element.dynamicIndexMask = 0;

  const auto attribute = [&](std::string_view key) {
    return source.findAttribute(source.function(entry.function).attributes, dxil::AttributeKind::Text, key);
  };
  described.waveOpsIncludeHelperLanes = attribute("waveops-include-helper-lanes") != nullptr;
  if (const dxil::Attribute* mode = attribute("fp32-denorm-mode"))
    described.denormalMode = mode->text;
  if (const std::vector<u8>& bytes = entry.rootSignature.empty() ? shader.rootSignature : entry.rootSignature;
      !bytes.empty())
    described.parsedRootSignature = container::readRootSignature(bytes);
  return described;
}

ir::FunctionId importFunction(const Surroundings& surroundings, std::span<const ValueId> constructors, ValueId id,
                              std::string_view name, ir::Module& module) {
  ir::Body& body = module.functions.emplace_back(ir::Function{.name = name}).body;
  const size_t size = surroundings.routines.sizeOf(id);
  body.insts.reserve(size * 2);
  body.operands.reserve(size * 4);
  if (surroundings.lines)
    surroundings.lines->beginFunction(surroundings.source.function(id));
  Context context(surroundings, module, body);
  for (const ValueId constructor : constructors)
    expandFunction(context, constructor, false);
  expandFunction(context, id, true);
  context.builder.ret();
  return static_cast<ir::FunctionId>(module.functions.size() - 1);
}

void importEntryPoint(const dxil::Module& source, const dxil::Shader& shader, u32 entryPoint, ir::Module& module,
                      Reflection reflection, Lines* lines) {
  const dxil::EntryPoint& entry = shader.entryPoints[entryPoint];
  checkTarget(entry, module.target);
  const std::vector<ValueId> constructors = constructorsOf(source);
  std::vector<ValueId> roots = constructors;
  roots.push_back(entry.function);
  if (entry.stage == Stage::Hull)
    roots.push_back(entry.patchConstantFunction);
  Routines routines(source, roots);
  requireSoundness(validate::checkSoundness(source, shader, entryPoint, routines.functions()));
  routines.study();

  Shapes shapes(source, module);
  Resources resources(source, shader, reflection, shapes, module);
  std::optional<Variables> variables;
  if (lines)
    variables.emplace(source, *lines, module);
  const Surroundings surroundings{source, shader,    entry, routines,
                                  shapes, resources, lines, variables ? &*variables : nullptr};
  ir::EntryPoint& imported = module.entryPoints.emplace_back(describeEntryPoint(source, shader, entry));
  imported.function = importFunction(surroundings, constructors, entry.function, entry.name, module);
  if (entry.stage == Stage::Hull)
    imported.patchConstantFunction = importFunction(surroundings, constructors, entry.patchConstantFunction,
                                                    source.function(entry.patchConstantFunction).name, module);
}

} // namespace

void importShader(const dxil::Module& source, const dxil::Shader& shader, u32 entryPoint, ir::Module& module,
                  Diagnostics& diagnostics, Reflection reflection, Lines* lines) {
  try {
    importEntryPoint(source, shader, entryPoint, module, reflection.module ? reflection : Reflection{&source, &shader},
                     lines);
  } catch (const Refusal& refusal) {
    diagnostics.error(SourceLoc::None, "{}", refusal.message);
    if (!refusal.instruction.empty())
      diagnostics.note(SourceLoc::None, "at {}", refusal.instruction);
    throw CompileAborted{};
  } catch (const dxil::FormatError& error) {
    diagnostics.fatal(SourceLoc::None, "the root signature is damaged at byte {}: {}", error.offset, error.message);
  }
}

} // namespace dxilc::dxil_import
