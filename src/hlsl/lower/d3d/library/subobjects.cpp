#include "hlsl/lower/d3d/library/subobjects.h"

#include "base/lists.h"

namespace dxilc::lower::d3d {
namespace {

using ops::SubobjectKind;

SubobjectKind subobjectKindOf(sema::ObjectKind kind) {
  using enum sema::ObjectKind;
  switch (kind) {
  case StateObjectConfig: return SubobjectKind::StateObjectConfig;
  case GlobalRootSignature: return SubobjectKind::GlobalRootSignature;
  case LocalRootSignature: return SubobjectKind::LocalRootSignature;
  case SubobjectToExportsAssociation: return SubobjectKind::ExportsAssociation;
  case RaytracingShaderConfig: return SubobjectKind::RaytracingShaderConfig;
  case RaytracingPipelineConfig: return SubobjectKind::RaytracingPipelineConfig;
  case RaytracingPipelineConfig1: return SubobjectKind::RaytracingPipelineConfig1;
  default: return SubobjectKind::HitGroup;
  }
}

ops::Subobject describeSubobject(const sema::Variable& variable) {
  const sema::Exprs fields = variable.initializer->as<sema::ConstructExpr>().operands;
  ops::Subobject subobject{subobjectKindOf(variable.type->object), variable.name};
  subobject.loc = fields.front()->loc;
  for (size_t i = 0; i < fields.size(); ++i) {
    if (const auto* string = fields[i]->tryAs<sema::StringExpr>())
      subobject.strings.push_back(string->text);
    else
      subobject.numbers[i] = static_cast<u32>(fields[i]->as<sema::ConstantExpr>().components[0].bits);
  }

  const bool isProcedural = variable.type->is(sema::ObjectKind::ProceduralPrimitiveHitGroup);
  if (subobject.kind == SubobjectKind::HitGroup) {
    subobject.numbers[0] = isProcedural;
    subobject.strings.resize(3);
  } else if (subobject.kind == SubobjectKind::ExportsAssociation) {
    const std::vector<std::string_view> exports = splitList(subobject.strings.back(), ';');
    subobject.strings.pop_back();
    subobject.strings.insert(subobject.strings.end(), exports.begin(), exports.end());
  }
  return subobject;
}

} // namespace

void addSubobjects(const Unit& unit) {
  for (const sema::Variable* variable : unit.program.globals)
    if (variable->storage == sema::Storage::Subobject)
      unit.module.subobjects.push_back(describeSubobject(*variable));
}

} // namespace dxilc::lower::d3d
