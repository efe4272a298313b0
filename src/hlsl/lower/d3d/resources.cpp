#include "hlsl/lower/d3d/resources.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/arithmetic.h"
#include "hlsl/lower/d3d/block_layout.h"
#include "hlsl/sema/conversion.h"

namespace dxilc::lower::d3d {
namespace {

constexpr u32 maxResourcesWithinVariable = 1U << 16;
constexpr u32 maxBlockSize = 1U << 30;

u32 cappedCount(u64 count) { return static_cast<u32>(std::min<u64>(count, maxResourcesWithinVariable + 1)); }

bool isLooseConstant(const sema::Variable& variable) {
  const Type* type = variable.type->innermost();
  return variable.storage == sema::Storage::Uniform && !variable.global->buffer &&
         (type->isNumeric() || type->is(TypeKind::Struct));
}

} // namespace

bool isBoundResource(const sema::Variable& variable) {
  return variable.storage == sema::Storage::Uniform && !variable.global->buffer &&
         variable.type->innermost()->isResource();
}

Resources::Resources(const sema::Program& program, ir::Module& module, Shapes& shapes, Reflection& reflection)
    : module_(module), shapes_(shapes), reflection_(reflection), entries_(program.globals.size()) {
  blocks_.push_back({add("$Globals", SourceLoc::None, ops::ResourceClass::CBuffer, {.space = 0}), {}});
  auto nextBlock = program.buffers.begin();
  for (const sema::Variable* variable : program.globals) {
    for (; nextBlock != program.buffers.end() && (*nextBlock)->globalsBefore <= variable->index; ++nextBlock)
      addBlock(**nextBlock);
    if (isBoundResource(*variable))
      addBound(*variable);
    else if (isLooseConstant(*variable))
      looseConstants_.push_back(variable);
  }
  for (; nextBlock != program.buffers.end(); ++nextBlock)
    addBlock(**nextBlock);
  blocks_[0].variables = looseConstants_;
}

u32 Resources::add(std::string_view name, SourceLoc loc, ops::ResourceClass resourceClass,
                   const sema::Register& binding) {
  ir::Resource resource{.name = name, .loc = loc, .resourceClass = resourceClass, .space = binding.space};
  if (binding.letter != 0)
    resource.firstRegister = binding.number;
  module_.resources.push_back(resource);
  return static_cast<u32>(module_.resources.size() - 1);
}

void Resources::addBlock(const sema::BufferBlock& block) {
  const ops::ResourceClass resourceClass =
      block.isTextureBuffer ? ops::ResourceClass::Srv : ops::ResourceClass::CBuffer;
  blocks_.push_back({add(block.name, block.loc, resourceClass, block.binding), block.members});
}

void Resources::addBound(const sema::Variable& variable) {
  entries_[variable.index].resource =
      add(variable.name, variable.loc, resourceClassOf(variable.type->innermost()), variable.global->binding);
  if (sema::holdsContents(variable.type) && variable.type->element->hasObjects())
    buffersWithResources_[entries_[variable.index].resource] = &variable;
  SmallVector<u32> dimensions;
  for (const Type* type = variable.type; type->is(TypeKind::Array); type = type->element)
    dimensions.push_back(type->isUnsized ? ir::Resource::unbounded : type->count);
  module_.resources.back().dimensions = module_.arena.copy(dimensions);
}

u32 Resources::firstWithin(Context& context, const sema::Variable& variable, u32 buffer) {
  const Type* type = isBoundResource(variable) ? variable.type->element : variable.type;
  u32& first = entries_[variable.index].firstWithin;
  if (first != 0 || !type->hasObjects())
    return first;
  if (countWithin(type) > maxResourcesWithinVariable)
    context.fail("'{}' holds more than {} resources", variable.name, maxResourcesWithinVariable);
  context.spend(countWithin(type));
  first = static_cast<u32>(module_.resources.size());
  NextRegisters next;
  for (const sema::Register& binding : variable.global->registers)
    if (const size_t resourceClass = std::string_view("tubs").find(binding.letter); resourceClass < next.size())
      next[resourceClass] = binding.number;
  addWithin(type, std::string(variable.global->qualifiedName), variable.loc, next);
  for (u32 resource = first; resource < module_.resources.size(); ++resource)
    owners_[resource] = {buffer, &variable};
  return first;
}

/// Each resource in a struct or a cbuffer is bound on its own, even an element of an array.
void Resources::addWithin(const Type* type, const std::string& name, SourceLoc loc, NextRegisters& next) {
  if (!type->hasObjects())
    return;
  if (type->is(TypeKind::Array)) {
    for (u32 i = 0; i < type->count; ++i)
      addWithin(type->element, fmt::format("{}.{}", name, i), loc, next);
  } else if (type->is(TypeKind::Struct)) {
    for (const Member& member : shapes_.members(type))
      addWithin(member.type, fmt::format("{}.{}", name, nameOf(member)), loc, next);
  } else if (type->isResource()) {
    describe(add(module_.arena.save(name), loc, resourceClassOf(type), {}), type);
    if (std::optional<u32>& number = next[static_cast<u32>(resourceClassOf(type))])
      module_.resources.back().firstRegister = (*number)++;
  }
}

void Resources::describe(u32 resource, const Type* type) {
  ir::Resource& entry = module_.resources[resource];
  entry.type = reflection_.describe(type);
  entry.properties = entry.type->properties;
}

void Resources::layOut(Context& context, Block& block) {
  block.isLaidOut = true;
  std::vector<u32> offsets(block.variables.size());
  const u32 size = placeVariables(abiOf(context).rows, module_.target, block.variables, offsets);
  const std::span<ir::Field> fields = module_.arena.array<ir::Field>(offsets.size());
  for (size_t i = 0; i < fields.size(); ++i) {
    const sema::Variable& variable = *block.variables[i];
    fields[i] = {
        .name = variable.global->qualifiedName, .type = reflection_.describe(variable.type), .offset = offsets[i]};
    entries_[variable.index].offset = offsets[i];
  }

  ir::Resource& resource = module_.resources[block.resource];
  if (resource.loc == SourceLoc::None)
    resource.loc = block.variables.front()->loc;
  if (size >= maxBlockSize)
    context.fail("'{}' is too large", resource.name);
  const bool isTextureBuffer = resource.resourceClass == ops::ResourceClass::Srv;
  resource.properties = {.kind = isTextureBuffer ? ops::ResourceKind::TBuffer : ops::ResourceKind::CBuffer,
                         .detail = size};
  resource.type = module_.arena.make<ir::DataType>(
      ir::DataType{.kind = ir::DataType::Struct, .name = resource.name, .fields = fields, .size = size});
}

const Place* Resources::locate(Context& context, const sema::Variable& variable) {
  Entry& entry = entries_[variable.index];
  if (isBoundResource(variable)) {
    describe(entry.resource, variable.type->innermost());
    return context.arena.make<BoundPlace>(variable.type, context.builder.int32(entry.resource), LinearIndex{});
  }

  const sema::BufferBlock* buffer = variable.global->buffer;
  Block& block = blocks_[buffer ? buffer->index + 1 : 0];
  if (!block.isLaidOut)
    layOut(context, block);
  return constantsAt(context, variable.type,
                     {context.builder.int32(block.resource), context.builder.int32(0),
                      buffer && buffer->isTextureBuffer, firstWithin(context, variable, block.resource)},
                     entry.offset);
}

const Place* Resources::contentsOf(Context& context, const Type* buffer, Values resource) {
  ConstantSource source{resource[0], resource[1], buffer->is(sema::ObjectKind::TextureBuffer)};
  if (const std::optional<u64> range = buffer->element->hasObjects() ? context.bitsOf(resource[0]) : std::nullopt)
    if (const auto found = buffersWithResources_.find(*range); found != buffersWithResources_.end())
      source.firstResource = firstWithin(context, *found->second, static_cast<u32>(*range));
  return constantsAt(context, buffer->element, source, 0);
}

std::span<const u32> Resources::countsWithin(const Type* structType) {
  if (const auto found = counts_.find(structType->record); found != counts_.end())
    return found->second;
  std::vector<u32> counts{0};
  for (const Member& member : shapes_.members(structType))
    counts.push_back(cappedCount(u64{counts.back()} + countWithin(member.type)));
  return counts_[structType->record] = std::move(counts);
}

u32 Resources::countWithin(const Type* type) {
  if (!type->hasObjects())
    return 0;
  if (type->is(TypeKind::Array))
    return cappedCount(u64{countWithin(type->element)} * type->count);
  return type->is(TypeKind::Struct) ? countsWithin(type).back() : type->isResource();
}

Value Resources::useWithin(Context& context, u32 resource, ResourceUse use) {
  const Owner owner = owners_.at(resource);
  order_.noteUse(module_.resources[resource].rank, owner.buffer, *owner.variable, context.frame, use);
  return context.builder.int32(resource);
}

u32 Resources::addHeapView(Context& context, Heap heap, const Type* type) {
  module_.resources.push_back({.loc = context.builder.location(),
                               .resourceClass = resourceClassOf(type),
                               .properties = reflection_.propertiesOf(type),
                               .isHeapView = true,
                               .isInSamplerHeap = heap == Heap::Samplers});
  return static_cast<u32>(module_.resources.size() - 1);
}

} // namespace dxilc::lower::d3d
