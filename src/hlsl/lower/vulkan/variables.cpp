#include "hlsl/lower/vulkan/variables.h"

#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/attributes.h"
#include "hlsl/lower/vulkan/typed_memory.h"

namespace dxilc::lower::vulkan {

using sema::AttributeKind;

namespace {

class SpecializedPlace final : public Place {
public:
  SpecializedPlace(const Type* scalar, Declared constant) : Place(scalar), constant_(constant) { isImmutable = true; }

  void read(Context& context, Components, std::span<Value> values) const override {
    Native copy(context, spv::Op::OpCopyObject, abiOf(context).declarations[constant_].type);
    std::ranges::fill(values, copy.word(constant_).emit()[0]);
  }

private:
  Declared constant_;
};

} // namespace

u32 addVariable(ir::Module& module, Declaration variable, bool isWritable) {
  module.resources.push_back({.loc = variable.loc,
                              .resourceClass = isWritable ? ops::ResourceClass::Uav : ops::ResourceClass::Srv,
                              .variable = module.declarations->add(std::move(variable))});
  return static_cast<u32>(module.resources.size() - 1);
}

u32 addConstants(ir::Module& module, Declaration block) {
  const u32 resource = addVariable(module, std::move(block), false);
  module.resources[resource].resourceClass = ops::ResourceClass::CBuffer;
  return resource;
}

Declaration& declarationOf(const ir::Module& module, u32 resource) {
  return (*module.declarations)[module.resources[resource].variable];
}

Declaration variableOf(Context& context, const Type* type, spv::StorageClass storage, std::string_view name) {
  const bool isVarying = storage == spv::StorageClass::Input || storage == spv::StorageClass::Output;
  const SourceLoc loc = context.builder.location();
  Declaration variable{.op = spv::Op::OpVariable,
                       .type = abiOf(context).types.of(type, Packing::None, loc),
                       .words = {storage},
                       .loc = loc};
  if (!name.empty())
    variable.name(name);
  if (type->innermost()->isNumeric() && sema::isMinPrecision(type->innermost()->scalar))
    variable.decorate({spv::Decoration::RelaxedPrecision});
  if (type->innermost()->is(sema::ObjectKind::BufferPointer) && !isVarying)
    variable.decorate({spv::Decoration::AliasedPointer});
  return variable;
}

void annotate(Context& context, Declaration& variable, sema::Attributes attributes) {
  addRequirements(variable, attributes);
  addDecorations(variable, attributes);
  for (const sema::Attribute& attribute : attributes) {
    if (attribute.kind != AttributeKind::VkDecorateId)
      continue;
    ir::Words words{attribute.arguments[0].integer};
    for (const sema::AttributeArgument& argument : attribute.arguments.subspan(1)) {
      const Values value = argument.expr->type->is(TypeKind::Scalar) ? evaluate(context, argument.expr) : Values();
      words.push_back(
          idOfConstant(context, value.empty() ? Value() : value[0], argument.expr->type, "vk::ext_decorate_id"));
    }
    variable.note(spv::Op::OpDecorateId, words);
  }
}

Declared idOfConstant(Context& context, Value value, const Type* type, std::string_view what) {
  Vulkan& abi = abiOf(context);
  if (const std::optional<u64> bits = value ? context.bitsOf(value) : std::nullopt)
    return abi.declarations.constant(abi.types.of(type), *bits);
  if (const ir::Inst* inst = value.isInst() ? &context.builder.body()[value] : nullptr; inst && inst->op == Op::Native)
    if (const Declaration& form = abi.declarations[Declared{inst->immediate}];
        form.op == spv::Op::OpCopyObject && inst->operandCount == 0)
      return form.words[0].id();
  context.fail("'{}' takes only constants and specialisation constants", what);
}

const Place* placeOfSpecializationConstant(Context& context, const sema::Variable& variable) {
  using enum spv::Op;
  Vulkan& abi = abiOf(context);
  const std::optional<u64> bits = context.bitsOf(evaluate(context, variable.initializer)[0]);
  if (!bits)
    context.diagnostics.fatal(variable.loc, "the default value of '{}' must be a constant", variable.name);
  Declaration constant = abi.declarations[abi.declarations.constant(abi.types.of(variable.type), *bits)];
  constant.op = constant.op == OpConstant ? OpSpecConstant : *bits != 0 ? OpSpecConstantTrue : OpSpecConstantFalse;
  constant.name(variable.name)
      .decorate({spv::Decoration::SpecId, *sema::numberOf(variable.attributes, AttributeKind::VkConstantId)});
  return context.arena.make<SpecializedPlace>(variable.type, abi.declarations.intern(std::move(constant)));
}

const Place* declareMemory(Context& context, const sema::Variable& variable) {
  using enum spv::StorageClass;
  const sema::Attributes attributes = variable.attributes;
  for (const auto& [kind, storage] :
       {std::pair(AttributeKind::VkBuiltinInput, Input), std::pair(AttributeKind::VkBuiltinOutput, Output)})
    if (const std::optional<u32> builtin = sema::numberOf(attributes, kind))
      return abiOf(context).entry->placeOfBuiltin(context, static_cast<spv::BuiltIn>(*builtin), storage, variable.type);

  const std::optional<u32> given = sema::numberOf(attributes, AttributeKind::VkStorageClass);
  if (!given && variable.storage != sema::Storage::GroupShared)
    return nullptr;
  Declaration memory =
      variableOf(context, variable.type, given ? static_cast<spv::StorageClass>(*given) : Workgroup, variable.name);
  memory.loc = variable.loc;
  if (!given) {
    memory.stages = groupStages;
    memory.feature = "groupshared memory";
  }
  annotate(context, memory, attributes);
  return placeOfVariable(context, variable.type, addVariable(context.module, std::move(memory), true));
}

} // namespace dxilc::lower::vulkan
