#include "run/testfile/bind.h"

#include "run/exec/error.h"

namespace dxilc::testfile {
namespace {

using container::RootParameterKind;
using exec::refuse;
using exec::Sampler;
using exec::Table;

/// For a Direct3D enumeration, which counts from 1.
template <class Enum> Enum fromOneBased(u32 value, Enum last) {
  if (value - 1 > static_cast<u32>(last))
    refuse("a static sampler has a field out of range");
  return static_cast<Enum>(value - 1);
}

/// A D3D12_FILTER has two bits for each of the mip, magnifying and minifying filters, and the reduction at bit 7.
Sampler samplerOf(const container::StaticSampler& source) {
  const auto address = [](u32 mode) { return fromOneBased(mode, Sampler::Address::MirrorOnce); };
  const u32 reduction = source.filter >> 7 & 3;
  constexpr u32 comparing = 1;
  constexpr u32 transparentBlack = 0, opaqueWhite = 2, opaqueWhiteUint = 4;
  const float grey = source.borderColor == opaqueWhite || source.borderColor == opaqueWhiteUint ? 1 : 0;
  return {.linearMin = (source.filter & 16) != 0,
          .linearMag = (source.filter & 4) != 0,
          .linearMip = (source.filter & 1) != 0,
          .address = {address(source.addressU), address(source.addressV), address(source.addressW)},
          .comparison = reduction == comparing ? fromOneBased(source.comparison, Sampler::Comparison::Always)
                                               : Sampler::Comparison::Never,
          .reduction = static_cast<Sampler::Reduction>(std::max(reduction, comparing) - comparing),
          .minLod = source.minLod,
          .maxLod = source.maxLod,
          .lodBias = source.mipLodBias,
          .border = {grey, grey, grey, source.borderColor == transparentBlack ? 0.0F : 1.0F}};
}

Table tableOf(RootParameterKind kind) {
  return kind == RootParameterKind::Srv   ? Table::ShaderResource
         : kind == RootParameterKind::Uav ? Table::UnorderedAccess
                                          : Table::ConstantBuffer;
}

} // namespace

PipelineBindings::PipelineBindings(const Pipeline& pipeline, const exec::Shader& shader) {
  bindAtOwnSlots(pipeline.heap);
  if (shader.rootSignature) {
    bindRootSignature(pipeline, *shader.rootSignature);
    return;
  }
  if (!pipeline.rootArguments.empty())
    refuse("the pipeline has root parameters but the shader has no root signature");
  for (const std::vector<Descriptor>& table : pipeline.tables)
    bindAtOwnSlots(table);
}

void PipelineBindings::bindAtOwnSlots(const std::vector<Descriptor>& descriptors) {
  for (const auto& [first, elements] : descriptors)
    for (u32 i = 0; i < elements.size(); ++i)
      bound_.bind({first.table, first.space, first.index + i}, elements[i]);
}

void PipelineBindings::bindRootSignature(const Pipeline& pipeline, const container::RootSignature& signature) {
  std::vector<std::optional<Descriptor>> arguments = pipeline.rootArguments;
  if (arguments.empty())
    arguments.resize(pipeline.tables.size());
  if (arguments.size() != signature.parameters.size())
    refuse("the root signature has {} parameters, but the pipeline has {}", signature.parameters.size(),
           arguments.size());

  auto nextTable = pipeline.tables.begin();
  for (size_t i = 0; i < arguments.size(); ++i) {
    const container::RootParameter& parameter = signature.parameters[i];
    const bool wantsTable = parameter.kind == RootParameterKind::DescriptorTable;
    if (wantsTable && !arguments[i] && nextTable != pipeline.tables.end())
      bindTable(parameter.ranges, *nextTable++);
    else if (!wantsTable && arguments[i] && arguments[i]->slot.table == tableOf(parameter.kind))
      bound_.bind({tableOf(parameter.kind), parameter.space, parameter.shaderRegister}, arguments[i]->elements[0]);
    else
      refuse("root parameter {} is not of the kind that the pipeline supplies", i);
  }
  for (const container::StaticSampler& sampler : signature.staticSamplers)
    bound_.bind({Table::Sampler, sampler.space, sampler.shaderRegister},
                staticSamplers_.emplace_back(exec::Resource{.sampler = samplerOf(sampler)}));
}

void PipelineBindings::bindTable(const std::vector<container::DescriptorRange>& ranges,
                                 const std::vector<Descriptor>& table) {
  std::vector<std::pair<Table, exec::Resource*>> entries;
  for (const Descriptor& descriptor : table)
    for (exec::Resource& element : descriptor.elements)
      entries.emplace_back(descriptor.slot.table, &element);

  u64 start = 0;
  for (const container::DescriptorRange& range : ranges) {
    if (range.offset != container::appendedOffset)
      start = range.offset;
    for (u32 i = 0; i < range.count && start + i < entries.size(); ++i)
      if (const auto [kind, resource] = entries[start + i]; static_cast<u32>(kind) == static_cast<u32>(range.kind))
        bound_.bind({kind, range.space, range.baseRegister + i}, *resource);
    start += range.count;
  }
}

} // namespace dxilc::testfile
