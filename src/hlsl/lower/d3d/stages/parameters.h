#pragma once

#include "hlsl/lower/core/expressions.h"
#include "hlsl/lower/core/stage_objects.h"
#include "hlsl/lower/d3d/stages/signature.h"

namespace dxilc::lower::d3d {

/// Connects the parameters and the result of an entry point, or of a patch constant function, to the pipeline. It
/// fills the entry point's signatures, and those of its properties that the parameters decide.
class Parameters {
public:
  /// Goes before the body. The builder's location must be the function's.
  Parameters(Context& context, ir::EntryPoint& entry, const sema::Function& function, bool isPatchFunction);

  std::span<const Operand> arguments() const { return asSpan(arguments_); }
  const StageObjects& objects() const { return objects_; }

  /// Goes after the body.
  void writeOutputs(const Operand& result);
  /// Declares one more output, whose point follows from the stage, and gives its place.
  const Place* addOutput(Port port);

private:
  struct Output {
    const Place* destination;
    const Place* variable;
  };

  Operand bindParameter(const sema::Variable& parameter);
  Operand bindPlain(const sema::Variable& parameter);
  Operand bindPatch(const sema::Variable& parameter);
  Operand bindPrimitive(const sema::Variable& parameter, ops::InputPrimitive primitive, const Type* vertices);
  Operand bindStream(const sema::Variable& parameter);
  Operand bindMeshOutput(const sema::Variable& parameter);
  Operand bindPayload(const sema::Variable& parameter);
  /// `type` is the parameter's own, or else an array of vertices or primitives.
  const Place* connect(const sema::Variable& parameter, const Type* type, bool isArrayed, ops::SignaturePoint point,
                       Op access, u8 stream = 0);
  void requireStage(const sema::Variable& parameter, Stage stage) const;

  Context& context_;
  ops::StageProperties& properties_;
  bool isPatchFunction_;
  SignatureBuilder signatures_;
  StageObjects objects_;
  SmallVector<Operand> arguments_;
  const Place* result_ = nullptr;
  SmallVector<Output> outputs_;
  /// Those of `indices`, `vertices`, `primitives` and `payload` that have been met.
  sema::Modifiers meshRoles_;
};

} // namespace dxilc::lower::d3d
