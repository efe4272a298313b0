#include "dxil/container/register_grid.h"
#include "dxil/validate/checks.h"
#include "dxil/validate/elements.h"

#include <algorithm>
#include <bit>
#include <utility>

// The rules for the elements of one signature, alone and beside each other.

namespace dxilc::validate {
namespace {

using ops::Interpolation;
using ops::Interpretation;
using ops::SemanticKind;
using ops::SignatureElement;

/// The type that a system value must have, if the element does not have it.
std::string_view missingTypeOf(SemanticKind kind, const SignatureElement& element) {
  using enum ops::ComponentType;
  const ops::ComponentType type = element.type;
  const bool isFloat = isHalfOrFloat(type);
  const bool is64Bit = type == I64 || type == U64 || type == F64 || type == SNormF64 || type == UNormF64;
  const bool isScalar = element.columns == 1;
  const auto unless = [](bool holds, std::string_view name) { return holds ? std::string_view() : name; };
  switch (kind) {
  case SemanticKind::Arbitrary:
  case SemanticKind::Invalid: return {};
  case SemanticKind::Position: return unless(isFloat && element.columns == 4, "float4");
  case SemanticKind::Target: return unless(!is64Bit, "of at most 32 bits");
  case SemanticKind::Depth:
  case SemanticKind::DepthLessEqual:
  case SemanticKind::DepthGreaterEqual: return unless(isFloat && isScalar, "float");
  case SemanticKind::ClipDistance:
  case SemanticKind::CullDistance:
  case SemanticKind::TessFactor:
  case SemanticKind::InsideTessFactor:
  case SemanticKind::Barycentrics: return unless(isFloat, "made of floats");
  case SemanticKind::Coverage: return unless(type == U32 && isScalar, "uint");
  case SemanticKind::IsFrontFace: return unless((type == U32 || type == I32) && isScalar, "bool or uint");
  case SemanticKind::CullPrimitive: return unless(type == I1 && isScalar, "bool");
  default: return unless((type == U32 || type == U16) && isScalar, "uint");
  }
}

bool lacksPerspective(Interpolation mode) {
  return mode == Interpolation::LinearNoperspective || mode == Interpolation::LinearNoperspectiveCentroid ||
         mode == Interpolation::LinearNoperspectiveSample;
}

class SignatureChecker {
public:
  SignatureChecker(Context& context, const EntryFacts& facts, ops::SignatureKind signature)
      : context_(context), facts_(facts), signature_(signature),
        elements_(elementsOf(facts.entry.signatures, signature)),
        hasStreams_(context.shader.stage == Stage::Geometry && signature == ops::SignatureKind::Output) {}

  void check();

private:
  /// What the elements seen so far have taken.
  struct Stream {
    container::RegisterGrid grid;
    u64 systemValues = 0;
    u64 clipCullRows = 0;
    u32 clipCullComponents = 0;
  };

  template <class... Args> void fail(Rule rule, fmt::format_string<Args...> pattern, Args&&... args) const {
    context_.reporter.add(rule, {facts_.entry.loc}, pattern, fmt::make_format_args(args...));
  }
  u32 streamOf(const SignatureElement& element) const {
    return hasStreams_ && element.stream < streamCount ? element.stream : 0;
  }

  /// The kind of a system value overrules the name that it is given.
  std::string_view semanticNameOf(const SignatureElement& element) const {
    const std::string_view name = systemValueName(ElementRole(element, facts_.entry.stage, signature_).kind);
    return name.empty() ? element.name : name;
  }

  void checkName(const SignatureElement& element, const ElementRole& role) const;
  void checkType(const SignatureElement& element, const ElementRole& role) const;
  void checkStream(const SignatureElement& element) const;
  void checkTarget(const SignatureElement& element) const;
  void checkIndices(const SignatureElement& element, const ElementRole& role) const;
  void checkRepeats(const SignatureElement& element, const ElementRole& role);
  void checkBarycentrics(const SignatureElement& element);
  void checkPlace(const SignatureElement& element, const ElementRole& role);
  void checkSemanticsDiffer() const;
  void checkRoomForViewId() const;

