#include "hlsl/lower/core/entry_points.h"

namespace dxilc::lower {

ir::EntryPoint describeEntryPoint(const Unit& unit, const sema::Shader& shader) {
  const sema::Function& function = *shader.function;
  ir::EntryPoint entry{.name = function.name, .loc = function.loc, .properties = shader.properties};
  // Of several, the last counts.
  for (const sema::Attribute& attribute : function.attributes) {
    if (attribute.kind == sema::AttributeKind::RootSignature) {
      entry.rootSignature = attribute.arguments[0].text;
      entry.rootSignatureLoc = attribute.loc;
    }
  }
  entry.waveOpsIncludeHelperLanes = shader.properties.stage == Stage::Pixel &&
                                    unit.module.target.shaderModel.atLeast(6, 7) &&
                                    sema::find(function.attributes, sema::AttributeKind::WaveOpsIncludeHelperLanes);
  return entry;
}

} // namespace dxilc::lower
