#include "host/driver/linking.h"

#include "base/lists.h"
#include "dxil/emit/usage.h"
#include "dxil/link/link.h"
#include "dxil/validate/validate.h"
#include "host/driver/compilation.h"
#include "import/dxil/import.h"
#include "import/dxil/lines.h"

#include <algorithm>

namespace dxilc::driver {
namespace {

template <class Decode> Library decodeLibrary(const std::string& name, const Decode& decode) {
  try {
    return decode();
  } catch (const dxil::FormatError& error) {
    throw LibraryError{fmt::format("{}: at byte {}: {}", name, error.offset, error.message)};
  } catch (const dxil::MetadataError& error) {
    throw LibraryError{fmt::format("{}: the metadata is malformed: {}", name, error.message)};
  }
}

class Linking final : public Compilation {
public:
  /// The libraries add to the options.
  Linking(Options& options, preprocess::FileSystem& files, std::span<const Library> loaded)
      : Compilation(options), emitOptions_(options.emit), files_(files), libraries_(loaded.begin(), loaded.end()) {}

private:
  void runPhases() override {
    editInputs_ = readEditInputs(options_.edits, files_, diagnostics_);
    try {
      readLibraries();
    } catch (const LibraryError& error) {
      diagnostics_.fatal(SourceLoc::None, "{}", error.message);
    }
    endPhase("read");
    options_.source.target.stage == Stage::Library ? linkLibrary() : linkShader();
  }

  void readLibraries() {
    if (libraries_.empty())
      for (const std::string_view path : splitList(options_.input, ';'))
        libraries_.push_back(loadLibrary(std::string(path), readBinary(std::string(path), files_, diagnostics_)));
    for (const Library& library : libraries_)
      result_.dependencies.push_back(library->name());
    if (options_.debug.isOn())
      readDebugModules();
  }

  void readDebugModules() {
    std::vector<container::SourceText>& texts = provenance_.files;
    for (const Library& library : libraries_) {
      const Library debug = decodeLibrary(library->name(), [&] { return library->withDebugInformation(texts); });
      debugLibraries_.push_back(debug ? debug : library);
    }
    if (texts.empty())
      texts.push_back({options_.input, {}});
  }

  link::Linked merge(std::span<const Library> libraries) {
    std::vector<const link::Library*> inputs;
    for (const Library& library : libraries)
      inputs.push_back(library.get());
    const std::vector<std::string_view> exports(options_.exports.begin(), options_.exports.end());
    const Target& target = options_.source.target;
    return link::link(inputs,
                      {target.stage, target.shaderModel, options_.entryPoint, exports, options_.exportShadersOnly},
                      diagnostics_);
  }

  void inheritOptions(const dxil::Shader& linked) {
    module_.target = options_.source.target;
    module_.target.native16Bit = linked.has(dxil::ShaderFlag::NativeLowPrecision);
    emitOptions_.resourcesMayAlias |= !linked.has(dxil::ShaderFlag::ResourcesMayNotAlias);
  }

  emit::Program programOf(link::Linked& linked) {
    inheritOptions(linked.shader);
    emit::Program program{std::move(linked.module), std::move(linked.shader)};
    emit::finishLibrary(program, module_.target, emitOptions_);
    return program;
  }

  void linkLibrary() {
    link::Linked linked = merge(libraries_), described;
    if (options_.validate)
      link::checkRegisters(
          linked, [](std::string_view) { return true; }, diagnostics_);
    emit::Program program = programOf(linked), debugProgram;
    if (options_.debug.full) {
      described = merge(debugLibraries_);
      debugProgram = programOf(described);
      encode(debugProgram.shader, debugProgram.module, dxil::MetadataFor::ProgramWithReflection);
      provenance_.debugProgram = &debugProgram;
    }
    endPhase("link");
    // Even with -Vd the module must be one that bitcode can hold.
    for (const validate::Finding& finding : validate::validateCompiled(program.module, program.shader).findings) {
      if (!options_.validate && finding.rule != validate::Rule::BitcodeValid)
        continue;
      diagnostics_.error(SourceLoc::None, "{} [{}]", finding.message, nameOf(finding.rule));
      if (!finding.instruction.empty())
        diagnostics_.note(SourceLoc::None, "at {}", finding.instruction);
    }
    endPhase("validate");
    container::PartList parts = assembleParts(program, true);
    addIdentity(parts, program, provenance_, options_, result_);
    finishContainer(std::move(parts), editInputs_, options_, result_, diagnostics_);
    if (options_.validate)
      container::sign(result_.container);
    endPhase("container");
  }

  void linkShader() {
    const link::Linked& linked = linked_.emplace(merge(options_.debug.full ? debugLibraries_ : libraries_));
    inheritOptions(linked.shader);
    endPhase("link");
    std::optional<dxil_import::Lines> lines;
    if (options_.debug.full)
      lines.emplace(linked.module, provenance_.files, sources_, module_);
    dxil_import::importShader(linked.module, linked.shader, 0, module_, diagnostics_, {}, lines ? &*lines : nullptr);
    endPhase("import");
    optimizeModule();
    checkRegisters(linked);
    emitOptions_.bindsTBuffersLast = false;
    writeContainers();
  }

  /// The emitter would find a clash too, but could not name the libraries.
  void checkRegisters(const link::Linked& linked) {
    const std::vector<emit::ResourceUse> uses = emit::findResourceUses(module_);
    std::vector<std::string_view> used;
    for (size_t index = 0; index < uses.size(); ++index)
      if (uses[index].isUsed)
        used.push_back(module_.resources[index].name);
    std::ranges::sort(used);
    link::checkRegisters(
        linked, [&](std::string_view name) { return std::ranges::binary_search(used, name); }, diagnostics_);
    endPhase("bind");
  }

  emit::Options& emitOptions_;
  preprocess::FileSystem& files_;
  std::vector<Library> libraries_;
  /// Each library's debug module, or the library itself if it has none.
  std::vector<Library> debugLibraries_;
  std::optional<link::Linked> linked_;
};

} // namespace

Library loadLibrary(const std::string& name, std::vector<u8> file) {
  return decodeLibrary(name, [&] { return std::make_shared<const link::Library>(name, std::move(file)); });
}

Result linkLibraries(Options options, preprocess::FileSystem& files, std::span<const Library> loaded) {
  // The compile of a library has reported what it could of uninitialised values.
  options.optimizer.keepsUninitializedReads = false;
  return Linking(options, files, loaded).run();
}

} // namespace dxilc::driver
