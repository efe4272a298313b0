#include "hlsl/lower/vulkan/native.h"

namespace dxilc::lower::vulkan {

Native& Native::word(ir::Word literalOrId) {
  form_.words.push_back(literalOrId);
  return *this;
}

Native& Native::value(ir::Declared type, Values scalars) {
  operands_.insert(operands_.end(), scalars.begin(), scalars.end());
  return word({ir::Word::Scalars, static_cast<u32>(type)});
}

Native& Native::value(Values scalars) {
  return value(vectorOf(context_, context_.builder.typeOf(scalars[0]), scalars.size()), scalars);
}

Native& Native::pointer(const Pointer& memory) {
  operands_.push_back(memory.root);
  operands_.insert(operands_.end(), memory.path.begin(), memory.path.end());
  return word({ir::Word::Pointer, static_cast<u32>(1 + memory.path.size())});
}

Native& Native::descriptor(Value handle) {
  operands_.push_back(handle);
  return word({ir::Word::Descriptor, 0});
}

Native& Native::require(spv::Capability capability, std::string_view extension, u8 coreSince) {
  form_.require(capability);
  if (!extension.empty() && !context_.target().spirv.atLeast(1, coreSince))
    form_.require(extension);
  return *this;
}

Native& Native::onlyIn(ops::StageSet stages, std::string_view feature) {
  form_.stages = stages;
  form_.feature = feature;
  return *this;
}

Values Native::emit(Op effects) {
  const ir::Declared type = form_.type, form = context_.module.declarations->intern(std::move(form_));
  return makeTyped(context_, effects, type, static_cast<u32>(form), asSpan(operands_));
}

Values makeTyped(Context& context, Op op, ir::Declared type, u32 immediate, Values operands) {
  ir::Declarations& declarations = *context.module.declarations;
  const ir::Type whole = declarations.valueType(type);
  const Value result = context.builder.make(op, whole, immediate, operands);
  if (whole != ir::Scalar::Tuple)
    return whole == ir::Scalar::Void ? Values() : context.single(result);
  context.spend(declarations[type].scalars);
  return context.generate(declarations[type].scalars, [&](u32 i) {
    return context.builder.extract(result, i, declarations.valueType(declarations.scalarAt(type, i)));
  });
}

Value fromWords(Context& context, ir::Type type, Values words) {
  const std::optional<u64> low = context.bitsOf(words[0]), high = context.bitsOf(words[1]);
  if (low && high && type.width() == 64)
    return context.builder.constant(type, *high << 32 | *low);
  return Native(context, spv::Op::OpBitcast, vectorOf(context, type)).value(words).emit()[0];
}

Values toWords(Context& context, Value value) {
  if (const std::optional<u64> bits = context.bitsOf(value))
    return context.list({context.builder.int32(static_cast<u32>(*bits)), context.builder.int32(*bits >> 32)});
  return Native(context, spv::Op::OpBitcast, vectorOf(context, ir::Scalar::I32, 2)).value(value).emit();
}

} // namespace dxilc::lower::vulkan
