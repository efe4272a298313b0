// The instructions and execution modes that the source names by number, `printf` and the clock.

#include "hlsl/lower/vulkan/attributes.h"
#include "hlsl/lower/vulkan/builtins/rules.h"
#include "hlsl/lower/vulkan/typed_memory.h"
#include "hlsl/lower/vulkan/variables.h"

namespace dxilc::lower::vulkan {

using sema::AttributeKind;

namespace {

void appendLiteral(Context& context, ir::Words& words, const Type* type, Values values, std::string_view user) {
  const std::optional<u64> bits = type->isNumeric() && values.size() == 1 ? context.bitsOf(values[0]) : std::nullopt;
  if (!bits)
    context.fail("'{}' needs a constant scalar here", user);
  words.push_back(*bits);
  if (sema::bitWidth(type->scalar) == 64)
    words.push_back(*bits >> 32);
}

BuiltinResult addExecutionMode(Call& call) {
  const bool takesIds = call.builtin() == Builtin::ExecutionModeId;
  ir::Words words;
  for (u32 i = 0; i < call.count(); ++i) {
    if (i == 0 || !takesIds)
      appendLiteral(call.context, words, call.type(i), call[i], call.name());
    else
      words.push_back(
          idOfConstant(call.context, call[i].size() == 1 ? call[i][0] : Value(), call.type(i), call.name()));
  }
  if (takesIds && !call.context.target().spirv.atLeast(1, 2))
    call.context.fail("'{}' needs -fspv-target-env=vulkan1.1 or later", call.name());
  abiOf(call.context).entry->addMode(words, takesIds ? spv::Op::OpExecutionModeId : spv::Op::OpExecutionMode);
  return {};
}

BuiltinResult readClock(Call& call) {
  const auto scope = static_cast<spv::Scope>(call.context.bitsOf(call[0][0]).value_or(0));
  if (scope != spv::Scope::Device && scope != spv::Scope::Subgroup)
    call.context.fail("'vk::ReadClock' takes vk::DeviceScope or vk::SubgroupScope");
  return Native(call.context, spv::Op::OpReadClockKHR, spirvTypeOf(call, call.resultType()))
      .constant(scope)
      .emit(Op::NativeWrite);
}

Values emitNonSemantic(const Context& context, Native& instruction) {
  if (!context.target().spirv.atLeast(1, 6))
    instruction.form().require("SPV_KHR_non_semantic_info");
  return instruction.emit(Op::NativeWrite);
}

BuiltinResult print(Call& call) {
  constexpr u32 debugPrintf = 1;
  Context& context = call.context;
  call.evaluateUpTo(call.count());
  Native instruction(context, "NonSemantic.DebugPrintf", debugPrintf, vectorOf(context, ir::Scalar::Void));
  for (u32 i = 0; i < call.count(); ++i) {
    if (const auto* text = call.expression(i)->tryAs<sema::StringExpr>())
      instruction.word(abiOf(context).declarations.string(text->text));
    else if (call.type(i)->isNumeric())
      appendArgument(instruction, call, i);
    else
      context.fail("'printf' cannot print a '{}'", sema::spell(call.type(i)));
  }
  return emitNonSemantic(context, instruction);
}

BuiltinResult breakInDebugger(Call& call) {
  constexpr u32 debugBreak = 1;
  Native instruction(call.context, "NonSemantic.DebugBreak", debugBreak, vectorOf(call.context, ir::Scalar::Void));
  return emitNonSemantic(call.context, instruction);
}

/// One call of a function that stands for an instruction.
class InlineInstruction {
public:
  InlineInstruction(Context& context, const sema::Function& function)
      : context_(context), function_(function),
        attribute_(*sema::find(function.attributes, AttributeKind::VkInstruction)), instruction_(start()) {
    addRequirements(instruction_.form(), function.attributes);
    addDecorations(instruction_.form(), function.attributes);
  }

