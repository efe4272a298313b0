#pragma once

#include "hlsl/lower/core/expressions.h"
#include "hlsl/lower/core/stage_objects.h"
#include "hlsl/sema/shader.h"

namespace dxilc::lower {

/// The pipeline's side of an entry point.
class Ports {
public:
  /// Declares a port, and gives its place. If `type` is not the port's own, it is an array of vertices or primitives.
  virtual const Place* connect(Context& context, const sema::Port& port, const Type* type) = 0;

protected:
  ~Ports() = default;
};

/// Connects the parameters and the result of an entry point, or of a patch constant function, to the pipeline.
class Parameters {
public:
  /// Goes before the body.
  Parameters(Context& context, Ports& pipeline, const sema::Function& function, std::span<const sema::Port> ports);

  std::span<const Operand> arguments() const { return asSpan(arguments_); }
  const StageObjects& objects() const { return objects_; }
  /// One for each clip plane.
  std::span<const Place* const> clipDistances() const { return asSpan(clipDistances_); }

  /// Goes after the body.
  void writeOutputs(const Operand& result);

private:
  struct Output {
    const Place* destination;
    const Place* variable;
  };

  const Place* connect(const sema::Port& port, const Type* type);
  Operand bindParameter(const sema::Port& port);
  Operand bindOutput(const sema::Port& port);
  Operand bindPatch(const sema::Port& port);
  Operand bindStream(const sema::Port& port);

  Context& context_;
  Ports& pipeline_;
  StageObjects objects_;
  SmallVector<Operand> arguments_;
  const Place* result_ = nullptr;
  SmallVector<Output> outputs_;
  SmallVector<const Place*> clipDistances_;
};

} // namespace dxilc::lower
