#include "dxil/validate/context.h"

#include "dxil/module/printer.h"

#include <algorithm>

namespace dxilc::validate {

void Reporter::add(Rule rule, const Place& place, fmt::string_view pattern, fmt::format_args args) {
  constexpr u8 mostOfOneRule = 8;
  errorCount_ += causeOf(rule) != Cause::Hazard;
  u8& count = counts_[static_cast<size_t>(rule)];
  if (count == mostOfOneRule)
    return;
  Finding finding{.rule = rule, .loc = place.loc};
  vappendFormat(finding.message, pattern, args);
  // An unrolled loop repeats one mistake of the source many times.
  auto isRepeat = [&](const Finding& earlier) {
    return earlier.rule == rule && earlier.loc == place.loc && earlier.message == finding.message &&
           (place.loc != SourceLoc::None || !place.function);
  };
  if (std::ranges::any_of(report_.findings, isRepeat))
    return;
  if (place.function)
    appendFormat(finding.instruction, "'{}' in function '{}'",
                 dxil::printInstruction(*printed_, *place.function, place.instruction), place.function->name);
  ++count;
  report_.findings.push_back(std::move(finding));
}

Context::Context(const dxil::Module& checked, const dxil::Shader& metadata, Origin source, Reporter& sink)
    : module(checked), shader(metadata), origin(source), reporter(sink), layout(checked),
      matrices(dxil::decodeMatrixTypes(checked)), types(checked.typeCount()), constants(checked.constantCount()),
      variables(checked.variables.size()), functions(checked.functions.size()),
      counterSteps(metadata.resourcesOf(ops::ResourceClass::Uav).size()) {
  reporter.describeWith(module);
  findEntries();
  traceConstants();
}

void Context::findEntries() {
  for (FunctionFacts& function : functions)
    function.stage = shader.stage;
  entries.reserve(shader.entryPoints.size());
  for (const dxil::EntryPoint& entry : shader.entryPoints) {
    const u32 index = static_cast<u32>(entries.size());
    entries.push_back({entry, std::vector<u8>(entry.signatures.output.size()),
                       std::vector<u8>(entry.signatures.patchOrPrimitive.size())});
    if (kindOf(entry.function) == ValueKind::Function) {
      factsOf(entry.function).entry = index;
      if (shader.isLibrary())
        factsOf(entry.function).stage = entry.stage;
    }
    if (entry.stage == Stage::Hull && kindOf(entry.patchConstantFunction) == ValueKind::Function) {
      factsOf(entry.patchConstantFunction).hullEntries.push_back(index);
      factsOf(entry.patchConstantFunction).stage = Stage::Hull;
    }
  }
}

void Context::traceConstants() {
  if (variables.empty())
    return;
  for (u32 index = 0; index < constants.size(); ++index) {
    const dxil::Constant& constant = module.constant(makeValue(ValueKind::Constant, index));
    if (constant.kind == dxil::ConstantKind::Expression && !constant.operands.empty())
      constants[index].variable = variableBehind(constant.operands[0]);
  }
  for (const std::vector<dxil::Resource>& list : shader.resources)
    for (const dxil::Resource& resource : list)
      if (const u32 variable = variableBehind(resource.symbol); variable != noIndex && shader.isLibrary())
        variables[variable].resource = &resource;
}

std::string Context::spell(TypeId type) const { return dxil::printType(module, type); }

} // namespace dxilc::validate
