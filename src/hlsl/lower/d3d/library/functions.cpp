#include "hlsl/lower/d3d/library/functions.h"

#include "base/small_vector.h"
#include "hlsl/lower/core/calls.h"
#include "hlsl/lower/core/globals.h"
#include "hlsl/lower/core/long_vectors.h"
#include "hlsl/lower/core/stage_objects.h"
#include "hlsl/lower/core/variables.h"
#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/d3d/library/library.h"
#include "hlsl/lower/d3d/library/mangling.h"

namespace dxilc::lower::d3d {
namespace {

using Passing = ir::Parameter::Passing;

bool fitsInValue(const Type* type) { return type->isNumeric() && !type->is(TypeKind::Matrix); }
bool isOutput(const sema::Variable& parameter) { return parameter.direction != sema::Direction::In; }
bool isPassedAsValue(const sema::Variable& parameter) { return fitsInValue(parameter.type) && !isOutput(parameter); }
bool isGroupShared(const sema::Variable& parameter) { return parameter.modifiers.has(sema::Modifier::GroupShared); }

bool isPatch(const sema::Variable* parameter) { return parameter->type->is(sema::ObjectClass::Patch); }

/// DXIL has no variable of such a type, so no caller can make the copy.
bool isNestedArray(const Type* type) { return type->is(TypeKind::Array) && type->element->is(TypeKind::Array); }

bool canBeCalled(const sema::Function& function) {
  const auto hasNoCopy = [](const sema::Variable* parameter) {
    return isPatch(parameter) || isNestedArray(parameter->type);
  };
  return !isNestedArray(function.returnType) && std::ranges::none_of(function.parameters, hasNoCopy);
}

/// A patch passes as the array of its control points, and a matrix that is a value in row order.
const Type* passedTypeOf(const Unit& unit, const sema::Variable& parameter) {
  const Type* type = parameter.type;
  if (isPatch(&parameter))
    return unit.types.array(type->element, type->count);
  return isOutput(parameter) ? type : inRowOrder(unit, type);
}

/// A result that fits in no value is one more parameter: the last for a matrix, or else the first after `this`.
std::optional<u32> resultPosition(const sema::Function& function) {
  if (function.returnType->is(TypeKind::Void) || fitsInValue(function.returnType))
    return std::nullopt;
  if (function.returnType->is(TypeKind::Matrix))
    return static_cast<u32>(function.parameters.size());
  return function.hasThis() ? 1 : 0;
}

ir::Type valueTypeOf(const Unit& unit, const Type* type) {
  return {unit.irType(type->scalar), type->is(TypeKind::Vector) ? type->columns : 0U};
}

Value packValue(Context& context, const Type* type, Values slots) {
  return type->is(TypeKind::Vector) ? packLanes(context, slots) : slots[0];
}

Values unpackValue(Context& context, const Type* type, Value value) {
  return type->is(TypeKind::Vector) ? unpackLanes(context, value) : context.single(value);
}

/// `isCopy` is for what DXIL passes as a value.
ir::Object describePassed(const Unit& unit, const Type* type, bool isCopy, ir::Storage storage, SourceLoc loc) {
  Library& library = abiOf(unit).library;
  if (isCopy && type->is(TypeKind::Matrix) && type->scalar == Scalar::Bool)
    return {.storage = storage, .record = library.shapeOfBoolMatrixValue(unit, type), .loc = loc};
  return library.describeRecord(unit, type, storage, loc);
}

ir::ObjectId makeTemporary(Context& context, const Type* type, bool isCopy) {
  return context.builder.declare(describePassed(context, type, isCopy, ir::Storage::Local, context.builder.location()));
}

ir::Parameter parameterInMemory(const Unit& unit, const Type* type, SourceLoc loc, Passing passing) {
  return {.object = unit.module.add(describePassed(unit, type, passing >= Passing::Copy, ir::Storage::Parameter, loc)),
          .passing = passing};
}

ir::Parameter declareParameter(const Unit& unit, const sema::Variable& parameter) {
  if (isGroupShared(parameter))
    unit.diagnostics.fatal(parameter.loc, "a groupshared parameter cannot pass to another library");
  if (isPassedAsValue(parameter))
    return {valueTypeOf(unit, parameter.type)};
  const bool isCopy = parameter.type->is(TypeKind::Matrix) && !isOutput(parameter);
  return parameterInMemory(unit, passedTypeOf(unit, parameter), parameter.loc,
                           isCopy ? Passing::Copy : Passing::Address);
}

Operand receiveArgument(Context& context, const sema::Variable& parameter, const ir::Function& function, u32 position,
                        StageObjects& objects) {
  const ir::Parameter& declared = function.parameters[position];
  if (isPassedAsValue(parameter))
    return unpackValue(context, parameter.type, context.builder.make(Op::Argument, declared.type, position, {}));
  // Every caller passes a copy of its own.
  Place* place = placeOfPassed(context, passedTypeOf(context, parameter), declared.object);
  place->root = &parameter;
  place->isImmutable = !isOutput(parameter);
  place->isPrecise = parameter.modifiers.has(sema::Modifier::Precise);
  if (!isPatch(&parameter))
    return place;
  const Place*& patch = parameter.type->is(sema::ObjectKind::InputPatch) ? objects.inputPatch : objects.outputPatch;
  if (std::exchange(patch, place))
    context.fail("a function can take only one patch of each kind");
  return context.undefined(parameter.type);
}

struct CopyBack {
  const Place* argument;
  const Place* temporary;
};

/// A handle that is stored in the caller's memory cannot be read back as its range and index.
SmallVector<CopyBack> copyWrittenResources(Context& context, const sema::Function& function,
                                           std::span<Operand> arguments) {
  SmallVector<CopyBack> copies;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const sema::Variable& parameter = *function.parameters[i];
    if (!isOutput(parameter) || !parameter.isModified || !parameter.type->hasObjects() ||
        parameter.type->is(sema::ObjectKind::RayQuery))
      continue;
    copies.push_back({arguments[i].place, makeLocal(context, parameter)});
    copy(context, copies.back().temporary, copies.back().argument);
    arguments[i] = copies.back().temporary;
  }
  return copies;
}

Value passArgument(Context& context, const sema::Variable& parameter, const Operand& argument,
                   SmallVector<CopyBack>& copies) {
  if (isPassedAsValue(parameter))
    return packValue(context, parameter.type, argument.load(context));
  const bool isWritten = isOutput(parameter) && argument.place && !argument.place->isImmutable;
  // The caller's own parameter already has the shape that the callee needs.
  if (isWritten && argument.place->type == parameter.type)
    if (const std::optional<ir::ObjectId> whole = wholeRecordOf(argument.place);
        whole && context.module[*whole].storage == ir::Storage::Parameter)
      return Value::ofObject(*whole);
  const ir::ObjectId object = makeTemporary(context, parameter.type, !isOutput(parameter));
  const Place* temporary = placeOfPassed(context, passedTypeOf(context, parameter), object);
  if (parameter.direction != sema::Direction::Out)
    argument.storeIn(context, temporary);
  if (isWritten)
    copies.push_back({argument.place, temporary});
  return Value::ofObject(object);
}

} // namespace

