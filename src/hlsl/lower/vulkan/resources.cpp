#include "hlsl/lower/vulkan/resources.h"

#include "base/text.h"
#include "hlsl/lower/core/bound_resources.h"
#include "hlsl/lower/core/frame.h"
#include "hlsl/lower/vulkan/abi.h"
#include "hlsl/lower/vulkan/images.h"
#include "hlsl/lower/vulkan/typed_memory.h"
#include "hlsl/lower/vulkan/variables.h"

namespace dxilc::lower::vulkan {

using sema::AttributeKind;
using sema::ObjectKind;

namespace {

constexpr u32 maxBindingsOfVariable = 1U << 16;

bool mayHaveCounter(const Type* type) {
  return type->is(sema::ObjectClass::Uav) && resourceKindOf(type) == ops::ResourceKind::StructuredBuffer;
}

class CountedPlace final : public BoundPlace {
public:
  using BoundPlace::BoundPlace;

  Values loadToKeep(Context& context) const override {
    abiOf(context).resources.reserveCounter(static_cast<u32>(*context.bitsOf(range_)));
    return load(context);
  }
};

/// The storage of a block that has no binding.
std::optional<spv::StorageClass> unboundStorageOf(sema::Attributes attributes) {
  if (sema::find(attributes, AttributeKind::VkPushConstant))
    return spv::StorageClass::PushConstant;
  if (sema::find(attributes, AttributeKind::VkShaderRecordExt) ||
      sema::find(attributes, AttributeKind::VkShaderRecordNv))
    return spv::StorageClass::ShaderRecordBufferKHR;
  return std::nullopt;
}

bool alwaysHasCounter(const Type* type) {
  return type->is(ObjectKind::AppendStructuredBuffer) || type->is(ObjectKind::ConsumeStructuredBuffer);
}

/// Zero for the kinds that -fvk-auto-shift-bindings leaves alone.
char registerLetterOf(const Type* type) {
  const bool isShifted = type->isResource() && !type->is(ObjectKind::TextureBuffer) && !isSubpassInput(type) &&
                         !type->is(ObjectKind::RaytracingAccelerationStructure);
  return isShifted ? "tubs"[static_cast<u32>(sema::classOf(type->object))] : '\0';
}

/// As in `rwtexture2d:<float4>`.
void recordUserType(Declaration& variable, std::string_view written) {
  const size_t open = std::min(written.find('<'), written.size());
  std::string text(written.substr(0, open));
  std::ranges::transform(text, text.begin(), toLowerCase);
  if (open != written.size())
    text.append(":").append(written.substr(open));
  variable.note(spv::Op::OpDecorateString, {spv::Decoration::UserTypeGOOGLE}, text);
}

std::optional<spv::ImageFormat> givenFormatOf(Context& context, const Type* image, sema::Attributes attributes) {
  const sema::Attribute* given = sema::find(attributes, AttributeKind::VkImageFormat);
  if (!given)
    return std::nullopt;
  const std::optional<spv::ImageFormat> format = imageFormatNamed(given->arguments[0].text, image->element->scalar);
  if (!format)
    context.diagnostics.fatal(given->loc, "'{}' is no image format for texels of '{}'", given->arguments[0].text,
                              sema::spell(image->element));
  return format;
}

/// SPIR-V has no arrays of arrays of descriptors. Zero if it has no bound.
u32 descriptorCountOf(const Type* type) {
  return type->is(TypeKind::Array) ? type->count * descriptorCountOf(type->element) : 1;
}

} // namespace

Resources::Resources(const sema::Program& program, const ops::VulkanOptions& options, ir::Module& module,
                     Shapes& shapes, Diagnostics& diagnostics)
    : program_(program), options_(options), module_(module), shapes_(shapes), diagnostics_(diagnostics),
      blocks_(program.buffers.size() + 1), globals_(program.globals.size()) {
  for (const sema::BufferBlock* buffer : program.buffers)
    blockOf(buffer).source = buffer;
  countsElements_ =
      options.flattensResourceArrays || std::ranges::any_of(program.globals, [](const sema::Variable* variable) {
        return variable->storage == sema::Storage::Uniform && variable->type->innermost()->is(TypeKind::Struct) &&
               sema::holdsHandles(variable->type);
      });
  for (const sema::Variable* variable : program.globals) {
    if (variable->storage != sema::Storage::Uniform)
      continue;
    list(*variable);
    if (const sema::BufferBlock* buffer = variable->global->buffer; buffer && variable == buffer->members.back())
      listBlock(blockOf(buffer));
  }
}

u32 Resources::bind(Binding binding) {
  bindings_.push_back(binding);
  return static_cast<u32>(bindings_.size() - 1);
}

u32 Resources::countBindings(const Type* type) {
  u64 count = type->isResource();
  if (type->is(TypeKind::Array))
    count = u64{countBindings(type->element)} * std::max(type->count, 1U);
  else if (type->is(TypeKind::Struct) && type->hasObjects())
    for (const Member& member : shapes_.members(type))
      if ((count += countBindings(member.type)) > maxBindingsOfVariable)
        break;
  return static_cast<u32>(std::min<u64>(count, maxBindingsOfVariable + 1));
}

void Resources::list(const sema::Variable& variable) {
  const sema::Attributes attributes = variable.attributes;
  if (unboundStorageOf(attributes) || sema::find(attributes, AttributeKind::VkConstantId))
    return;
  Global& global = globals_[variable.index];
  const Type* inner = variable.type->innermost();
  if (!sema::holdsHandles(inner) && !sema::find(attributes, AttributeKind::VkStorageClass)) {
    Block& block = blockOf(variable.global->buffer);
    if (!block.source && block.variables.empty())
      block.binding = bind({"$Globals", variable.loc, Binding::Globals, 'b'});
    global.position = static_cast<u32>(block.variables.size());
    return block.variables.push_back(&variable);
  }
  if (isSubpassInput(inner) && module_.target.stage != Stage::Pixel && module_.target.stage != Stage::Library)
    return;
  Binding binding{variable.name, variable.loc, Binding::Plain, registerLetterOf(inner), variable.global->binding,
                  attributes};
  binding.count = countsElements_ ? std::max(countBindings(variable.type), 1U) : 1;
  if (binding.count > maxBindingsOfVariable)
    diagnostics_.fatal(variable.loc, "'{}' holds more than {} resources", variable.name, maxBindingsOfVariable);
  global.binding = bind(binding);
  if (alwaysHasCounter(inner))
    global.counter = bind({variable.name, variable.loc, Binding::Counter, 0, binding.written, attributes});
}

void Resources::listBlock(Block& block) {
  const sema::BufferBlock& source = *block.source;
  if (!block.variables.empty() && !unboundStorageOf(source.attributes))
    block.binding = bind({source.name, source.loc, Binding::Plain, source.isTextureBuffer ? 't' : 'b', source.binding,
                          source.attributes});
}

u32 Resources::declareBlock(Context& context, Block& block) {
  if (block.resource != none)
    return block.resource;
  Types& types = abiOf(context).types;
  const sema::BufferBlock* source = block.source;
  const std::optional<spv::StorageClass> unbound = source ? unboundStorageOf(source->attributes) : std::nullopt;
  const bool isTextureBuffer = source && source->isTextureBuffer;
  const Types::Block kind = isTextureBuffer ? Types::Block::ReadOnlyStorage : Types::Block::Constants;
  const std::string_view name = source ? source->name : "$Globals";

  std::vector<Part> parts;
  for (const sema::Variable* variable : block.variables) {
    const sema::Register& written = variable->global->binding;
    const bool hasRow = !source && written.letter == 'c';
    parts.push_back({variable->type, variable->name, variable->loc, variable->attributes,
                     hasRow ? written.number * sema::layoutRowSize : variable->global->packOffset});
  }
  const Packing packing = unbound ? types.storage : isTextureBuffer ? types.packingOfTextureBuffers() : types.constants;
  if (!source)
    types.layouts.placeAfterRegisters(parts, packing);
  Declaration variable{.op = spv::Op::OpVariable,
                       .type = types.blockOf(fmt::format("type.{}", name), parts, packing, kind),
                       .words = {unbound.value_or(types.storageClassOf(kind))},
                       .loc = source ? source->loc : parts[0].loc};
  variable.name(name);
  if (options_.recordsHlsl && source && !unbound)
    recordUserType(variable, isTextureBuffer ? "tbuffer" : "cbuffer");
  block.resource = addConstants(module_, std::move(variable));
  if (!unbound)
    descriptors_[block.resource] = {nullptr, block.binding};
  return block.resource;
}

/// Push constants, or a shader record.
const Place* Resources::declareUnbound(Context& context, const sema::Variable& variable) {
  Types& types = abiOf(context).types;
  const bool isBuffer = variable.type->isResource();
  const Type* contents = isBuffer ? variable.type->element : variable.type;
  const spv::StorageClass storage = *unboundStorageOf(variable.attributes);
  const std::string name = fmt::format("type.{}.{}",
                                       isBuffer                                     ? "ConstantBuffer"
                                       : storage == spv::StorageClass::PushConstant ? "PushConstant"
                                                                                    : "ShaderRecordBufferKHR",
                                       shortNameOf(contents));
  Declaration block{.op = spv::Op::OpVariable,
                    .type = types.blockOf(name, partsOf(shapes_, contents), types.storage, Types::Block::Constants),
                    .words = {storage},
                    .loc = variable.loc};
  block.name(variable.name);
  const u32 resource = addConstants(module_, std::move(block));
  if (isBuffer)
    return context.arena.make<BoundPlace>(variable.type, context.builder.int32(resource), LinearIndex{});
  return placeOfVariable(context, contents, resource, types.storage);
}

/// The type is a resource or an array of them. A heap view has no variable of HLSL.
u32 Resources::declare(Context& context, const Type* type, std::string_view name, const sema::Variable* variable,
                       const Descriptor& descriptor) {
  Vulkan& abi = abiOf(context);
  const Type* inner = type->innermost();
  const sema::Attributes attributes = variable ? variable->attributes : sema::Attributes();
  const SourceLoc loc = variable ? variable->loc : context.builder.location();
  const std::optional<spv::ImageFormat> format = givenFormatOf(context, inner, attributes);
  const ops::ResourceKind kind = resourceKindOf(inner);
  const bool isCoherent = inner->coherence != sema::Coherence::None;

  Declaration declaration{.op = spv::Op::OpVariable,
                          .type = abi.types.descriptorOf(inner, loc, format),
                          .words = {abi.types.storageClassOf(inner)},
                          .loc = loc};
  if (ops::isTexture(kind) && sema::find(attributes, AttributeKind::VkCombinedImageSampler))
    declaration.type = abi.declarations.intern({spv::Op::OpTypeSampledImage, {}, {declaration.type}});
  if (type != inner)
    declaration.type = abi.declarations.array(declaration.type, descriptorCountOf(type));
  declaration.name(name);
  if (isCoherent && !options_.usesVulkanMemoryModel)
    declaration.decorate({spv::Decoration::Coherent});
  if (ops::isTyped(kind) && sema::isMinPrecision(inner->element->scalar))
    declaration.decorate({spv::Decoration::RelaxedPrecision});
  if (isSubpassInput(inner) && descriptor.binding == none)
    diagnostics_.fatal(loc, "only a pixel shader can read a subpass input");
  if (const std::optional<u32> index = sema::numberOf(attributes, AttributeKind::VkInputAttachmentIndex))
    declaration.decorate({spv::Decoration::InputAttachmentIndex, *index});
  if (options_.recordsHlsl && variable && !variable->global->writtenType.empty() &&
      kind != ops::ResourceKind::Sampler && !sema::isCombinedTexture(inner->object))
    recordUserType(declaration, variable->global->writtenType);
  annotate(context, declaration, attributes);

  const u32 number = kind == ops::ResourceKind::CBuffer
                         ? addConstants(module_, std::move(declaration))
                         : addVariable(module_, std::move(declaration), inner->is(sema::ObjectClass::Uav));
  ir::Resource& resource = module_.resources[number];
  resource.name = module_.arena.save(name);
  resource.properties = {.kind = kind, .isUav = inner->is(sema::ObjectClass::Uav), .globallyCoherent = isCoherent};
  // A store must give every channel of the format.
  if (ops::isTyped(kind))
    resource.properties.detail = ops::ResourceProperties::typedDetail({}, format ? 4 : inner->element->columns);
  if (type != inner)
    resource.dimensions = {module_.arena.make<u32>(type->isUnsized ? ir::Resource::unbounded : descriptorCountOf(type)),
                           1};
  descriptors_[number] = descriptor;
  return number;
}

/// Each resource in a struct is a variable of its own, and with -fspv-flatten-resource-arrays each in an array.
const Place* Resources::declareParts(Context& context, const sema::Variable& variable, const Type* type,
                                     const std::string& name, u32& offset) {
  const Global& global = globals_[variable.index];
  if (type->is(TypeKind::Struct)) {
    const std::span<const Place*> members = context.arena.array<const Place*>(shapes_.members(type).size());
    for (size_t i = 0; const Member& member : shapes_.members(type))
      members[i++] = declareParts(context, variable, member.type, fmt::format("{}.{}", name, nameOf(member)), offset);
    return placeOfMembers(context, type, members);
  }
  if (!type->hasObjects() || type->innermost()->is(sema::ObjectClass::Spirv))
    diagnostics_.fatal(variable.loc, "for Vulkan, '{}' cannot hold both resources and data", variable.name);
  if (type->is(TypeKind::Array) && type->count != 0 &&
      (options_.flattensResourceArrays || !type->innermost()->isResource())) {
    std::vector<Value> slots;
    for (u32 i = 0; i < type->count; ++i)
      std::ranges::copy(
          declareParts(context, variable, type->element, fmt::format("{}[{}]", name, i), offset)->load(context),
          std::back_inserter(slots));
    return placeOf(context, type, context.arena.copy(slots));
  }
  const Type* inner = type->innermost();
  const u32 resource =
      declare(context, type, name, &variable, {inner, global.binding, offset, offset == 0 ? global.counter : none});
  offset += countBindings(type);
  const Value range = context.builder.int32(resource);
  if (mayHaveCounter(type))
    return context.arena.make<CountedPlace>(type, range, LinearIndex{});
  return context.arena.make<BoundPlace>(type, range, LinearIndex{});
}

const Place* Resources::locate(Context& context, const sema::Variable& variable) {
  Global& global = globals_[variable.index];
  if (global.place)
    return global.place;
  const NodeScope scope(context, variable.loc);
  if (sema::find(variable.attributes, AttributeKind::VkConstantId))
    return global.place = placeOfSpecializationConstant(context, variable);
  if (unboundStorageOf(variable.attributes))
    return global.place = declareUnbound(context, variable);
  if (const Place* memory = declareMemory(context, variable)) {
    using enum spv::StorageClass;
    const u32 resource = *wholeResourceOf(context, memory);
    if (const spv::StorageClass storage = declarationOf(module_, resource).storage();
        storage == UniformConstant || storage == Uniform || storage == StorageBuffer)
      descriptors_[resource] = {nullptr, global.binding};
    return global.place = memory;
  }
  if (u32 offset = 0; sema::holdsHandles(variable.type))
    return global.place = declareParts(context, variable, variable.type, std::string(variable.name), offset);
  const u32 block = declareBlock(context, blockOf(variable.global->buffer));
  return global.place = placeIn(context, variable.type,
                                {context.list({context.builder.int32(block), context.builder.int32(0)}),
                                 abiOf(context).types.constants, false},
                                context.single(context.builder.int32(global.position)));
}

std::vector<Declared> Resources::declareAll(Context& context) {
  for (const sema::Variable* variable : program_.globals)
    if (globals_[variable->index].binding != none)
      locate(context, *variable);
  for (Block& block : blocks_)
    if (block.binding != none)
      declareBlock(context, block);
  std::vector<Declared> variables;
  for (const auto& [resource, descriptor] : descriptors_) {
    const bool isCombinedSampler =
        module_.resources[resource].properties.kind == ops::ResourceKind::Sampler &&
        sema::find(bindings_[descriptor.binding].attributes, AttributeKind::VkCombinedImageSampler);
    if (!isCombinedSampler)
      variables.push_back(module_.resources[resource].variable);
  }
  return variables;
}

u32 Resources::addHeapView(Context& context, Heap heap, const Type* type) {
  const std::string_view name = heap == Heap::Samplers ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap";
  u32& binding = heaps_[heap == Heap::Samplers];
  if (binding == none)
    binding =
        bind({name, context.builder.location(), heap == Heap::Samplers ? Binding::SamplerHeap : Binding::ResourceHeap});
  const u32 resource = declare(context, context.types.unsizedArray(type), name, nullptr, {type, binding});
  if (alwaysHasCounter(type))
    reserveCounter(resource);
  return resource;
}

u32 Resources::reserveCounter(u32 resource) {
  Descriptor& descriptor = descriptors_.at(resource);
  if (descriptor.counter != none)
    return descriptor.counter;
  const Binding buffer = bindings_[descriptor.binding];
  if (buffer.kind == Binding::Plain)
    return descriptor.counter = bind({buffer.name, buffer.loc, Binding::Counter, 0, buffer.written, buffer.attributes});
  if (heaps_.back() == none)
    heaps_.back() = bind({buffer.name, buffer.loc, Binding::CounterHeap});
  return descriptor.counter = heaps_.back();
}

void Resources::useCounter(const Context& context, const Type* buffer, Value range) {
  if (const std::optional<u64> resource = context.bitsOf(range))
    declareCounter(context, static_cast<u32>(*resource));
  else if (std::ranges::count(countedTypes_, buffer->plain) == 0)
    countedTypes_.push_back(buffer->plain);
}

void Resources::declareCounter(const Unit& unit, u32 resource) {
  Vulkan& abi = abiOf(unit);
  ir::Resource& buffer = module_.resources[resource];
  if (buffer.counter != Declared::None)
    return;
  reserveCounter(resource);
  Declaration counter{.op = spv::Op::OpVariable,
                      .type = abi.types.counterBlock(),
                      .words = {abi.types.storageClassOf(Types::Block::Storage)},
                      .loc = buffer.loc};
  if (!buffer.dimensions.empty())
    counter.type = abi.declarations.array(counter.type, buffer.count() == ir::Resource::unbounded ? 0 : buffer.count());
  counter.name(fmt::format("counter.var.{}", buffer.name));
  if (buffer.properties.globallyCoherent && !options_.usesVulkanMemoryModel)
    counter.decorate({spv::Decoration::Coherent});
  buffer.counter = abi.declarations.add(std::move(counter));
  if (options_.recordsHlsl)
    declarationOf(module_, resource).note(spv::Op::OpDecorateId, {spv::Decoration::CounterBuffer, buffer.counter});
}

ops::DescriptorSlot Resources::slotOf(const Descriptor& descriptor) const {
  const ops::DescriptorSlot first = bindings_[descriptor.binding].slot;
  return {first.binding + descriptor.offset, first.set};
}

/// A sampler that is combined with a texture shares that one's variable.
void Resources::combineSamplers(const Unit& unit) {
  std::map<std::pair<u32, u32>, Declared> textures;
  for (const bool takesSamplers : {false, true}) {
    for (const auto& [number, descriptor] : descriptors_) {
      ir::Resource& resource = module_.resources[number];
      if ((resource.properties.kind == ops::ResourceKind::Sampler) != takesSamplers ||
          !sema::find(bindings_[descriptor.binding].attributes, AttributeKind::VkCombinedImageSampler))
        continue;
      const ops::DescriptorSlot slot = slotOf(descriptor);
      Declared& texture = textures[{slot.set, slot.binding}];
      if (takesSamplers && texture == Declared::None)
        unit.diagnostics.error(resource.loc, "'{}' is used without a combined texture of its set and binding",
                               resource.name);
      resource.variable = takesSamplers ? texture : texture = resource.variable;
    }
  }
}

void Resources::finish(const Unit& unit) {
  for (const auto& [resource, descriptor] : descriptors_)
    if (descriptor.type && std::ranges::count(countedTypes_, descriptor.type->plain) != 0)
      declareCounter(unit, resource);
  assignSlots(bindings_, options_, diagnostics_);
  const auto decorate = [&](Declared variable, ops::DescriptorSlot slot) {
    (*module_.declarations)[variable]
        .decorate({spv::Decoration::DescriptorSet, slot.set})
        .decorate({spv::Decoration::Binding, slot.binding});
  };
  for (const auto& [number, descriptor] : descriptors_) {
    const ir::Resource& resource = module_.resources[number];
    decorate(resource.variable, slotOf(descriptor));
    if (resource.counter != Declared::None)
      decorate(resource.counter, bindings_[descriptor.counter].slot);
  }
  combineSamplers(unit);
}

} // namespace dxilc::lower::vulkan
