#include "dxil/validate/handles.h"

#include <algorithm>

namespace dxilc::validate {
namespace {

using ops::ResourceClass;
using ops::ResourceKind;
using ops::ResourceProperties;

ValueId argumentOf(const Body& body, ValueId call, size_t position) {
  return body.function.operands(body.function.instruction(call))[position + 1];
}

/// A field of a constant struct of integers.
std::optional<u64> constantField(const dxil::Module& module, ValueId value, size_t field) {
  if (kindOf(value) != ValueKind::Constant)
    return std::nullopt;
  const dxil::Constant& constant = module.constant(value);
  if (constant.kind != dxil::ConstantKind::Aggregate)
    return constant.kind == dxil::ConstantKind::Null ? std::optional<u64>(0) : std::nullopt;
  return module.integerValue(constant.operands[field]);
}

ResourceProperties propertiesOfRange(const dxil::Resource* range) {
  if (!range)
    return {};
  if (range->resourceClass == ResourceClass::CBuffer)
    return {.kind = ResourceKind::CBuffer, .detail = range->cbufferSize};
  if (range->resourceClass == ResourceClass::Sampler)
    return {.kind = ResourceKind::Sampler, .comparisonOrCounter = range->samplerKind == ops::SamplerKind::Comparison};
  return {.kind = range->kind,
          .isUav = range->resourceClass == ResourceClass::Uav,
          .comparisonOrCounter = range->hasCounter,
          .reorderCoherent = range->reorderCoherent,
          .detail = ResourceProperties::typedDetail(range->componentType, 0)};
}

void checkIndexInRange(const OpCall& call, size_t position, u64 first, u64 last) {
  if (const std::optional<u64> index = call.constant(position); index && (*index < first || *index > last))
    call.fail(Rule::InstrOpConstRange, "register {} is outside its resource, which has registers {} to {}", *index,
              first, last);
}

void checkCreateHandle(const OpCall& call) {
  const Context& context = call.context;
  if (context.shader.isLibrary() || context.shader.dxilVersion.atLeast(1, 6))
    return call.fail(Rule::SmOpcodeInInvalidFunction, "CreateHandle is not for libraries or shader models after 6.5");
  const dxil::Resource* range = rangeOfHandle(call.body, makeValue(ValueKind::Instruction, call.index));
  if (!range)
    return call.fail(Rule::InstrOpConstRange, "the class and range of CreateHandle must name a declared resource");
  const TypeId symbol = context.pointeeOrSelf(call.module.typeOf(range->symbol));
  if (!call.constant(2) && call.module[symbol].kind != TypeKind::Array)
    call.fail(Rule::InstrOpConstRange, "a resource that is not an array cannot have a variable index");
  const bool unbounded = range->rangeSize == dxil::unboundedRange;
  checkIndexInRange(call, 2, range->lowerBound, unbounded ? ~0U : u64{range->lowerBound} + range->rangeSize - 1);
}

void checkCreateHandleFromBinding(const OpCall& call) {
  const auto field = [&](size_t index) { return constantField(call.module, call.argument(0), index); };
  const std::optional<u64> first = field(0), last = field(1), space = field(2), resourceClass = field(3);
  if (!first || !last || !space || !resourceClass || *resourceClass > static_cast<u32>(ResourceClass::Sampler))
    return call.fail(Rule::InstrOpConstRange, "a binding must be a constant with a known resource class");
  checkIndexInRange(call, 1, *first, *last);
}

} // namespace

const dxil::Resource* rangeOfHandle(const Body& body, ValueId handle) {
  if (body.operationOf(handle) != ops::Opcode::CreateHandle)
    return nullptr;
  const auto& tables = body.context.shader.resources;
  const u64 resourceClass = body.context.module.integerValue(argumentOf(body, handle, 0)).value_or(noIndex);
  const u64 id = body.context.module.integerValue(argumentOf(body, handle, 1)).value_or(noIndex);
  return resourceClass < tables.size() && id < tables[resourceClass].size() ? &tables[resourceClass][id] : nullptr;
}

ResourceProperties propertiesOfHandle(const Body& body, ValueId handle) {
  const Context& context = body.context;
  if (body.operationOf(handle) == ops::Opcode::AnnotateHandle) {
    const ValueId words = argumentOf(body, handle, 1);
    return ResourceProperties::decode(constantField(context.module, words, 0).value_or(0),
                                      constantField(context.module, words, 1).value_or(0));
  }
  if (body.operationOf(handle) == ops::Opcode::CreateHandleForLib) {
    const u32 variable = body.variableBehind(argumentOf(body, handle, 0));
    return propertiesOfRange(variable == noIndex ? nullptr : context.variables[variable].resource);
  }
  return propertiesOfRange(rangeOfHandle(body, handle));
}

void checkHandleCreation(const OpCall& call) {
  if (call.op == ops::Opcode::CreateHandle)
    checkCreateHandle(call);
  else if (call.op == ops::Opcode::CreateHandleFromBinding)
    checkCreateHandleFromBinding(call);
  else if (call.op == ops::Opcode::CreateHandleForLib && !call.context.shader.isLibrary())
    call.fail(Rule::SmOpcodeInInvalidFunction, "CreateHandleForLib is only for libraries");
  else if (call.op == ops::Opcode::AnnotateHandle &&
           propertiesOfHandle(call.body, makeValue(ValueKind::Instruction, call.index)).kind == ResourceKind::Invalid)
    call.fail(Rule::InstrOpConstRange, "the properties of a handle must be a constant with a resource kind");
}

void checkHandleArguments(const OpCall& call) {
  // Handles come first, but for the query before an acceleration structure.
  const size_t count = std::min<size_t>(call.info.parameters.size(), 3);
  for (size_t position = 0; position < count; ++position) {
    const ops::Type type = call.info.parameters[position].type;
    if (!isHandle(type) || type == ops::Type::HitObject)
      continue;
    const ValueId handle = call.argument(position);
    if (kindOf(handle) == ValueKind::Constant) {
      call.fail(Rule::InstrNoReadingUninitialized, "{} uses an uninitialized handle", call.info.name);
    } else if (type == ops::Type::Handle) {
      const ResourceProperties properties = propertiesOfHandle(call.body, handle);
      if (properties.kind == ResourceKind::Invalid)
        call.fail(Rule::InstrHandleNotFromCreateHandle,
                  "the handle of {} must come straight from the call that creates or annotates it", call.info.name);
      if (properties.reorderCoherent && !call.context.atLeast(9))
        call.fail(Rule::InstrReorderCoherentRequiresSM69, "reordercoherent needs shader model 6.9");
    }
  }
}

} // namespace dxilc::validate
