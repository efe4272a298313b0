#include "hlsl/lower/d3d/library/nodes.h"

#include "hlsl/lower/core/calls.h"
#include "hlsl/lower/core/entry_points.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/d3d/stages/signature_memory.h"

namespace dxilc::lower::d3d {
namespace {

Values openPort(Context& context, const Type* type, Op create, u32 position) {
  const Value handle = context.builder.dxil(create, {}, {context.builder.int32(position)});
  return context.single(annotateNodeHandle(context, handle, type, sema::trackingFlagOf(type)));
}

} // namespace

void lowerNode(const Unit& unit, const sema::Shader& node) {
  const sema::Function& function = *node.function;
  // The entry point comes first, since the launch decides which barriers the body may have.
  ir::EntryPoint& entry = unit.module.entryPoints.emplace_back(describeEntryPoint(unit, node));
  entry.function = static_cast<ir::FunctionId>(unit.module.functions.size());
  unit.module.functions.push_back({.name = function.name, .loc = function.loc});
  Context context(unit, unit.module.functions.back().body, Stage::Node);
  context.builder.setLocation(function.loc);

  SignatureBuilder signatures(node, entry.signatures);
  SmallVector<Operand> arguments;
  u32 outputs = 0;
  auto threadId = node.ports.begin();
  for (const sema::Variable* parameter : function.parameters) {
    const Type* type = parameter->type;
    if (type->is(sema::ObjectClass::NodeInput))
      arguments.push_back(openPort(context, type, Op::CreateNodeInputRecordHandle, 0));
    else if (type->is(sema::ObjectClass::NodeOutput))
      arguments.push_back(openPort(context, type, Op::CreateNodeOutputHandle, outputs++));
    else
      arguments.push_back(placeOfPort(context, signatures, *threadId++, type));
  }
  context.globals.beginFunction(context, function);
  expand(context, function, asSpan(arguments));
  context.builder.ret();
}

Value annotateNodeHandle(Context& context, Value handle, const Type* type, u32 moreFlags) {
  const u64 recordSize = type->element ? abiOf(context).packed.of(type->element).size : 0;
  const Value words = context.builder.constant(ir::Scalar::I64, recordSize << 32 | sema::nodeFlagsOf(type) | moreFlags);
  return context.builder.dxil(type->is(sema::ObjectClass::NodeOutput) ? Op::AnnotateNodeHandle
                                                                      : Op::AnnotateNodeRecordHandle,
                              {}, {handle, words});
}

} // namespace dxilc::lower::d3d
