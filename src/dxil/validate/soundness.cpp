#include "dxil/validate/soundness.h"

#include "dxil/validate/checks.h"

namespace dxilc::validate {

Report checkSoundness(const dxil::Module& module, const dxil::Shader& shader, u32 entryPoint,
                      std::span<const dxil::ValueId> functions) {
  Reporter reporter;
  Context context(module, shader, Origin::ThisCompiler, reporter);
  studyTypes(context);
  checkGlobalTyping(context);
  if (reporter.errorCount() == 0) {
    checkEntryPoint(context, shader.entryPoints[entryPoint]);
    checkSignatures(context, context.entries[entryPoint]);
    for (const ValueId function : functions)
      checkBody(context, function, Depth::Soundness);
  }
  Report report = reporter.takeReport();
  // The name of a declaration holds that of a struct, which merging libraries may have changed.
  std::erase_if(report.findings,
                [](const Finding& finding) { return finding.rule == Rule::InstrIllegalDXILOpFunction; });
  return report;
}

} // namespace dxilc::validate
