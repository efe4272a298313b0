#include "vulkan-device/interface.h"

#include <spirv/unified1/spirv.hpp11>

namespace dxilc::test::vulkan {
namespace {

using Instruction = std::span<const u32>;
using enum spv::Op;

spv::Op opcodeOf(Instruction instruction) { return static_cast<spv::Op>(instruction[0] & spv::OpCodeMask); }
std::string textAt(const u32& word) { return reinterpret_cast<const char*>(&word); }

void describeImage(Instruction image, Descriptor& descriptor) {
  const bool isArray = image[5] != 0, isStorage = image[7] == 2;
  descriptor.type = isStorage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
  switch (static_cast<spv::Dim>(image[3])) {
  case spv::Dim::Dim1D: descriptor.view = isArray ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D; break;
  case spv::Dim::Dim2D: descriptor.view = isArray ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D; break;
  case spv::Dim::Dim3D: descriptor.view = VK_IMAGE_VIEW_TYPE_3D; break;
  case spv::Dim::Buffer:
    descriptor.type = isStorage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    break;
  default: throw std::runtime_error("cubes are not supported");
  }
}

} // namespace

Interface::Interface(std::span<const u32> module) {
  constexpr u32 headerWords = 5, shift = 1000;
  std::map<u32, Instruction> definitions;
  std::map<u32, std::string> names;
  std::map<u32, Descriptor> bound;
  for (Instruction rest = module.subspan(headerWords); !rest.empty(); rest = rest.subspan(rest[0] >> 16)) {
    switch (opcodeOf(rest)) {
    case OpEntryPoint: entryPoint = textAt(rest[3]); break;
    case OpName: names[rest[1]] = textAt(rest[2]); break;
    case OpDecorate:
      if (static_cast<spv::Decoration>(rest[2]) == spv::Decoration::DescriptorSet)
        bound[rest[1]].set = rest[3];
      if (static_cast<spv::Decoration>(rest[2]) == spv::Decoration::Binding)
        bound[rest[1]].binding = rest[3];
      break;
    case OpTypePointer:
    case OpTypeArray:
    case OpTypeRuntimeArray:
    case OpTypeStruct:
    case OpTypeSampler:
    case OpTypeImage: definitions[rest[1]] = rest; break;
    case OpConstant:
    case OpVariable: definitions[rest[2]] = rest; break;
    default: break;
    }
  }

  for (auto& [id, descriptor] : bound) {
    const Instruction pointer = definitions.at(definitions.at(id)[1]);
    Instruction type = definitions.at(pointer[3]);
    if (opcodeOf(type) == OpTypeArray || opcodeOf(type) == OpTypeRuntimeArray) {
      descriptor.count = opcodeOf(type) == OpTypeArray ? definitions.at(type[3])[3] : 0;
      type = definitions.at(type[2]);
    }
    const bool isUniform = static_cast<spv::StorageClass>(pointer[2]) == spv::StorageClass::Uniform;
    if (opcodeOf(type) == OpTypeImage)
      describeImage(type, descriptor);
    else if (opcodeOf(type) == OpTypeStruct)
      descriptor.type = isUniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;

    const auto owner = std::ranges::find_if(
        bound, [&, name = names[id]](const auto& other) { return "counter.var." + names[other.first] == name; });
    descriptor.isCounter = owner != bound.end();
    const Descriptor& declared = descriptor.isCounter ? owner->second : descriptor;
    if (declared.binding < shift)
      throw std::runtime_error(names[id] + " has no register");
    descriptor.slot = {static_cast<exec::Table>(declared.binding / shift - 1), declared.set, declared.binding % shift};
    descriptors.push_back(descriptor);
  }
}

} // namespace dxilc::test::vulkan
