#include "import/llvm/resources.h"

#include "import/llvm/dialects.h"
#include "import/llvm/flow_plan.h"
#include "import/llvm/reflection.h"
#include "import/llvm/unsupported.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/IntrinsicsDirectX.h>
#include <llvm/IR/Module.h>
#include <map>
#include <set>

namespace dxilc::llvm_import {
namespace {

/// Those of a call that makes a handle, less the index: two numbers that identify the range, its size and its name.
using BindingOperands = std::array<const llvm::Value*, 4>;
constexpr u32 mostMergedBindings = 4096;

bool makesHandle(const llvm::Value* value) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(value);
  return call && (call->getIntrinsicID() == llvm::Intrinsic::dx_resource_handlefrombinding ||
                  call->getIntrinsicID() == llvm::Intrinsic::dx_resource_handlefromimplicitbinding);
}

/// The operands on each side of a phi or select. Those that are chosen at the same place are chosen together.
void appendAlternatives(const BindingOperands& operands, const llvm::Value* choice,
                        std::vector<BindingOperands>& list) {
  if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(choice)) {
    for (const llvm::BasicBlock* block : phi->blocks())
      for (const llvm::Value*& operand : list.emplace_back(operands))
        operand = operand->DoPHITranslation(phi->getParent(), block);
    return;
  }
  const auto* select = llvm::dyn_cast<llvm::SelectInst>(choice);
  if (!select)
    fail("the register, space and size of a resource must be constants");
  for (const u32 side : {1, 2})
    for (const llvm::Value*& operand : list.emplace_back(operands))
      if (const auto* other = llvm::dyn_cast<llvm::SelectInst>(operand);
          other && other->getCondition() == select->getCondition())
        operand = other->getOperand(side);
}

std::string_view textAt(const llvm::Value* pointer) {
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(pointer);
  const auto* text = variable && variable->hasInitializer()
                         ? llvm::dyn_cast<llvm::ConstantDataArray>(variable->getInitializer())
                         : nullptr;
  return text && text->isCString() ? std::string_view(text->getAsCString()) : std::string_view();
}

} // namespace

ResourceType ResourceType::of(llvm::Type* handle) {
  const auto* type = llvm::dyn_cast<llvm::TargetExtType>(handle);
  const auto is = [&](llvm::StringRef name, u32 flagCount) {
    return type && type->getName() == name && type->getNumTypeParameters() == 1 &&
           type->getNumIntParameters() == flagCount;
  };
  const auto flag = [&](u32 position) { return type->getIntParameter(position) != 0; };
  using enum ops::ResourceKind;
  if (is("dx.RawBuffer", 2))
    return {type->getTypeParameter(0)->isIntegerTy(8) ? RawBuffer : StructuredBuffer, type->getTypeParameter(0),
            flag(0), flag(1)};
  if (is("dx.TypedBuffer", 3))
    return {TypedBuffer, type->getTypeParameter(0), flag(0), flag(1), flag(2)};
  if (is("dx.CBuffer", 0) &&
      (type->getTypeParameter(0)->isStructTy() || RowLayout::of(type->getTypeParameter(0)).record))
    return {CBuffer, type->getTypeParameter(0)};
  if (is("dx.Texture", 4))
    if (const auto kind = static_cast<ops::ResourceKind>(std::min(type->getIntParameter(3), 255U));
        ops::isTexture(kind) && !ops::isMultisampled(kind))
      return {kind, type->getTypeParameter(0), flag(0), flag(1), flag(2)};
  if (type && type->getName() == "dx.Sampler" && type->getNumIntParameters() == 1)
    return {.kind = Sampler, .compares = type->getIntParameter(0) == static_cast<u32>(ops::SamplerKind::Comparison)};
  fail("'{}' is not a kind of resource that is supported", spell(handle));
}

ResourceType ResourceType::withMemory(llvm::Type* handle) {
  const ResourceType type = of(handle);
  if (!type.element)
    fail("a sampler has no elements");
  return type;
}

bool makesResourcePointer(const llvm::CallInst& call) {
  return call.getIntrinsicID() == llvm::Intrinsic::dx_resource_getpointer ||
         (call.getCalledOperand()->getName().starts_with(texelPointerName) && call.getType()->isPointerTy() &&
          call.arg_size() == 2);
}

struct Resources::Binding {
  const llvm::CallInst* call;
  bool isImplicit;
  std::array<u32, 2> key;
  u32 count;
  std::string_view name;

  u32 space() const { return key[isImplicit ? 1 : 0]; }
  /// Explicit ones come first.
  u64 order() const { return isImplicit ? key[0] + u64{1} : 0; }
};

