#include "dxil/validate/checks.h"
#include "dxil/validate/elements.h"

namespace dxilc::validate {
namespace {

using Op = ops::Opcode;
using ops::SignatureKind;

/// Checks an element's ID, row and column, which are the first three arguments. Returns the element, or null.
const ops::SignatureElement* checkElementAccess(const OpCall& call, EntryFacts& facts, SignatureKind signature) {
  const std::vector<ops::SignatureElement>& elements = ops::elementsOf(facts.entry.signatures, signature);
  const std::optional<u64> id = call.requireConstant(0);
  if (!id)
    return nullptr;
  if (*id >= elements.size()) {
    call.fail(Rule::InstrOpConstRange, "{} names element {} of a signature that has {}", call.info.name, *id,
              elements.size());
    return nullptr;
  }
  const ops::SignatureElement& element = elements[*id];
  call.requireBelow(1, element.rows);
  const std::optional<u64> column = call.requireConstant(2);
  if (column > element.columns)
    call.requireBelow(2, element.columns);
  else if (column == element.columns && call.context.wantsHazards())
    call.fail(Rule::HazardOperand, "column {} is past the end of '{}'", *column, element.name);
  if (column && *column < 8 && call.info.hasAny(ops::Writes))
    (signature == SignatureKind::Output ? facts.outputColumns : facts.patchColumns)[*id] |= 1U << *column;
  return &element;
}

void checkLoadInput(const OpCall& call, EntryFacts& facts) {
  constexpr size_t vertex = 3;
  const dxil::EntryPoint& entry = facts.entry;
  checkElementAccess(call, facts, SignatureKind::Input);
  if (entry.stage == Stage::Geometry)
    call.requireBelow(vertex, vertexCountOf(entry.geometry.input));
  else if (entry.stage == Stage::Hull || entry.stage == Stage::Domain)
    call.requireBelow(vertex, entry.tessellation.inputControlPoints);
  else if (!call.isUndef(vertex))
    call.fail(Rule::SmOperand, "the input of a {} shader has no vertex index, so that must be undef",
              stageName(entry.stage));
}

void checkAttributeEvaluation(const OpCall& call, EntryFacts& facts) {
  const ops::SignatureElement* element = checkElementAccess(call, facts, SignatureKind::Input);
  if (!element)
    return;
  if (call.op == Op::AttributeAtVertex) {
    if (element->interpolation != ops::Interpolation::Constant)
      call.fail(Rule::InstrAttributeAtVertexNoInterpolation, "'{}' must be nointerpolation to be read at a vertex",
                element->name);
    return;
  }
  if (!isLinear(element->interpolation))
    call.fail(Rule::InstrEvalInterpolationMode, "'{}' must be interpolated to be evaluated", element->name);
  if (element->kind == ops::SemanticKind::Position)
    call.fail(Rule::InstrCannotPullPosition, "SV_Position cannot be evaluated at another place in the pixel");
}

void checkStreamOp(const OpCall& call, const dxil::EntryPoint& entry) {
  const std::optional<u64> stream = call.requireConstant(0);
  if (stream && (*stream >= streamCount || !(entry.geometry.streamMask >> *stream & 1)))
    call.fail(Rule::InstrOperandRange, "the geometry shader has no stream {}", *stream);
}

void checkDomainLocation(const OpCall& call, const dxil::EntryPoint& entry) {
  const std::optional<u64> component = call.requireConstant(0);
  if (component >= (entry.tessellation.domain == ops::TessDomain::Quad ? 2U : 3U))
    call.fail(Rule::SmDomainLocationIdxOOB, "a location in this domain has no component {}", *component);
}

void requirePatchFunction(const OpCall& call, bool required) {
  if (call.body.facts.hullEntries.empty() == required)
    call.fail(Rule::SmOpcodeInInvalidFunction, "{} is {} in a patch constant function", call.info.name,
              required ? "allowed only" : "not allowed");
}

void checkInEntry(const OpCall& call, EntryFacts& facts) {
  switch (call.op) {
  case Op::LoadInput: return checkLoadInput(call, facts);
  case Op::StoreOutput: checkElementAccess(call, facts, SignatureKind::Output); break;
  case Op::StoreVertexOutput:
  case Op::StorePrimitiveOutput:
    checkElementAccess(call, facts,
                       call.op == Op::StoreVertexOutput ? SignatureKind::Output : SignatureKind::PatchOrPrimitive);
    return call.body.orderedCalls.push_back(call.index);
  case Op::LoadOutputControlPoint:
    if (!call.context.shader.isLibrary())
      requirePatchFunction(call, true);
    checkElementAccess(call, facts, SignatureKind::Output);
    break;
  case Op::StorePatchConstant:
    requirePatchFunction(call, true);
    for (const u32 hull : call.body.facts.hullEntries)
      checkElementAccess(call, call.context.entries[hull], SignatureKind::PatchOrPrimitive);
    break;
  case Op::OutputControlPointID: return requirePatchFunction(call, false);
  case Op::DomainLocation: return checkDomainLocation(call, facts.entry);
  case Op::EmitStream:
  case Op::CutStream:
  case Op::EmitThenCutStream: return checkStreamOp(call, facts.entry);
  case Op::ViewID: facts.readsViewId = true; break;
  case Op::Coverage:
  case Op::InnerCoverage:
    (call.op == Op::Coverage ? facts.readsCoverage : facts.readsInnerCoverage) = true;
    if (facts.readsCoverage && facts.readsInnerCoverage)
      call.fail(Rule::SmPSCoverageAndInnerCoverage, "a shader cannot read both SV_Coverage and SV_InnerCoverage");
    break;
  default: return checkAttributeEvaluation(call, facts);
  }
}

bool isSignatureOp(Op op) {
  switch (op) {
  case Op::LoadInput:
  case Op::StoreOutput:
  case Op::StoreVertexOutput:
  case Op::StorePrimitiveOutput:
  case Op::LoadOutputControlPoint:
  case Op::StorePatchConstant:
  case Op::OutputControlPointID:
  case Op::DomainLocation:
  case Op::EmitStream:
  case Op::CutStream:
  case Op::EmitThenCutStream:
  case Op::ViewID:
  case Op::Coverage:
  case Op::InnerCoverage:
  case Op::EvalSnapped:
  case Op::EvalSampleIndex:
  case Op::EvalCentroid:
  case Op::AttributeAtVertex: return true;
  default: return false;
  }
}

} // namespace

void checkSignatureOp(const OpCall& call) {
  if (!isSignatureOp(call.op))
    return;
  const FunctionFacts& function = call.body.facts;
  if (function.entry == noIndex && function.hullEntries.empty())
    return call.fail(Rule::InstrSignatureOperationNotInEntry, "{} is allowed only in an entry point", call.info.name);
  checkInEntry(call, call.context.entries[function.entry == noIndex ? function.hullEntries[0] : function.entry]);
}

} // namespace dxilc::validate
