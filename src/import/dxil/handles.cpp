#include "import/dxil/instructions.h"

// A handle is a range and an index, until an operation uses it.

namespace dxilc::dxil_import {
namespace {

u64 constantPart(const Site& site, size_t position, size_t part = 0) {
  const std::optional<u64> bits = site.builder.constants().bitsOf(site.operand(position)[part]);
  if (!bits)
    fail("operand {} must be a constant", position + 1);
  return *bits;
}

/// The last operand says whether the index may differ between lanes.
Values makeHandle(const Site& site, u32 range, size_t indexPosition) {
  ir::Builder& builder = site.builder;
  const ir::Resource& resource = builder.module().resources[range];
  Value index = resource.isHeapView || !resource.dimensions.empty() ? site.scalar(indexPosition) : builder.int32(0);
  // Outside libraries, an index counts from the start of the space.
  if (!resource.dimensions.empty() && resource.firstRegister.value_or(0) != 0)
    index = builder.binary(Op::Sub, index, builder.int32(*resource.firstRegister));
  if (constantPart(site, site.operands.size() - 1) != 0 && !index.isConstant())
    index = builder.make(Op::NonUniform, Scalar::I32, 0, {index});
  return site.context.pair(builder.int32(range), index);
}

Values annotateHandle(const Site& site) {
  ir::Builder& builder = site.builder;
  Resources& resources = site.context.resources;
  const Values handle = site.operand(0);
  const auto properties = ops::ResourceProperties::decode(static_cast<u32>(constantPart(site, 1, 0)),
                                                          static_cast<u32>(constantPart(site, 1, 1)));
  if (const std::optional<u64> range = builder.constants().bitsOf(handle[0]))
    return site.context.pair(builder.int32(resources.annotate(static_cast<u32>(*range), properties)), handle[1]);
  if (!site.context.routines.movesBareHeapHandles())
    return handle;
  const u32 bare = resources.heapView(properties.kind == ops::ResourceKind::Sampler);
  const Value isBare = builder.compare(ir::Predicate::Eq, handle[0], builder.int32(bare));
  return site.context.pair(builder.select(isBare, builder.int32(resources.annotate(bare, properties)), handle[0]),
                           handle[1]);
}

} // namespace

std::optional<Values> translateHandle(const Site& site, Op op) {
  Resources& resources = site.context.resources;
  switch (op) {
  case Op::CreateHandle:
    return makeHandle(site, resources.rangeWithId(constantPart(site, 0), constantPart(site, 1)), 2);
  case Op::CreateHandleFromBinding:
    return makeHandle(
        site, resources.rangeBoundAt(constantPart(site, 0, 3), constantPart(site, 0, 2), constantPart(site, 0, 0)), 1);
  case Op::CreateHandleFromHeap: return makeHandle(site, resources.heapView(constantPart(site, 1) != 0), 0);
  case Op::CreateHandleForLib:
    if (!site.context.shapes.isResource(site.typeOf(0)))
      fail("the operand is not a resource");
    return site.operand(0);
  case Op::AnnotateHandle: return annotateHandle(site);
  default: return std::nullopt;
  }
}

} // namespace dxilc::dxil_import
