#include "lower/stages/compute.h"

#include "base/small_vector.h"
#include "lower/arithmetic.h"
#include "lower/calls.h"
#include "lower/frame.h"
#include "lower/globals.h"
#include "ops/semantics.h"

namespace dxilc::lower {
namespace {

using sema::AttributeKind;

std::optional<Op> operationOfThreadValue(std::string_view semantic) {
  switch (ops::semanticKindOf(semantic.substr(0, semantic.find_last_not_of("0123456789") + 1))) {
  case ops::SemanticKind::DispatchThreadId: return Op::ThreadId;
  case ops::SemanticKind::GroupId: return Op::GroupId;
  case ops::SemanticKind::GroupThreadId: return Op::ThreadIdInGroup;
  case ops::SemanticKind::GroupIndex: return Op::FlattenedThreadIdInGroup;
  default: return std::nullopt;
  }
}

void readThreadValues(Context& context, const Type* type, std::string_view semantic, SmallVector<Value>& values) {
  if (type->is(TypeKind::Struct)) {
    for (const Member& member : context.shapes.members(type))
      readThreadValues(context, member.type, member.field && semantic.empty() ? member.field->semantic : semantic,
                       values);
    return;
  }
  if (semantic.empty())
    context.fail("each parameter of an entry point needs a semantic");
  const std::optional<Op> op = operationOfThreadValue(semantic);
  if (!op)
    context.fail("'{}' is not an input of a compute shader", semantic);
  const bool isFlattened = op == Op::FlattenedThreadIdInGroup;
  if (!type->isNumeric() || type->components() > (isFlattened ? 1 : 3))
    context.fail("'{}' cannot have the type '{}'", semantic, sema::spell(type));

  ir::Builder& builder = context.builder;
  for (u32 i = 0; i < type->components(); ++i) {
    const Value value =
        isFlattened ? builder.dxil(*op, ir::Scalar::I32) : builder.dxil(*op, ir::Scalar::I32, {builder.int32(i)});
    values.push_back(convert(context, value, Scalar::UInt, type->scalar));
  }
}

Operand computeArgument(Context& context, const sema::Variable& parameter) {
  const NodeScope scope(context, parameter.loc);
  if (parameter.direction != sema::Direction::In)
    context.fail("a compute shader has no outputs");
  SmallVector<Value> values;
  readThreadValues(context, parameter.type, parameter.semantic, values);
  return Values(context.arena.copy(values));
}

std::array<u32, 3> integersOf(const sema::Attribute* attribute) {
  std::array<u32, 3> integers{};
  for (size_t i = 0; attribute && i < attribute->arguments.size(); ++i)
    integers[i] = static_cast<u32>(attribute->arguments[i].integer);
  return integers;
}

ir::EntryPoint describeComputeShader(const Unit& unit, const sema::Function& function) {
  const sema::Attribute* threads = sema::find(function.attributes, AttributeKind::NumThreads);
  if (!threads)
    unit.diagnostics.fatal(function.loc, "a compute shader needs a [numthreads] attribute");
  ir::EntryPoint entry{.name = function.name, .loc = function.loc, .rootSignature = unit.options.rootSignature};
  entry.properties.stage = Stage::Compute;
  entry.properties.threads = integersOf(threads);
  const auto [min, max, preferred] = integersOf(sema::find(function.attributes, AttributeKind::WaveSize));
  entry.properties.waveSize = {min, max, preferred};
  const sema::Attribute* rootSignature = sema::find(function.attributes, AttributeKind::RootSignature);
  if (rootSignature && entry.rootSignature.empty()) {
    entry.rootSignature = rootSignature->arguments[0].text;
    entry.rootSignatureLoc = rootSignature->loc;
  }
  return entry;
}

} // namespace

void lowerComputeShader(const Unit& unit, const sema::Function& function) {
  ir::EntryPoint entry = describeComputeShader(unit, function);
  entry.function = static_cast<ir::FunctionId>(unit.module.functions.size());
  unit.module.entryPoints.push_back(entry);
  unit.module.functions.push_back({.name = function.name, .loc = function.loc});

  Context context(unit, unit.module.functions.back().body, Stage::Compute);
  context.builder.setLocation(function.loc);
  if (!function.returnType->is(TypeKind::Void))
    context.fail("a compute shader has no outputs");
  SmallVector<Operand> arguments;
  for (const sema::Variable* parameter : function.parameters)
    arguments.push_back(computeArgument(context, *parameter));
  context.globals.beginFunction(context, function);
  expand(context, function, asSpan(arguments));
  context.builder.ret();
}

} // namespace dxilc::lower
