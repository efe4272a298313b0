#pragma once

#include "run/exec/instrumenter.h"
#include "run/trace/printer.h"

namespace dxilc::trace {

/// Puts a step wherever the source line changes or a variable is described, and tells a Printer what those steps find.
class Prober final : public exec::Instrumenter {
public:
  Prober(const dxil::Module& module, std::span<const container::StoredFile> sources, const Options& options,
         Output output);

  void before(exec::ProgramBuilder& builder, const Site& site) override;

  const SourceModel& model() const { return model_; }

private:
  /// Takes the values of the step's operands in the traced thread.
  using Action = std::function<void(const ThreadView&, std::span<const Cell>)>;

  struct Probe {
    Prober* prober;
    std::span<const exec::Field> operands;
    Action action;
  };

  /// A DXIL function that is being decoded.
  struct Frame {
    const dxil::Function* function;
    Place caller;
  };

  static void runProbe(exec::Wave& wave, const exec::Step& step);
  std::optional<u32> tracedLaneOf(const exec::Wave& wave) const;

  void addProbe(exec::ProgramBuilder& builder, const Site& site, dxil::ValueId operand, Action action);
  void probePlace(exec::ProgramBuilder& builder, const Site& site, const Place& place);
  void probeSharedWrite(exec::ProgramBuilder& builder, const Site& site);
  void probeVariable(exec::ProgramBuilder& builder, const Site& site);
  Scattering scatteringOf(const Site& site, u64 start) const;

  const dxil::Module& module_;
  exec::ThreadId thread_;
  SourceModel model_;
  Printer printer_;
  std::deque<Probe> probes_;
  std::vector<Frame> frames_;
  /// What the last probe of a place stands for, and the block that it is in.
  std::pair<Place, size_t> lastProbed_;
  /// The number of the last probe of a place that the thread has passed.
  size_t lastPassed_ = 0;
};

} // namespace dxilc::trace
