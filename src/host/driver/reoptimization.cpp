#include "host/driver/reoptimization.h"

#include "dxil/reflect/decoded.h"
#include "dxil/validate/validate.h"
#include "host/driver/compilation.h"
#include "import/dxil/import.h"

namespace dxilc::driver {
namespace {

using container::PartKind;

class Reoptimization final : public Compilation {
public:
  /// It adds to the options what the container says.
  Reoptimization(Options& options, preprocess::FileSystem& files)
      : Compilation(options), settled_(options), files_(files) {}

private:
  void runPhases() override {
    editInputs_ = readEditInputs(options_.edits, files_, diagnostics_);
    const std::vector<u8> file = readBinary(options_.input, files_, diagnostics_);
    const container::Container parts = container::readContainer(file);
    const std::optional<reflect::Decoded> program = decodePart(parts, PartKind::Program);
    const std::optional<reflect::Decoded> reflection = decodePart(parts, PartKind::Statistics);
    if (!program)
      diagnostics_.fatal(SourceLoc::None, "'{}' holds no program", options_.input);
    if (program->shader.isLibrary() || program->shader.entryPoints.size() != 1)
      diagnostics_.fatal(SourceLoc::None, "-reoptimize needs one shader, and '{}' is a library; use -link to make one",
                         options_.input);
    if (options_.validate && program->shader.validatorVersion.major != 0)
      refuseInvalid(program->module);
    endPhase("read");

    dxil::Shader shader = program->shader;
    if (const container::Part* part = parts.find(PartKind::RootSignature))
      shader.rootSignature.assign(part->data.begin(), part->data.end());
    if (const container::Part* part = parts.find(PartKind::PrivateData); part && !editInputs_.privateData)
      editInputs_.privateData.emplace(part->data.begin(), part->data.end());
    settled_.edits.stripsReflection |= !reflection;
    adoptTarget(program->module, shader);
    dxil_import::importShader(program->module, shader, 0, module_, diagnostics_,
                              reflection ? dxil_import::Reflection{&reflection->module, &reflection->shader}
                                         : dxil_import::Reflection{});
    endPhase("import");
    compileModule();
  }

  static std::optional<reflect::Decoded> decodePart(const container::Container& parts, PartKind kind) {
    const container::Part* part = parts.find(kind);
    if (!part)
      return std::nullopt;
    return std::optional<reflect::Decoded>(std::in_place, readModule(container::readProgram(*part)));
  }

  /// Or what is wrong with it would later be blamed on this compiler.
  void refuseInvalid(const dxil::Module& module) {
    for (const validate::Finding& finding : validate::validateModule(module).findings)
      if (causeOf(finding.rule) != validate::Cause::Hazard)
        diagnostics_.error(SourceLoc::None, "{}: {} [{}]", options_.input, finding.message, nameOf(finding.rule));
  }

  void adoptTarget(const dxil::Module& module, const dxil::Shader& shader) {
    using enum dxil::ShaderFlag;
    module_.target = settled_.source.target = {.stage = shader.stage,
                                               .shaderModel = shader.shaderModel,
                                               .validator = shader.validatorVersion,
                                               .native16Bit = module.dataLayout == dxil::native16BitLayout};
    settled_.validate &= shader.validatorVersion.major != 0;
    settled_.optimizer.keepsUninitializedReads = false;
    settled_.emit.allResourcesBound |= shader.has(AllResourcesBound);
    // Only from DXIL 1.7 on does a shader say so.
    settled_.emit.resourcesMayAlias |= shader.shaderModel.atLeast(6, 7) && !shader.has(ResourcesMayNotAlias);
    settled_.emit.keepReflectionInProgram |= !shader.structAnnotations.empty();
  }

  Options& settled_;
  preprocess::FileSystem& files_;
};

} // namespace

Result reoptimize(const Options& options, preprocess::FileSystem& files) {
  Options settled = options;
  return Reoptimization(settled, files).run();
}

} // namespace dxilc::driver
