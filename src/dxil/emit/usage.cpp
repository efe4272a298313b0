#include "dxil/emit/usage.h"

#include "ops/signature_access.h"

namespace dxilc::emit {
namespace {

using ir::Op;

class ResourceUseFinder {
public:
  ResourceUseFinder(const ir::Module& module, const ir::Body& body, std::vector<ResourceUse>& uses)
      : module_(module), body_(body), uses_(uses) {}

  void visit(const ir::Inst& inst) {
    switch (inst.op) {
    case Op::Handle: useOf(inst).isUsed = true; return;
    case Op::BufferUpdateCounter: useOfOperand(inst, 0).usesCounter = true; return;
    case Op::SampleCmp:
    case Op::SampleCmpLevelZero:
    case Op::TextureGatherCmp: useOfOperand(inst, 1).compares = true; return;
    case Op::AtomicBinOp:
    case Op::AtomicCompareExchange: useOfOperand(inst, 0).usesAtomic64 |= inst.type == ir::Scalar::I64; return;
    case Op::Extract: return visitExtract(inst);
    default: return;
    }
  }

private:
  ResourceUse& useOf(const ir::Inst& handle) { return uses_[module_.constants[body_.operand(handle, 0)].bits]; }

  ResourceUse& useOfOperand(const ir::Inst& inst, u32 position) {
    const ir::Value handle = body_.operand(inst, position);
    return handle.isInst() && body_[handle].op == Op::Handle ? useOf(body_[handle]) : ofArgument_;
  }

  void visitExtract(const ir::Inst& extract) {
    const ir::Value tuple = body_.operand(extract, 0);
    if (!tuple.isInst() || (body_[tuple].op != Op::CBufferLoadLegacy && body_[tuple].op != Op::BufferLoad))
      return;
    ResourceUse& use = useOfOperand(body_[tuple], 0);
    const u32 laneBytes = std::max(extract.type.width() / 8, module_.target.native16Bit ? 2U : 4U);
    if (const std::optional<u64> row = module_.constants.bitsOf(body_.operand(body_[tuple], 1)))
      use.offsets.push_back(static_cast<u32>(*row * 16 + u64{extract.immediate} * laneBytes));
    else
      use.hasDynamicRow = true;
  }

  const ir::Module& module_;
  const ir::Body& body_;
  std::vector<ResourceUse>& uses_;
  /// Stands for any resource that a library function is given.
  ResourceUse ofArgument_;
};

} // namespace

std::vector<ResourceUse> findResourceUses(const ir::Module& module) {
  std::vector<ResourceUse> uses(module.resources.size());
  for (const ir::Function& function : module.functions) {
    ResourceUseFinder finder(module, function.body, uses);
    for (const ir::Inst& inst : function.body.insts)
      finder.visit(inst);
  }
  for (size_t index = 0; index < uses.size(); ++index)
    if (const ir::Resource& resource = module.resources[index]; resource.isKept) {
      uses[index].isUsed = true;
      uses[index].usesCounter |= resource.properties.isUav && resource.properties.comparisonOrCounter;
    }
  for (const auto [resource, offset] : module.indexedConstants)
    if (uses[resource].hasDynamicRow || module.resources[resource].isKept) {
      uses[resource].offsets.push_back(offset);
      uses[resource].knowsDynamicRows = true;
    }
  return uses;
}

std::optional<SignatureAccess> asSignatureAccess(const ir::Module& module, const ir::Body& body, const ir::Inst& inst) {
  const std::optional<ops::SignatureKind> signature =
      isDxil(inst.op) ? ops::signatureAccessedBy(opcodeOf(inst.op)) : std::nullopt;
  if (!signature)
    return std::nullopt;
  const auto operand = [&](u32 position) { return module.constants.bitsOf(body.operand(inst, position)); };
  return SignatureAccess{*signature, inst.type == ir::Scalar::Void, static_cast<u32>(operand(0).value_or(0)),
                         operand(1), static_cast<u32>(operand(2).value_or(0))};
}

void markSignatureUses(const ir::Module& module, const ir::Body& body, ops::Signatures& signatures) {
  for (const ir::Inst& inst : body.insts) {
    const std::optional<SignatureAccess> access = asSignatureAccess(module, body, inst);
    if (!access || inst.op == Op::LoadOutputControlPoint)
      continue;
    ops::SignatureElement& element = elementsOf(signatures, access->signature)[access->element];
    element.usageMask |= 1U << access->column;
    if (!access->row)
      element.dynamicIndexMask |= 1U << access->column;
  }
}

} // namespace dxilc::emit