Resources::Resources(const llvm::Module& source, ir::Module& module, Shapes& shapes)
    : module_(module), shapes_(shapes), fieldNames_(source) {
  const llvm::NamedMDNode* buffers = source.getNamedMetadata("hlsl.cbs");
  for (u32 i = 0; buffers && i < buffers->getNumOperands(); ++i) {
    const llvm::MDNode& list = *buffers->getOperand(i);
    const auto variableAt = [&](size_t position) {
      return position < list.getNumOperands()
                 ? llvm::mdconst::dyn_extract_or_null<llvm::GlobalVariable>(list.getOperand(static_cast<u32>(position)))
                 : nullptr;
    };
    const llvm::GlobalVariable* buffer = variableAt(0);
    if (!buffer)
      continue;
    const ResourceType type = ResourceType::of(buffer->getValueType());
    if (type.kind != ops::ResourceKind::CBuffer)
      fail("'{}' is listed in !hlsl.cbs, but is not a constant buffer", buffer->getName().str());
    std::vector<std::string_view>& names = memberNames_[buffer->getValueType()];
    for (const StructMember& member : membersOf(shapes, type.element)) {
      const llvm::GlobalVariable* variable = variableAt(names.size() + 1);
      names.emplace_back(variable ? variable->getName() : "");
      if (variable)
        members_[variable] = {buffer, member.offset};
    }
  }
}

void Resources::enumerate(const llvm::CallInst& call, std::vector<Binding>& bindings) {
  std::vector<BindingOperands> pending{
      {call.getArgOperand(0), call.getArgOperand(1), call.getArgOperand(2), call.getArgOperand(4)}};
  const bool isImplicit = call.getIntrinsicID() == llvm::Intrinsic::dx_resource_handlefromimplicitbinding;
  std::set<BindingOperands> seen;
  while (!pending.empty()) {
    const BindingOperands operands = pending.back();
    pending.pop_back();
    if (!seen.insert(operands).second || llvm::isa<llvm::UndefValue>(operands[0]))
      continue;
    if (seen.size() > mostMergedBindings)
      fail("a handle may come from more than {} bindings", mostMergedBindings);
    const auto numbers = std::span(operands).first(3);
    if (const auto choice = llvm::find_if_not(numbers, llvm::IsaPred<llvm::ConstantInt>); choice != numbers.end()) {
      appendAlternatives(operands, *choice, pending);
      continue;
    }
    const auto at = [&](u32 i) { return static_cast<u32>(llvm::cast<llvm::ConstantInt>(numbers[i])->getZExtValue()); };
    bindings.push_back({&call, isImplicit, {at(0), at(1)}, at(2), textAt(operands[3])});
  }
}

void Resources::collect(std::span<const FlowPlan> functions) {
  std::vector<Binding> bindings;
  for (const FlowPlan& function : functions) {
    for (const FlowPlan::Node& node : function.nodes()) {
      for (const llvm::Instruction& instruction : *node.block) {
        if (!makesHandle(&instruction))
          continue;
        candidates_[llvm::cast<llvm::CallInst>(&instruction)];
        blaming(instruction, [&] { enumerate(llvm::cast<llvm::CallInst>(instruction), bindings); });
      }
    }
  }
  std::ranges::stable_sort(bindings, {}, &Binding::order);

  std::map<std::tuple<const llvm::Type*, bool, std::array<u32, 2>>, u32> ranges;
  for (const Binding& binding : bindings) {
    const auto [range, isNew] = ranges.try_emplace({binding.call->getType(), binding.isImplicit, binding.key});
    u32& number = range->second;
    if (isNew)
      blaming(*binding.call, [&] { number = addRange(binding); });
    candidates_[binding.call].push_back({number, binding.key});
  }
}

u32 Resources::addRange(const Binding& binding) {
  const u32 range = static_cast<u32>(module_.resources.size());
  ir::Resource resource{.space = binding.space()};
  resource.name =
      module_.arena.save(binding.name.empty() ? fmt::format("resource{}", range) : std::string(binding.name));
  if (!binding.isImplicit)
    resource.firstRegister = binding.key[1];
  if (binding.count != 1)
    resource.dimensions = {module_.arena.make<u32>(binding.count == 0 ? ir::Resource::unbounded : binding.count), 1};
  llvm::Type* handle = binding.call->getType();
  resource.type = describeResource(shapes_, module_.arena, fieldNames_, ResourceType::of(handle), resource.name,
                                   memberNames_[handle]);
  resource.properties = resource.type->properties;
  resource.resourceClass = resource.properties.resourceClass();
  module_.resources.push_back(resource);
  handleTypes_.push_back(handle);
  return range;
}

SmallVector<u32, 2> Resources::rangesOf(const llvm::Value& handle) const {
  const auto bound = candidates_.find(llvm::dyn_cast<llvm::CallInst>(&handle));
  if (bound != candidates_.end() && bound->second.size() == 1)
    return {bound->second[0].range};
  SmallVector<u32, 2> ranges;
  for (u32 range = 0; range < handleTypes_.size(); ++range)
    if (handleTypes_[range] == handle.getType())
      ranges.push_back(range);
  return ranges;
}

std::optional<Resources::Member> Resources::memberOf(const llvm::GlobalVariable& variable) const {
  const auto slot = members_.find(&variable);
  if (slot == members_.end())
    return std::nullopt;
  const auto [buffer, offset] = slot->second;
  for (const llvm::User* user : buffer->users())
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(user))
      if (const auto found = candidates_.find(llvm::dyn_cast<llvm::CallInst>(store->getValueOperand()));
          found != candidates_.end() && found->second.size() == 1)
        return Member{buffer->getValueType(), found->second[0].range, offset};
  fail("the constant buffer that holds '{}' is never bound", variable.getName().str());
}

} // namespace dxilc::llvm_import