  void pass(const sema::Variable& parameter, const Operand& argument) {
    const Type* type = parameter.type;
    const bool isLiteral = sema::find(parameter.attributes, AttributeKind::VkLiteral);
    if (isLiteral && type->is(sema::ObjectClass::Spirv)) {
      // An instruction that takes a type, as OpCooperativeMatrixLengthKHR does.
      instruction_.word(typeOf(type));
    } else if (isLiteral) {
      appendLiteral(context_, instruction_.form().words, type, argument.load(context_), function_.name);
    } else if (sema::find(parameter.attributes, AttributeKind::VkReference) ||
               parameter.direction != sema::Direction::In) {
      takesMemory_ = true;
      instruction_.pointer(pointerFor(argument.asPlace(context_, type)));
    } else if (type->isResource()) {
      takesMemory_ = true;
      instruction_.descriptor(handleOf(context_, argument.load(context_)));
    } else {
      takesMemory_ |= type->hasObjects();
      const Values loaded = argument.load(context_);
      instruction_.value(typeOf(type), loaded);
    }
  }

  Values finish() {
    using enum spv::Op;
    const Declaration& form = instruction_.form();
    if (form.op >= OpConstantTrue && form.op <= OpSpecConstantOp)
      return declareConstant();
    const bool isArithmetic = (form.op >= OpVectorExtractDynamic && form.op <= OpTranspose) ||
                              (form.op >= OpConvertFToU && form.op <= OpBitCount) || setName() == ops::glslInstructions;
    const Values result = instruction_.emit(isArithmetic && !takesMemory_ ? Op::Native : Op::NativeBarrier);
    for (const auto& [original, temporary] : copies_)
      copy(context_, original, temporary);
    return result;
  }

private:
  std::string_view setName() const { return attribute_.arguments.size() > 1 ? attribute_.arguments[1].text : ""; }
  Declared typeOf(const Type* type) const {
    return abiOf(context_).types.of(type, Packing::None, context_.builder.location());
  }

  Native start() const {
    const auto number = static_cast<u32>(attribute_.arguments[0].integer);
    if (!setName().empty())
      return {context_, setName(), number, typeOf(function_.returnType)};
    return {context_, static_cast<spv::Op>(number & spv::OpCodeMask),
            function_.returnType->is(TypeKind::Void) ? Declared::None : typeOf(function_.returnType)};
  }

  /// Most variables have no address. The instruction gets that of a copy.
  Pointer pointerFor(const Place* place) {
    if (const std::optional<Pointer> pointer = pointerTo(context_, place))
      return *pointer;
    if (place->type->isResource())
      return {handleOf(context_, place->load(context_))};
    if (place->type->is(sema::ObjectKind::RayQuery))
      return {context_.builder.handle(place->load(context_)[0], context_.builder.int32(0))};
    const Type* result = function_.returnType;
    if (result->is(sema::ObjectKind::SpirvOpaqueType) &&
        sema::argumentsOfInlineSpirv(result)[0].value == static_cast<i64>(spv::Op::OpTypePointer))
      context_.fail(
          "'{}' gives a pointer, so its reference must be to memory; give the variable [[vk::ext_storage_class(7)]]",
          function_.name);
    const u32 resource =
        addVariable(context_.module, variableOf(context_, place->type, spv::StorageClass::Function, {}), true);
    const Place* temporary = placeOfVariable(context_, place->type, resource);
    copy(context_, temporary, place);
    if (!place->isImmutable)
      copies_.emplace_back(place, temporary);
    return *pointerTo(context_, temporary);
  }

  Values declareConstant() {
    Declaration& form = instruction_.form();
    if (std::ranges::any_of(form.words, [](ir::Word word) { return word.kind != ir::Word::Literal; }))
      context_.fail("'{}' declares a constant, so all its parameters need [[vk::ext_literal]]", function_.name);
    const Declared type = form.type;
    return Native(context_, spv::Op::OpCopyObject, type).word(abiOf(context_).declarations.intern(form)).emit();
  }

  Context& context_;
  const sema::Function& function_;
  const sema::Attribute& attribute_;
  Native instruction_;
  bool takesMemory_ = false;
  SmallVector<std::pair<const Place*, const Place*>> copies_;
};

} // namespace

Operand callInstruction(Context& context, const sema::Function& function, std::span<const Operand> arguments) {
  InlineInstruction instruction(context, function);
  for (size_t i = 0; i < arguments.size(); ++i)
    instruction.pass(*function.parameters[i], arguments[i]);
  return instruction.finish();
}

Rule inlineRule(Builtin builtin) {
  switch (builtin) {
  case Builtin::ExecutionMode:
  case Builtin::ExecutionModeId: return {addExecutionMode};
  case Builtin::ReadClock: return {readClock};
  case Builtin::Printf: return {print};
  case Builtin::DebugBreak: return {breakInDebugger};
  default: return {};
  }
}

} // namespace dxilc::lower::vulkan
