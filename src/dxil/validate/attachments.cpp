#include "dxil/validate/checks.h"

#include <algorithm>

// The metadata that instructions carry.

namespace dxilc::validate {
namespace {

using dxil::AttachmentKind;
using dxil::MetadataId;
using dxil::MetadataKind;

/// Chains of nodes may be cyclic, and real ones are a few nodes long.
constexpr u32 longestNodeChain = 256;

std::optional<u64> integerIn(const dxil::Module& module, MetadataId node) {
  return module[node].kind == MetadataKind::Value ? module.integerValue(module[node].value) : std::nullopt;
}

/// A type for alias analysis is a name, or has a parent type and perhaps a flag.
bool isSoundAliasType(const dxil::Module& module, MetadataId node) {
  for (u32 step = 0; step < longestNodeChain; ++step) {
    const std::span<const MetadataId> operands = module[node].operands;
    if (operands.size() == 1)
      return module[operands[0]].kind == MetadataKind::String;
    if (operands.empty() || operands.size() > 3 ||
        (operands.size() == 3 && integerIn(module, operands[2]).value_or(2) > 1))
      return false;
    node = operands[1];
  }
  return false;
}

/// A loop's node names itself, and then at most one hint about unrolling or another such node.
bool isSoundLoopNode(const dxil::Module& module, MetadataId node) {
  for (u32 step = 0; step < longestNodeChain; ++step) {
    const std::span<const MetadataId> operands = module[node].operands;
    if (operands.empty() || operands.size() > 2)
      return false;
    if (operands[0] != node) {
      const std::string_view hint = module[operands[0]].text;
      if (step != 0 && hint == "llvm.loop.unroll.count")
        return operands.size() == 2 && integerIn(module, operands[1]);
      return step != 0 && (hint == "llvm.loop.unroll.full" || hint == "llvm.loop.unroll.disable");
    }
    if (operands.size() == 1)
      return true;
    node = operands[1];
  }
  return false;
}

void checkFlowHints(const Site& site, std::span<const MetadataId> operands) {
  using dxil::ControlFlowHint;
  if (!isTerminator(site.instruction.opcode))
    return site.fail(Rule::MetaControlFlowHintNotOnControlFlow,
                     "only a branch or a switch can have a control-flow hint");
  bool branches = false;
  bool flattens = false;
  for (const MetadataId operand : operands.subspan(std::min<size_t>(2, operands.size()))) {
    const u64 hint = integerIn(site.module, operand).value_or(0);
    if (hint == static_cast<u64>(ControlFlowHint::Branch))
      branches = true;
    else if (hint == static_cast<u64>(ControlFlowHint::Flatten))
      flattens = true;
    else if (hint != static_cast<u64>(ControlFlowHint::ForceCase))
      site.fail(Rule::MetaInvalidControlFlowHint, "{} is not a control-flow hint that DXIL keeps", hint);
    else if (site.instruction.opcode != dxil::Opcode::Switch)
      site.fail(Rule::MetaForceCaseOnSwitch, "only a switch can have the attribute forcecase");
  }
  if (branches && flattens)
    site.fail(Rule::MetaBranchFlatten, "a statement cannot have both of the attributes branch and flatten");
}

/// Reads a node of one integer, which must be from `least` to 1.
bool isMarked(const Site& site, const dxil::Attachment& attachment, u64 least) {
  const std::span<const MetadataId> operands = site.module[attachment.node].operands;
  const std::optional<u64> value = operands.size() == 1 ? integerIn(site.module, operands[0]) : std::nullopt;
  if (!value)
    site.fail(Rule::MetaWellFormed, "!{} must hold one integer", site.module.nameOf(attachment.kind));
  else if (*value < least || *value > 1)
    site.fail(Rule::MetaValueRange, "!{} cannot have the value {}", site.module.nameOf(attachment.kind), *value);
  return value == 1U;
}

void checkPrecise(const Site& site, const dxil::Attachment& attachment) {
  const Context& context = site.context;
  const auto is16Bit = [&](ValueId value) {
    return site.typeOf(value) == TypeId::Half || site.typeOf(value) == TypeId::I16;
  };
  if (context.shader.has(dxil::ShaderFlag::LowPrecisionPresent) && !context.native16Bit() &&
      isMarked(site, attachment, 0) && std::ranges::any_of(site.operands, is16Bit))
    site.fail(Rule::InstrMinPrecisionNotPrecise, "a minimum-precision value cannot be precise");
}

void checkNonUniform(const Site& site, const dxil::Attachment& attachment) {
  if (!site.context.shader.isLibrary())
    site.fail(Rule::MetaUsed, "!dx.nonuniform is only for libraries");
  if (site.instruction.opcode != dxil::Opcode::GetElementPtr)
    site.fail(Rule::MetaWellFormed, "!dx.nonuniform is only for getelementptr");
  isMarked(site, attachment, 1);
}

void checkAttachment(const Site& site, const dxil::Attachment& attachment) {
  switch (attachment.kind) {
  case AttachmentKind::Debug:
  case AttachmentKind::Range:
  case AttachmentKind::NoAlias:
  case AttachmentKind::AliasScope: return;
  case AttachmentKind::Precise: return checkPrecise(site, attachment);
  case AttachmentKind::NonUniform: return checkNonUniform(site, attachment);
  case AttachmentKind::ControlFlowHints: return checkFlowHints(site, site.module[attachment.node].operands);
  case AttachmentKind::Tbaa:
  case AttachmentKind::Loop:
    if (!(attachment.kind == AttachmentKind::Tbaa ? isSoundAliasType : isSoundLoopNode)(site.module, attachment.node))
      site.fail(Rule::MetaWellFormed, "!{} does not have a shape that DXIL allows",
                site.module.nameOf(attachment.kind));
    return;
  default: return site.fail(Rule::MetaUsed, "DXIL has no metadata of kind !{}", site.module.nameOf(attachment.kind));
  }
}

} // namespace

void checkAttachments(Body& body) {
  for (const dxil::Attachment& attachment : body.function.attachments)
    checkAttachment(Site(body, attachment.instruction), attachment);
}

} // namespace dxilc::validate
