#pragma once

#include "hlsl/lower/core/expressions.h"
#include "hlsl/lower/core/stage_objects.h"
#include "hlsl/lower/d3d/stages/signature.h"

namespace dxilc::lower::d3d {

/// Connects the parameters and the result of an entry point, or of a patch constant function, to the pipeline.
class Parameters {
public:
  /// Goes before the body.
  Parameters(Context& context, SignatureBuilder& signatures, const sema::Function& function,
             std::span<const sema::Port> ports);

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
  Operand bindPayload(const Type* type);

  Context& context_;
  SignatureBuilder& signatures_;
  StageObjects objects_;
  SmallVector<Operand> arguments_;
  const Place* result_ = nullptr;
  SmallVector<Output> outputs_;
  SmallVector<const Place*> clipDistances_;
};

} // namespace dxilc::lower::d3d