bool isExportable(const sema::Function& function) {
  const auto canPass = [](const sema::Variable* parameter) {
    return (isPatch(parameter) || !parameter->type->hasObjects()) && !isGroupShared(*parameter);
  };
  return !function.returnType->hasObjects() && std::ranges::all_of(function.parameters, canPass);
}

bool isOutlined(const sema::Function& function) {
  return function.body && sema::find(function.attributes, sema::AttributeKind::NoInline) && !function.stage &&
         isExportable(function) && canBeCalled(function);
}

ir::FunctionId declareFunction(const Unit& unit, const sema::Function& function, std::string_view name) {
  const auto id = static_cast<ir::FunctionId>(unit.module.functions.size());
  ir::Function declared{.name = mangledName(unit, function, name), .loc = function.loc};
  declared.noInline = isOutlined(function);
  for (const sema::Variable* parameter : function.parameters)
    declared.parameters.push_back(declareParameter(unit, *parameter));
  const Type* result = function.returnType;
  if (const std::optional<u32> position = resultPosition(function)) {
    const Passing passing = result->is(TypeKind::Matrix) ? Passing::ResultCopy : Passing::ResultAddress;
    declared.parameters.insert(declared.parameters.begin() + *position,
                               parameterInMemory(unit, result, function.loc, passing));
  } else if (fitsInValue(result)) {
    declared.returnType = valueTypeOf(unit, result);
  }
  unit.module.functions.push_back(std::move(declared));
  return id;
}

void defineFunction(const Unit& unit, const sema::Function& function, ir::FunctionId id) {
  ir::Function& defined = unit.module.functions[static_cast<u32>(id)];
  Context context(unit, defined.body, Stage::Library);
  context.builder.setLocation(function.loc);
  const std::optional<u32> resultAt = resultPosition(function);
  StageObjects objects;
  context.stageObjects = &objects;
  SmallVector<Operand> arguments;
  for (u32 position = 0; position < defined.parameters.size(); ++position)
    if (position != resultAt)
      arguments.push_back(receiveArgument(context, *function.parameters[arguments.size()], defined, position, objects));
  const SmallVector<CopyBack> copies = copyWrittenResources(context, function, asSpan(arguments));

  context.globals.beginFunction(context, function);
  const Operand result = expand(context, function, asSpan(arguments));
  const Type* type = inRowOrder(context, function.returnType);
  if (resultAt)
    result.storeIn(context, placeOfPassed(context, type, defined.parameters[*resultAt].object));
  for (const auto& [argument, temporary] : copies)
    copy(context, argument, temporary);
  context.builder.ret(fitsInValue(type) ? packValue(context, type, result.load(context)) : Value());
}

Operand emitCall(Context& context, const sema::Function& function, std::span<const Operand> arguments) {
  if (context.target().isOffline() ? std::ranges::any_of(function.parameters, isPatch) : !canBeCalled(function))
    context.fail("'{}' is in another library, and so cannot take or give a patch or an array of arrays", function.name);

  Library& library = abiOf(context).library;
  if (library.callTarget(function) == ir::FunctionId::None)
    library.callTarget(function) = declareFunction(context, function, function.name);

  SmallVector<Value> operands;
  SmallVector<CopyBack> copies;
  for (size_t i = 0; i < arguments.size(); ++i) {
    operands.push_back(passArgument(context, *function.parameters[i], arguments[i], copies));
    // The object of a method that only reads it may be in memory that other threads write.
    if (i == 0 && function.hasThis() && function.body && !function.parameters[0]->isModified)
      copies.clear();
  }
  const Type* type = inRowOrder(context, function.returnType);
  Operand result;
  if (const std::optional<u32> position = resultPosition(function)) {
    const ir::ObjectId object = makeTemporary(context, type, true);
    operands.insert(operands.begin() + *position, Value::ofObject(object));
    result = freeze(context, placeOfPassed(context, type, object));
  }

  const Value value = context.builder.call(library.callTarget(function), asSpan(operands));
  for (const auto& [argument, temporary] : copies)
    copy(context, argument, temporary);
  return fitsInValue(type) ? unpackValue(context, type, value) : result;
}

} // namespace dxilc::lower::d3d
