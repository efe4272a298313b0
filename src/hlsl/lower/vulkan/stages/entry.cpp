#include "hlsl/lower/vulkan/stages/entry.h"

#include "hlsl/lower/core/slices.h"
#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/attributes.h"
#include "hlsl/lower/vulkan/typed_memory.h"
#include "hlsl/lower/vulkan/variables.h"

namespace dxilc::lower::vulkan {

namespace {

/// Whether its value may change while a shader runs.
bool isVolatile(spv::BuiltIn builtin, Stage stage, Version spirv) {
  using enum spv::BuiltIn;
  if (builtin == HelperInvocation)
    return spirv.atLeast(1, 6);
  if (builtin == RayTmaxKHR)
    return stage == Stage::Intersection;
  const bool isOfWave = builtin == SubgroupSize || builtin == SubgroupLocalInvocationId ||
                        (builtin >= SubgroupEqMask && builtin <= SubgroupLtMask);
  return isOfWave && sema::isRayStage(stage) && stage != Stage::AnyHit;
}

} // namespace

Entry::Entry(ir::Module& module, const sema::Shader& source) : shader(source), module_(module) {
  point().declaration = module.declarations->add({spv::Op::OpEntryPoint});
}

void Entry::addMode(const ir::Words& words, spv::Op op) {
  if (std::ranges::count(modes_, words) == 0)
    declaration().note(op, modes_.emplace_back(words));
}

void Entry::require(sema::Attributes attributes) {
  if (attributes.empty() || std::ranges::count(required_, attributes.data()) != 0)
    return;
  required_.push_back(attributes.data());
  addRequirements(declaration(), attributes);
}

Entry::Variable Entry::builtin(Context& context, spv::BuiltIn which, spv::StorageClass storage, const Type* type,
                               bool* isNew) {
  const auto [known, isFirst] = builtins_.try_emplace({which, storage});
  if (isNew)
    *isNew = isFirst;
  if (!isFirst)
    return known->second;
  const bool isInput = storage == spv::StorageClass::Input;
  const bool changes = isInput && isVolatile(which, context.stage, module_.target.spirv);
  Declaration variable = variableOf(context, type, storage, {});
  variable.decorate({spv::Decoration::BuiltIn, which});
  if (isInput && context.stage == Stage::Pixel && !sema::isFloat(type->innermost()->scalar))
    variable.decorate({spv::Decoration::Flat});
  if (changes && !abiOf(context).options.usesVulkanMemoryModel)
    variable.decorate({spv::Decoration::Volatile});
  const u32 resource = addVariable(module_, std::move(variable), !isInput || changes);
  module_.resources[resource].properties.globallyCoherent = changes && abiOf(context).options.usesVulkanMemoryModel;
  if (!isInput)
    keep(resource);
  return known->second = {resource, type};
}

const Place* Entry::placeOfBuiltin(Context& context, spv::BuiltIn which, spv::StorageClass storage, const Type* type) {
  const Variable variable = builtin(context, which, storage, type);
  const Place* place = placeOfVariable(context, variable.type, variable.resource);
  return variable.type->plain == type->plain ? place : viewAs(context, type, place);
}

Entry::Outgoing Entry::outgoing(Context& context, spv::StorageClass storage, const Type* type, std::string_view name) {
  if (const auto known = outgoing_.find({storage, type->plain}); known != outgoing_.end())
    return known->second;
  // The entry points of a module share the locations.
  const auto isAlike = [&](const ir::Resource& other) {
    return (*module_.declarations)[other.variable].storage() == storage;
  };
  const auto number = static_cast<u32>(std::ranges::count_if(module_.resources, isAlike));
  Declaration variable = variableOf(context, type, storage, name);
  if (storage == spv::StorageClass::RayPayloadKHR || storage == spv::StorageClass::CallableDataKHR)
    variable.decorate({spv::Decoration::Location, number});
  return outgoing_[{storage, type->plain}] = {addVariable(module_, std::move(variable), true), number};
}

void Entry::prepareInterlock(Context& context) {
  firstInstruction_ = module_.declarations->add({spv::Op::OpNop});
  context.builder.make(Op::NativeBarrier, {}, static_cast<u32>(firstInstruction_), Values());
}

void Entry::beginInterlock(Context& context) {
  if (context.stage != Stage::Pixel)
    context.fail("only a pixel shader can use a rasterizer-ordered view");
  if (std::exchange(isInterlocked_, true))
    return;
  if (context.builder.depth() == 0)
    Native(context, spv::Op::OpBeginInvocationInterlockEXT).emit(Op::NativeBarrier);
  else
    (*module_.declarations)[firstInstruction_].op = spv::Op::OpBeginInvocationInterlockEXT;
}

void Entry::endInterlock(Context& context) {
  using enum spv::ExecutionMode;
  if (!isInterlocked_)
    return;
  Native(context, spv::Op::OpEndInvocationInterlockEXT).emit(Op::NativeBarrier);
  addMode({reads(spv::BuiltIn::SampleId)         ? SampleInterlockOrderedEXT
           : reads(spv::BuiltIn::ShadingRateKHR) ? ShadingRateInterlockOrderedEXT
                                                 : PixelInterlockOrderedEXT});
}

} // namespace dxilc::lower::vulkan
