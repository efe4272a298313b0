#include "dxil/validate/validate.h"

#include "base/diagnostics.h"
#include "dxil/container/container.h"
#include "dxil/module/bitcode.h"
#include "dxil/validate/checks.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

struct RuleInfo {
  std::string_view name;
  Cause cause;
};

constexpr RuleInfo ruleTable[] = {
#define RULE(family, name, cause) {#family "." #name, Cause::cause},
#include "dxil/validate/rules.def"
#undef RULE
};

/// Stops at the first step that fails, if later ones rely on it.
void checkProgram(Context& context) {
  studyTypes(context);
  checkGlobalTyping(context);
  if (context.reporter.errorCount() != 0)
    return;

  checkMetadata(context);
  checkResources(context);
  checkCBufferLayouts(context);
  for (const dxil::EntryPoint& entry : context.shader.entryPoints)
    checkEntryPoint(context, entry);

  bool sound = true;
  for (u32 index = 0; index < context.functions.size(); ++index)
    if (!context.module.functions[index].isDeclaration())
      sound &= checkBody(context, makeValue(ValueKind::Function, index));
  if (!sound)
    return;

  checkDeclarations(context);
  checkCallGraph(context);
  for (const EntryFacts& entry : context.entries) {
    checkSignatures(context, entry);
    checkStageSignatures(context, entry);
  }
}

/// `file` is null for a module that is in no container.
void checkForeignModule(Reporter& reporter, const dxil::Module& module, const container::Container* file) {
  dxil::Shader shader;
  try {
    shader = dxil::decode(module);
  } catch (const dxil::MetadataError& error) {
    return reporter.fail(Rule::MetaWellFormed, {}, "{}", error.message);
  }
  if (file)
    loadSubobjects(shader, *file);
  Context context(module, shader, Origin::Anywhere, reporter);
  checkProgram(context);
  warnOfModuleHazards(context);
  if (reporter.errorCount() == 0)
    checkShaderFlags(context);
  if (reporter.errorCount() == 0 && file)
    checkParts(context, *file);
}

void checkContainer(Reporter& reporter, container::Bytes bytes) {
  const container::Container file = container::readContainer(bytes);
  if (const container::Part* part = file.find(container::PartKind::Program)) {
    checkForeignModule(reporter, readModule(container::readProgram(*part)), &file);
  } else {
    checkLoneRootSignature(reporter, file);
  }
  if (reporter.errorCount() == 0 && file.digest != container::computeDigest(bytes))
    reporter.fail(Rule::HazardUnsigned, {}, "the container does not have its real hash, so Direct3D may refuse it");
}

} // namespace

std::string_view nameOf(Rule rule) { return ruleTable[static_cast<size_t>(rule)].name; }
Cause causeOf(Rule rule) { return ruleTable[static_cast<size_t>(rule)].cause; }

bool Report::valid() const {
  return std::ranges::all_of(findings, [](const Finding& finding) { return causeOf(finding.rule) == Cause::Hazard; });
}

bool Report::has(Rule rule) const { return std::ranges::find(findings, rule, &Finding::rule) != findings.end(); }

Report validateCompiled(const dxil::Module& module, const dxil::Shader& shader) {
  Reporter reporter;
  Context context(module, shader, Origin::ThisCompiler, reporter);
  checkProgram(context);
  return reporter.takeReport();
}

Report validateModule(const dxil::Module& module) {
  Reporter reporter;
  checkForeignModule(reporter, module, nullptr);
  return reporter.takeReport();
}

Report validateFile(std::span<const u8> file) {
  Reporter reporter;
  try {
    if (container::isContainer(file))
      checkContainer(reporter, file);
    else
      checkForeignModule(reporter, dxil::readBitcode(file), nullptr);
  } catch (const dxil::FormatError& error) {
    reporter.fail(Rule::ContainerContentInvalid, {}, "at byte {}: {}", error.offset, error.message);
  }
  return reporter.takeReport();
}

std::string describe(const Finding& finding) {
  std::string text;
  appendFormat(text, "{}: {} [{}]\n", causeOf(finding.rule) == Cause::Hazard ? "warning" : "error", finding.message,
               nameOf(finding.rule));
  if (!finding.instruction.empty())
    appendFormat(text, "  at {}\n", finding.instruction);
  return text;
}

bool diagnose(const Report& report, Diagnostics& diagnostics) {
  // A mistake in the source can leave code that breaks other rules too, and that is no fault of the compiler.
  const bool blameSource = std::ranges::any_of(
      report.findings, [](const Finding& finding) { return causeOf(finding.rule) == Cause::Source; });
  for (const Finding& finding : report.findings) {
    if (causeOf(finding.rule) == Cause::Source) {
      diagnostics.error(finding.loc, "{} [{}]", finding.message, nameOf(finding.rule));
    } else if (causeOf(finding.rule) == Cause::Compiler && !blameSource) {
      diagnostics.error(finding.loc, "internal error: invalid DXIL: {} [{}]", finding.message, nameOf(finding.rule));
      if (!finding.instruction.empty())
        diagnostics.note(SourceLoc::None, "at {}", finding.instruction);
    }
  }
  return report.valid();
}

} // namespace dxilc::validate
