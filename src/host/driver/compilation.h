#pragma once

#include "host/driver/packaging.h"

#include <chrono>

namespace dxilc::driver {

/// What every front end shares: the state of one compile, and the phases from IR to a container.
class Compilation {
public:
  /// With no `keptSymbols`, it has its own.
  explicit Compilation(const Options& options, SymbolTable* keptSymbols = nullptr);
  virtual ~Compilation() = default;

  Result run();

protected:
  /// Leaves its products in `result_`. Throws CompileAborted after an error.
  virtual void runPhases() = 0;

  /// Optimises `module_`, emits and validates it, and writes its containers.
  void compileModule();
  /// Its two steps, for DXIL.
  void optimizeModule();
  void writeContainers();
  /// Writes `rootSignature_` as a container of its own.
  void compileRootSignature();
  void noteTime(std::string_view phase);
  /// Notes the time, and stops the compile if there has been an error.
  void endPhase(std::string_view name);

  const Options& options_;
  /// The source may add to the options.
  ops::VulkanOptions vulkan_;
  SourceManager sources_;
  std::optional<SymbolTable> ownSymbols_;
  SymbolTable& symbols_;
  Diagnostics diagnostics_;
  ir::Module module_;
  preprocess::CapturedMacro rootSignature_{};
  Provenance provenance_{&sources_, &module_};
  EditInputs editInputs_;
  /// Shown first: remarks on the options.
  std::vector<Diagnostic> earlierDiagnostics_;
  /// Whether a phase went on after the errors of another, so that the messages must be put in the source's order.
  bool mixesPhases_ = false;
  Result result_;

private:
  using Clock = std::chrono::steady_clock;

  void writeSpirv();
  void reportStatistics();
  void collectDiagnostics();
  void printFunction(std::string_view step, const ir::Function& function);
  ProgramSize measureProgram() const;

  Clock::time_point phaseStart_ = Clock::now();
};

} // namespace dxilc::driver