  Context& context_;
  const EntryFacts& facts_;
  const ops::SignatureKind signature_;
  const std::vector<SignatureElement>& elements_;
  const bool hasStreams_;
  std::array<Stream, streamCount> streams_;
  /// Whether there are barycentrics with perspective, and without.
  std::array<bool, 2> barycentrics_{};
};

void SignatureChecker::checkName(const SignatureElement& element, const ElementRole& role) const {
  if (const std::string_view name = semanticNameOf(element); name.empty() || name.size() > 64)
    fail(Rule::MetaSemanticLen, "the semantic '{}' must have from 1 to 64 characters", element.name);
  if (element.semanticIndices.size() != element.rows)
    fail(Rule::MetaWellFormed, "'{}' has {} rows, but {} indices", element.name, element.rows,
         element.semanticIndices.size());
  if (role.meaning == Interpretation::NotAllowed || role.meaning == Interpretation::NotInSignature)
    fail(Rule::SmSemantic, "'{}' cannot be in this signature of a {} shader", element.name,
         stageName(facts_.entry.stage));
  else if (role.kind != SemanticKind::Arbitrary && role.kind != ops::semanticKindOf(element.name))
    fail(Rule::HazardMetadata, "'{}' is marked as {}", element.name, systemValueName(role.kind));
}

void SignatureChecker::checkType(const SignatureElement& element, const ElementRole& role) const {
  if (element.type == ops::ComponentType::Invalid || element.type > ops::ComponentType::UNormF64)
    fail(Rule::MetaSignatureCompType, "'{}' has a type that no signature can hold", element.name);
  else if (const std::string_view needed = missingTypeOf(role.kind, element); !needed.empty())
    fail(Rule::MetaSemanticCompType, "'{}' must be {}", element.name, needed);
  if (element.interpolation >= Interpolation::Invalid)
    fail(Rule::MetaInterpModeValid, "'{}' has an unknown interpolation mode", element.name);
  else if (element.type <= ops::ComponentType::U64 && isLinear(element.interpolation))
    fail(Rule::MetaIntegerInterpMode, "'{}' is an integer, so it cannot be interpolated", element.name);
}

void SignatureChecker::checkStream(const SignatureElement& element) const {
  if (element.stream >= (hasStreams_ ? streamCount : 1))
    fail(Rule::SmStreamIndexRange, "'{}' is in stream {}, which this signature does not have", element.name,
         element.stream);
  else if (element.stream != 0 && facts_.entry.geometry.topology != ops::Topology::PointList)
    fail(Rule::SmMultiStreamMustBePoint, "a geometry shader with several streams can only write points");
}

void SignatureChecker::checkTarget(const SignatureElement& element) const {
  if (element.rows > 1)
    fail(Rule::SmNoPSOutputIdx, "a render target cannot be an array in the signature");
  else if (!element.semanticIndices.empty() && element.semanticIndices[0] != static_cast<u32>(element.startRow))
    fail(Rule::SmPSTargetIndexMatchesRow, "SV_Target{} is in register {}", element.semanticIndices[0],
         element.startRow);
  if (element.startColumn != 0)
    fail(Rule::SmPSTargetCol0, "a render target must start at the first component of its register");
  if (i64{element.startRow} + element.rows > 8)
    fail(Rule::MetaSemanticIndexMax, "the last render target is SV_Target7");
}

void SignatureChecker::checkIndices(const SignatureElement& element, const ElementRole& role) const {
  if (role.meaning == Interpretation::ClipCull)
    return;
  const u32 highest = role.kind == SemanticKind::Barycentrics ? 1 : 0;
  if (!element.semanticIndices.empty() && element.semanticIndices[0] > highest)
    fail(Rule::MetaSemanticIndexMax, "the index of '{}' can be at most {}", element.name, highest);
  if (element.rows > 1 && role.meaning != Interpretation::TessFactor)
    fail(Rule::MetaSystemValueRows, "'{}' cannot be an array", element.name);
}

void SignatureChecker::checkBarycentrics(const SignatureElement& element) {
  if (!isLinear(element.interpolation))
    fail(Rule::MetaBarycentricsInterpolation, "SV_Barycentrics must be interpolated");
  if (element.columns != 3)
    fail(Rule::MetaBarycentricsFloat3, "SV_Barycentrics must be float3");
  if (std::exchange(barycentrics_[lacksPerspective(element.interpolation)], true))
    fail(Rule::MetaBarycentricsTwoPerspectives, "of two SV_Barycentrics, exactly one must be noperspective");
}

void SignatureChecker::checkRepeats(const SignatureElement& element, const ElementRole& role) {
  Stream& stream = streams_[streamOf(element)];
  if (role.meaning == Interpretation::ClipCull) {
    stream.clipCullRows |= lowBits(element.rows) << (element.startRow & 31);
    stream.clipCullComponents += element.columns;
    if (std::popcount(stream.clipCullRows) > 2)
      fail(Rule::MetaClipCullMaxRows, "the clip and cull distances must fit in two registers");
    if (stream.clipCullComponents > 8)
      fail(Rule::MetaClipCullMaxComponents, "there can be at most eight clip and cull distances");
    return;
  }
  const u64 bit = u64{1} << static_cast<u32>(isDepth(role.kind) ? SemanticKind::Depth : role.kind);
  if (!(std::exchange(stream.systemValues, stream.systemValues | bit) & bit))
    return;
  if (isDepth(role.kind))
    fail(Rule::SmPSMultipleDepthSemantic, "a pixel shader can write only one kind of depth");
  else
    fail(Rule::MetaDuplicateSysValue, "'{}' is in the signature twice", element.name);
}

void SignatureChecker::checkPlace(const SignatureElement& element, const ElementRole& role) {
  struct Explanation {
    Rule rule;
    std::string_view text;
  };
  // In the order of container::Conflict, after None.
  static constexpr Explanation explanations[] = {
      {Rule::MetaSignatureIndexConflict, "mixes an array with what cannot be indexed"},
      {Rule::MetaSignatureIndexConflict, "shares registers with an array that goes beyond it"},
      {Rule::MetaInterpModeInOneRow, "shares a register with another interpolation mode"},
      {Rule::MetaSignatureDataWidth, "shares a register with components of another width"},
      {Rule::MetaSignatureOverlap, "overlaps another element"},
      {Rule::MetaSignatureIllegalComponentOrder, "breaks the order of user, system and generated values in a register"},
      {Rule::MetaSignatureOutOfRange, "does not fit in 32 registers of four components"}};

  if (isPacked(role.meaning) && !element.isAllocated())
    return fail(Rule::MetaSemanticShouldBeAllocated, "'{}' has no register", element.name);
  if (!isPacked(role.meaning) && element.isAllocated())
    return fail(Rule::MetaSemanticShouldNotBeAllocated, "'{}' cannot have a register", element.name);
  if (!element.isAllocated())
    return;
  container::RegisterGrid& grid = streams_[streamOf(element)].grid;
  const container::Footprint footprint = container::footprintOf(element, role.meaning, context_.native16Bit());
  const u32 row = element.startRow;
  const u32 column = static_cast<u8>(element.startColumn);
  const container::Conflict conflict = grid.conflictAt(footprint, row, column);
  if (conflict == container::Conflict::None)
    return grid.place(footprint, row, column);
  const Explanation& explanation = explanations[static_cast<u32>(conflict) - 1];
  fail(explanation.rule, "'{}' at row {}, column {} {}", element.name, row, column, explanation.text);
}

void SignatureChecker::checkSemanticsDiffer() const {
  struct Semantic {
    std::pair<u32, u32> streamAndIndex;
    std::string_view name;
  };
  std::vector<Semantic> semantics;
  for (const SignatureElement& element : elements_)
    for (const u32 index : element.semanticIndices)
      semantics.push_back({{streamOf(element), index}, semanticNameOf(element)});
  const auto precedes = [](const Semantic& a, const Semantic& b) {
    const auto upper = [](char c) { return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c; };
    return a.streamAndIndex != b.streamAndIndex
               ? a.streamAndIndex < b.streamAndIndex
               : std::ranges::lexicographical_compare(a.name, b.name, {}, upper, upper);
  };
  std::ranges::stable_sort(semantics, precedes);
  for (size_t index = 1; index < semantics.size(); ++index)
    if (!precedes(semantics[index - 1], semantics[index]))
      fail(Rule::MetaNoSemanticOverlap, "the semantic {}{} is used twice", semantics[index].name,
           semantics[index].streamAndIndex.second);
}

/// A driver may pass the view ID to a pixel shader as one more input.
void SignatureChecker::checkRoomForViewId() const {
  const container::Footprint viewId{.meaning = Interpretation::Generated, .interpolation = Interpolation::Constant};
  for (u32 slot = 0; slot < 4 * container::RegisterGrid::rowCount; ++slot)
    if (streams_[0].grid.conflictAt(viewId, slot / 4, slot % 4) == container::Conflict::None)
      return;
  fail(Rule::SmViewIDNeedsSlot, "the inputs leave no room for SV_ViewID");
}

void SignatureChecker::check() {
  for (const SignatureElement& element : elements_) {
    const ElementRole role(element, facts_.entry.stage, signature_);
    checkName(element, role);
    checkType(element, role);
    checkStream(element);
    if (role.kind == SemanticKind::Invalid)
      continue;
    checkPlace(element, role);
    if (role.kind == SemanticKind::Target) {
      checkTarget(element);
    } else if (role.kind != SemanticKind::Arbitrary) {
      checkIndices(element, role);
      role.kind == SemanticKind::Barycentrics ? checkBarycentrics(element) : checkRepeats(element, role);
    }
  }
  checkSemanticsDiffer();
  if (facts_.readsViewId && context_.shader.stage == Stage::Pixel && signature_ == ops::SignatureKind::Input)
    checkRoomForViewId();
}

} // namespace

void checkSignatures(Context& context, const EntryFacts& facts) {
  for (const std::string_view name : facts.entry.misnumberedElements)
    context.fail(Rule::HazardMetadata, {}, "the ID of the element '{}' is not its place in its signature", name);
  for (const ops::SignatureKind signature : ops::signatureKinds)
    if (!elementsOf(facts.entry.signatures, signature).empty())
      SignatureChecker(context, facts, signature).check();
}

} // namespace dxilc::validate
