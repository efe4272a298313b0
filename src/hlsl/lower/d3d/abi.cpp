#include "hlsl/lower/d3d/abi.h"

#include "hlsl/lower/core/flat_memory.h"
#include "hlsl/lower/core/texel_memory.h"
#include "hlsl/lower/d3d/buffer_memory.h"
#include "hlsl/lower/d3d/library/functions.h"
#include "hlsl/lower/d3d/library/library_builtins.h"
#include "hlsl/lower/d3d/stages/shader.h"
#include "hlsl/lower/d3d/stages/stage_builtins.h"

namespace dxilc::lower::d3d {

Direct3D::Direct3D(const sema::Program& program, ir::Module& module, Shapes& shapes)
    : packed(program, sema::LayoutRule::Packed), rows(program, sema::LayoutRule::Rows),
      reflection(program, shapes, packed, rows, module.arena), resources(program, module, shapes, reflection) {}

void Direct3D::lowerEntryPoints(const Unit& unit) {
  if (unit.program.entryPoint)
    lowerShader(unit, unit.program.shaders.front());
  else
    lowerLibrary(unit);
}

std::optional<Operand> Direct3D::tryCall(Context& context, const sema::Function& function,
                                         std::span<const Operand> arguments) {
  if (context.target().stage != Stage::Library || (function.body && !isOutlined(function)))
    return std::nullopt;
  return emitCall(context, function, arguments);
}

const Place* Direct3D::bindGlobal(Context& context, const sema::Variable& variable) {
  return resources.locate(context, variable);
}

const Place* Direct3D::memoryOf(Context& context, const sema::Variable& variable) {
  if (variable.storage != sema::Storage::GroupShared)
    return nullptr;
  const size_t first = context.module.objects.size();
  const Place* memory = makeGroupshared(context, variable.type, variable.global->qualifiedName);
  for (ir::Object& part : std::span(context.module.objects).subspan(first))
    part.isPrivate = context.target().stage == Stage::Library && variable.modifiers.has(sema::Modifier::Static);
  return memory;
}

u32 Direct3D::addHeapView(Context& context, Heap heap, const Type* type) {
  return resources.addHeapView(context, heap, type);
}

const Place* Direct3D::placeOf(Context& context, const ResourcePart& part) {
  switch (resourceKindOf(part.object)) {
  case ops::ResourceKind::CBuffer:
  case ops::ResourceKind::TBuffer: return resources.contentsOf(context, part.object, part.resource);
  case ops::ResourceKind::StructuredBuffer: return structuredElement(context, part);
  case ops::ResourceKind::RawBuffer: return bytesAt(context, part);
  default: return texelAt(context, part);
  }
}

u32 Direct3D::strideOf(const Type* buffer) { return packed.strideOf(buffer->element); }

Rule Direct3D::ruleFor(Builtin builtin) const {
  const Rule rule = stageRule(builtin);
  return rule.handler ? rule : libraryRule(builtin);
}

} // namespace dxilc::lower::d3d
