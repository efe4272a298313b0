// The part of Writer that declares capabilities and extensions.

#include "spirv/emit/writer.h"

namespace dxilc::spirv {

void Writer::addCapability(Capability capability) {
  if (has(capability))
    return;
  capabilities_.push_back(capability);
  append(Capabilities, spv::Op::OpCapability, {wordOf(capability)});
}

void Writer::addExtension(const Operands& name) {
  if (std::ranges::count(extensions_, name) != 0)
    return;
  extensions_.push_back(name);
  append(Extensions, spv::Op::OpExtension, name);
}

void Writer::require(Capability capability) {
  if (capability == Capability::Shader || !required_.insert(capability).second)
    return;
  addCapability(capability);
  const Availability* availability = availabilityOf(capability);
  if (!availability)
    return;
  if (!targets(availability->earliest))
    fail("{} needs -fspv-target-env={} or later", availability->feature,
         availability->earliest == 3 ? "vulkan1.1" : "vulkan1.1spirv1.4");
  if (!availability->extension.empty() && !targets(availability->coreSince))
    requireExtension(availability->extension, availability->feature);
}

void Writer::requireExtension(std::string_view name, std::string_view feature) {
  if (!options.allows(name))
    fail("{} needs the extension {}, which -fspv-extension does not list", feature, name);
  Operands words;
  appendText(words, name);
  addExtension(words);
}

void Writer::requireForDecoration(std::span<const ir::Word> decoration) {
  using enum spv::Decoration;
  const auto kind = static_cast<spv::Decoration>(decoration[0].value);
  if (kind == BuiltIn && decoration.size() == 2)
    require(capabilityOf(static_cast<spv::BuiltIn>(decoration[1].value), stage_, module.target.spirv));
  require(capabilityOf(kind));
  if (kind == UserTypeGOOGLE)
    requireExtension("SPV_GOOGLE_user_type", "-fspv-reflect");
  if ((kind == UserTypeGOOGLE || kind == UserSemantic || kind == CounterBuffer) && !targets(4))
    requireExtension("SPV_GOOGLE_hlsl_functionality1", "-fspv-reflect");
}

void Writer::requireForType(const ir::Declaration& type) {
  require(capabilityOf(type.op));
  const u32 first = type.words.empty() ? 0 : type.words[0].value;
  switch (type.op) {
  case spv::Op::OpTypeInt:
    if (first != 32)
      require(first == 64 ? Capability::Int64 : first == 16 ? Capability::Int16 : Capability::Int8);
    return;
  case spv::Op::OpTypeFloat:
    if (first != 32 && type.words.size() == 1)
      require(first == 64 ? Capability::Float64 : Capability::Float16);
    return;
  case spv::Op::OpTypeImage: return requireForImage(type);
  case spv::Op::OpTypeAccelerationStructureKHR: usesAccelerationStructure_ = true; return;
  case spv::Op::OpTypePointer:
  case spv::Op::OpTypeForwardPointer:
    if (type.storage() != spv::StorageClass::PhysicalStorageBuffer)
      return;
    require(Capability::PhysicalStorageBufferAddresses);
    if (holds16Bits(type.words[1].id()))
      require(Capability::StorageBuffer16BitAccess);
    return;
  default: return;
  }
}

void Writer::requireForImage(const ir::Declaration& declaration) {
  const ir::ImageType image(declaration);
  if (image.dim == spv::Dim::Buffer)
    require(image.isStorage ? Capability::ImageBuffer : Capability::SampledBuffer);
  if (image.dim == spv::Dim::Dim1D)
    require(image.isStorage ? Capability::Image1D : Capability::Sampled1D);
  if (image.dim == spv::Dim::SubpassData) {
    require(Capability::InputAttachment);
  } else if (image.isStorage && image.isMultisampled) {
    require(Capability::StorageImageMultisample);
    require(image.isArrayed ? Capability::ImageMSArray : Capability::Shader);
  }
  if (declarations.valueType(image.channel) == ir::Scalar::I64)
    require(Capability::Int64ImageEXT);
  require(capabilityOf(image.format));
}

void Writer::requireForVariable(const ir::Declaration& variable) {
  using enum spv::StorageClass;
  const ir::Declaration* block = &declarations[variable.type];
  if (block->op == spv::Op::OpTypeRuntimeArray)
    require(Capability::RuntimeDescriptorArray);
  if (!has(Capability::Int16) && !has(Capability::Float16))
    return;
  if (block->op == spv::Op::OpTypeRuntimeArray || block->op == spv::Op::OpTypeArray)
    block = &declarations[block->words[0].id()];
  const spv::StorageClass storage = variable.storage();
  if (!holds16Bits(variable.type))
    return;
  if (storage == Input || storage == Output)
    require(Capability::StorageInputOutput16);
  else if (storage == PushConstant)
    require(Capability::StoragePushConstant16);
  else if (storage == Uniform && block->findNote(spv::Op::OpDecorate, spv::Decoration::Block))
    require(Capability::UniformAndStorageBuffer16BitAccess);
  else if (storage == Uniform || storage == StorageBuffer)
    require(Capability::StorageBuffer16BitAccess);
}

bool Writer::holds16Bits(Declared type) {
  const ir::Declaration& declaration = declarations[type];
  if (declaration.op == spv::Op::OpTypeInt || declaration.op == spv::Op::OpTypeFloat)
    return declaration.words[0].value == 16;
  if (!declarations.isComposite(type) && declaration.op != spv::Op::OpTypeRuntimeArray)
    return false;
  if (const auto known = holds16Bits_.find(type); known != holds16Bits_.end())
    return known->second;
  const bool holds = std::ranges::any_of(
      declaration.words, [&](ir::Word part) { return part.kind == ir::Word::Id && holds16Bits(part.id()); });
  return holds16Bits_[type] = holds;
}

} // namespace dxilc::spirv
