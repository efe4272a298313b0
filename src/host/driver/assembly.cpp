#include "host/driver/assembly.h"

#include "dxil/assembler/assembler.h"
#include "dxil/container/root_signature.h"
#include "dxil/module/bitcode.h"
#include "dxil/module/printer.h"
#include "dxil/module/shader_tags.h"
#include "dxil/validate/validate.h"
#include "host/driver/compilation.h"

#include <algorithm>

namespace dxilc::driver {
namespace {

using container::PartKind;

bool hasDebugInfo(const dxil::Module& module) {
  return std::ranges::any_of(module.namedMetadata,
                             [](const dxil::NamedMetadata& list) { return list.name.starts_with("llvm.dbg."); });
}

class Assembly final : public Compilation {
public:
  Assembly(const Options& options, preprocess::FileSystem& files) : Compilation(options), files_(files) {}

private:
  void runPhases() override {
    editInputs_ = readEditInputs(options_.edits, files_, diagnostics_);
    readText();
    emit::Program program{parse(dxil::DebugInfo::Keep)};
    std::optional<dxil::Module> debugModule;
    if (hasDebugInfo(program.module))
      debugModule = std::exchange(program.module, parse(dxil::DebugInfo::Drop));
    endPhase("parse");

    // A container has a root signature and subobjects in parts of their own.
    program.shader = dxil::decode(program.module);
    program.rootSignature = std::exchange(program.shader.rootSignature, {});
    program.module.setNamedMetadata(dxil::metadata_name::rootSignature, {});
    program.module.setNamedMetadata(dxil::metadata_name::subobjects, {});
    checkModule(program.module);
    checkOtherParts(program);
    endPhase("validate");
    writeContainer(program, debugModule);
    endPhase("container");
  }

  /// Bitcode goes through its text too, which is where debug information is parted from the program.
  void readText() {
    const std::vector<u8> file = readBinary(options_.input, files_, diagnostics_);
    if (container::isContainer(file))
      diagnostics_.fatal(SourceLoc::None, "'{}' is a container already, and not a listing", options_.input);
    std::string text;
    if (dxil::isBitcode(file))
      dxil::printModule(text, dxil::readBitcode(file));
    else
      text = preprocess::decodeText({file.begin(), file.end()});
    const SourceFile& source = sources_.addFile(options_.input, std::move(text));
    sources_.beginSegment({&source, source.path, locAt(0)});
    text_ = source.text;
  }

  static SourceLoc locAt(size_t offset) { return SourceLoc{static_cast<u32>(offset + 1)}; }

  dxil::Module parse(dxil::DebugInfo debugInfo) {
    try {
      dxil::Module module = dxil::parseAssembly(text_, debugInfo);
      const Version validator = Target{}.validator;
      if (!module.findNamedMetadata(dxil::metadata_name::validatorVersion))
        module.setNamedMetadata(dxil::metadata_name::validatorVersion,
                                {module.tuple({module.int32Node(validator.major), module.int32Node(validator.minor)})});
      return module;
    } catch (const dxil::FormatError& error) {
      diagnostics_.fatal(locAt(error.offset), "{}", error.message);
    }
  }

  /// Even with -Vd the module must be one that bitcode can hold.
  void checkModule(const dxil::Module& module) {
    using validate::Rule;
    for (const validate::Finding& finding : validate::validateModule(module).findings) {
      if (finding.rule == Rule::BitcodeValid || (options_.validate && causeOf(finding.rule) != validate::Cause::Hazard))
        diagnostics_.error(finding.loc, "{} [{}]", finding.message, nameOf(finding.rule));
    }
  }

  void checkOtherParts(const emit::Program& program) {
    if (options_.validate && !program.rootSignature.empty())
      if (const auto fault =
              container::verifyRootSignature(container::readRootSignature(program.rootSignature, 0), program.shader))
        diagnostics_.fatal(SourceLoc::None, "root signature error: {}", *fault);
    const size_t table = text_.find("; Subobjects:");
    if (table != std::string_view::npos && program.shader.isLibrary() && program.shader.subobjects.empty())
      diagnostics_.warning(Warning::Unnamed, locAt(table), "these subobjects are only comments, and are left out");
  }

  void writeContainer(emit::Program& program, const std::optional<dxil::Module>& debugModule) {
    container::PartList parts = assembleParts(program, true);
    Options options = options_;
    options.debug.hashesBinary |= debugModule.has_value();
    addIdentity(parts, program, provenance_, options, result_);
    if (debugModule)
      parts.set(PartKind::DebugProgram, emit::programPartOf(program.shader, dxil::writeBitcode(*debugModule)));
    finishContainer(std::move(parts), editInputs_, options_, result_, diagnostics_);
    if (options_.validate && program.shader.validatorVersion != Version{})
      container::sign(result_.container);
  }

  preprocess::FileSystem& files_;
  std::string_view text_;
};

} // namespace

Result assemble(const Options& options, preprocess::FileSystem& files) { return Assembly(options, files).run(); }

} // namespace dxilc::driver
