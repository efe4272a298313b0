#include "dxil/validate/checks.h"
#include "dxil/validate/elements.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

using ops::Interpolation;
using ops::SemanticKind;
using ops::SignatureElement;
using Elements = std::span<const SignatureElement>;

void requireInterpolation(Context& context, const dxil::EntryPoint& entry, Elements elements, Interpolation mode) {
  for (const SignatureElement& element : elements) {
    if (element.interpolation == mode)
      continue;
    if (mode == Interpolation::Constant)
      context.fail(Rule::SmConstantInterpMode, {entry.loc}, "'{}' is per primitive, so it must be nointerpolation",
                   element.name);
    else
      context.fail(Rule::SmNoInterpMode, {entry.loc}, "'{}' cannot have an interpolation mode here", element.name);
  }
}

const SignatureElement* findSystemValue(Elements elements, SemanticKind kind) {
  const auto found = std::ranges::find(elements, kind, &SignatureElement::kind);
  return found == elements.end() ? nullptr : &*found;
}

void checkPixelSignatures(Context& context, const dxil::EntryPoint& entry) {
  const Elements inputs = entry.signatures.input;
  const Elements outputs = entry.signatures.output;
  requireInterpolation(context, entry, outputs, Interpolation::Undefined);
  for (const SignatureElement& output : outputs)
    if (ElementRole(output, Stage::Pixel, ops::SignatureKind::Output).kind == SemanticKind::Invalid)
      context.fail(Rule::SmPSOutputSemantic, {entry.loc},
                   "'{}' is not a render target, a depth, a coverage mask or a stencil value", output.name);
  const bool runsPerSample = std::ranges::any_of(inputs, [](const SignatureElement& input) {
    return input.kind == SemanticKind::SampleIndex || input.interpolation == Interpolation::LinearSample ||
           input.interpolation == Interpolation::LinearNoperspectiveSample;
  });
  const bool boundsDepth = findSystemValue(outputs, SemanticKind::DepthLessEqual) ||
                           findSystemValue(outputs, SemanticKind::DepthGreaterEqual);
  const SignatureElement* position = findSystemValue(inputs, SemanticKind::Position);
  if (boundsDepth && !runsPerSample && position && position->interpolation != Interpolation::Undefined &&
      position->interpolation != Interpolation::LinearNoperspectiveCentroid)
    context.fail(Rule::SmPSConsistentInterp, {entry.loc},
                 "with a conservative depth, SV_Position must be noperspective centroid or noperspective sample");
}

void checkTessFactor(Context& context, const dxil::EntryPoint& entry, SemanticKind kind, u32 count, Rule rule) {
  const SignatureElement* factors = findSystemValue(entry.signatures.patchOrPrimitive, kind);
  if (factors && (factors->rows != count || factors->columns > 1))
    context.fail(rule, {entry.loc}, "in this domain, {} must be an array of {} floats", systemValueName(kind), count);
  if (!factors && count != 0 && entry.stage == Stage::Hull)
    context.fail(Rule::SmTessFactorForDomain, {entry.loc}, "the patch constants must include {}",
                 systemValueName(kind));
}

void checkTessFactors(Context& context, const dxil::EntryPoint& entry) {
  // The domains are numbered isoline, tri, quad from 1, and each has one more edge and one more inside factor.
  const u32 domain = static_cast<u32>(entry.tessellation.domain);
  if (domain < 1 || domain > 3)
    return;
  checkTessFactor(context, entry, SemanticKind::TessFactor, domain + 1, Rule::SmTessFactorSizeMatchDomain);
  checkTessFactor(context, entry, SemanticKind::InsideTessFactor, domain - 1, Rule::SmInsideTessFactorSizeMatchDomain);
}

void requireAtMost(Context& context, const dxil::EntryPoint& entry, Rule rule, u64 amount, u64 most,
                   std::string_view what) {
  if (amount > most)
    context.fail(rule, {entry.loc}, "'{}' has {} {}, but may have at most {}", entry.name, amount, what, most);
}

u64 registerCountOf(Elements elements) {
  i64 count = 0;
  for (const SignatureElement& element : elements)
    count = std::max(count, i64{element.startRow} + element.rows);
  return count;
}

void checkMeshOutputSize(Context& context, const dxil::EntryPoint& entry) {
  const Elements vertex = entry.signatures.output;
  const Elements primitive = entry.signatures.patchOrPrimitive;
  requireAtMost(context, entry, Rule::SmMeshTotalSigRowCount, registerCountOf(vertex) + registerCountOf(primitive), 32,
                "registers of vertex and primitive output");
  const u64 bytes = 4 * (scalarCountOf(vertex) * alignUp<u64>(entry.mesh.maxVertexCount, 32) +
                         scalarCountOf(primitive) * alignUp<u64>(entry.mesh.maxPrimitiveCount, 32));
  requireAtMost(context, entry, Rule::SmMeshShaderOutputSize, bytes, 32 * 1024, "bytes of output");
  requireAtMost(context, entry, Rule::SmMeshShaderInOutSize, bytes + entry.payloadSize, 47 * 1024,
                "bytes of payload and output");
}

/// A hull shader answers only for its patch constants.
void checkSystemValuesWritten(Context& context, const EntryFacts& facts) {
  const dxil::EntryPoint& entry = facts.entry;
  const bool isHull = entry.stage == Stage::Hull;
  const ops::SignatureKind signature = isHull ? ops::SignatureKind::PatchOrPrimitive : ops::SignatureKind::Output;
  const Elements elements = elementsOf(entry.signatures, signature);
  for (size_t id = 0; id < elements.size(); ++id) {
    const SemanticKind kind = ElementRole(elements[id], entry.stage, signature).kind;
    const u8 written = (isHull ? facts.patchColumns : facts.outputColumns)[id];
    if (kind != SemanticKind::Arbitrary && kind != SemanticKind::Target && written != lowBits(elements[id].columns))
      context.fail(kind == SemanticKind::Position ? Rule::SmCompletePosition : Rule::SmUndefinedOutput, {entry.loc},
                   "not all components of the output '{}' are written", elements[id].name);
  }
}

} // namespace

void checkStageSignatures(Context& context, const EntryFacts& facts) {
  const dxil::EntryPoint& entry = facts.entry;
  const ops::Signatures& signatures = entry.signatures;
  const bool hasElements =
      !signatures.input.empty() || !signatures.output.empty() || !signatures.patchOrPrimitive.empty();
  if (hasElements && (entry.stage == Stage::Compute || isRayStage(entry.stage)))
    context.fail(entry.stage == Stage::Compute ? Rule::SmCSNoSignatures : Rule::SmRayShaderSignatures, {entry.loc},
                 "a {} shader cannot have inputs or outputs", stageName(entry.stage));
  requireInterpolation(context, entry, signatures.patchOrPrimitive,
                       entry.stage == Stage::Mesh ? Interpolation::Constant : Interpolation::Undefined);
  checkSystemValuesWritten(context, facts);
  switch (entry.stage) {
  case Stage::Vertex: return requireInterpolation(context, entry, signatures.input, Interpolation::Undefined);
  case Stage::Pixel: return checkPixelSignatures(context, entry);
  case Stage::Hull:
  case Stage::Domain: return checkTessFactors(context, entry);
  case Stage::Mesh: return checkMeshOutputSize(context, entry);
  case Stage::Geometry:
    return requireAtMost(context, entry, Rule::SmGSTotalOutputVertexDataRange,
                         scalarCountOf(signatures.output) * entry.geometry.maxVertexCount, 1024,
                         "scalars of output over all its vertices");
  default: return;
  }
}

} // namespace dxilc::validate
