#include "hlsl/lower/d3d/library/library.h"

#include "hlsl/lower/d3d/abi.h"
#include "hlsl/lower/d3d/dxc_habits.h"
#include "hlsl/lower/d3d/library/exports.h"
#include "hlsl/lower/d3d/library/functions.h"
#include "hlsl/lower/d3d/library/mangling.h"
#include "hlsl/lower/d3d/library/nodes.h"
#include "hlsl/lower/d3d/library/ray_shaders.h"
#include "hlsl/lower/d3d/library/subobjects.h"
#include "hlsl/lower/d3d/resources.h"
#include "hlsl/lower/d3d/stages/shader.h"

namespace dxilc::lower::d3d {
namespace {

/// The [noinline] functions that the exports or the initialisers of globals can reach.
std::vector<const sema::Function*> findOutlinedCallees(const sema::Program& program, std::span<const Export> exports) {
  std::vector<const sema::Function*> pending, found;
  std::vector<u8> isCalled(program.functions.size());
  const auto follow = [&](std::span<const sema::Function* const> callees) {
    for (const sema::Function* callee : callees) {
      if (std::exchange(isCalled[callee->index], 1) != 0)
        continue;
      pending.push_back(callee);
      if (isOutlined(*callee))
        found.push_back(callee);
    }
  };
  for (const Export& item : exports) {
    pending.push_back(item.function);
    if (item.function->patchConstantFunction)
      pending.push_back(item.function->patchConstantFunction);
  }
  for (const sema::Variable* variable : program.globals)
    if (!variable->global->owner)
      follow(variable->global->callees);
  while (!pending.empty()) {
    const sema::Function* function = pending.back();
    pending.pop_back();
    follow(function->callees);
  }
  return found;
}

/// These go before the shaders, since they decide which static variables outlive a function.
void lowerPlainFunctions(const Unit& unit, std::span<const Export> exports) {
  std::vector<std::pair<const sema::Function*, ir::FunctionId>> declared;
  for (const auto& [function, name] : exports) {
    if (function->stage && !dxc::isAlsoPlainFunction(unit, *function))
      continue;

    const ir::FunctionId id = declareFunction(unit, *function, name);
    unit.module.exports.push_back(id);
    abiOf(unit).library.callTarget(*function) = id;
    declared.emplace_back(function, id);
  }
  for (const sema::Function* function : findOutlinedCallees(unit.program, exports)) {
    if (abiOf(unit).library.callTarget(*function) != ir::FunctionId::None)
      continue;
    const ir::FunctionId id = declareFunction(unit, *function, function->name);
    abiOf(unit).library.callTarget(*function) = id;
    declared.emplace_back(function, id);
  }
  for (const auto& [function, id] : declared)
    defineFunction(unit, *function, id);
}

ir::Function& functionAt(ir::Module& module, ir::FunctionId id) { return module.functions[static_cast<u32>(id)]; }

const sema::Shader& shaderOf(const sema::Program& program, const sema::Function& function) {
  return *std::ranges::lower_bound(program.shaders, function.index, {},
                                   [](const sema::Shader& shader) { return shader.function->index; });
}

void lowerShaders(const Unit& unit, std::span<const Export> exports) {
  HashMap<const sema::Function*, ir::FunctionId> patchFunctions;
  for (const auto& [function, name] : exports) {
    if (!function->stage)
      continue;
    const sema::Shader& shader = shaderOf(unit.program, *function);
    const bool tracesRays = sema::isRayStage(*function->stage);
    if (tracesRays)
      lowerRayShader(unit, shader);
    else if (function->stage == Stage::Node)
      lowerNode(unit, shader);
    else
      lowerShader(unit, shader);
    ir::EntryPoint& entry = unit.module.entryPoints.back();
    entry.name = name;
    functionAt(unit.module, entry.function).name = tracesRays ? mangledName(unit, *function, name) : name;
    if (function->stage != Stage::Hull)
      continue;
    // Hull shaders that name one patch constant function share it.
    const auto [first, isNew] = patchFunctions.emplace(function->patchConstantFunction, entry.patchConstantFunction);
    if (!isNew)
      functionAt(unit.module, entry.patchConstantFunction).body = {};
    entry.patchConstantFunction = first->second;
  }
}

void checkSymbolsDiffer(const Unit& unit) {
  HashMap<std::string_view, SourceLoc> defined;
  for (const ir::Function& function : unit.module.functions) {
    if (function.body.size() == 0)
      continue;
    if (const auto [other, isNew] = defined.emplace(function.name, function.loc); !isNew) {
      unit.diagnostics.error(function.loc, "the library has another function with this one's name");
      unit.diagnostics.note(other->second, "the other is here");
    }
  }
}

/// Linking joins the resources of two libraries by these.
void nameResources(const Unit& unit) {
  HashMap<SourceLoc, const sema::Variable*> variables;
  for (const sema::Variable* variable : unit.program.globals)
    if (isBoundResource(*variable) && !variable->type->innermost()->is(sema::ObjectKind::ConstantBuffer))
      variables.emplace(variable->loc, variable);
  for (ir::Resource& resource : unit.module.resources)
    if (const auto found = variables.find(resource.loc); resource.type && found != variables.end())
      resource.symbol = mangledName(unit, *found->second);
}

/// An unbounded array of them has no copy.
bool holdsOnlyResources(const Unit& unit, const Type* type) {
  if (!type->hasObjects())
    return true;
  if (type->is(TypeKind::Array))
    return type->count != 0 && holdsOnlyResources(unit, type->element);
  const auto holds = [&](const Member& member) { return holdsOnlyResources(unit, member.type); };
  return type->is(TypeKind::Struct) ? std::ranges::all_of(unit.shapes.members(type), holds) : type->isResource();
}

} // namespace

Value Library::passedRange(Context& context, const Type* resource) {
  const auto [range, isNew] = passedRanges_.try_emplace(resource);
  if (isNew) {
    range->second = context.abi.addHeapView(context, Heap::Resources, resource);
    context.module.resources[range->second].isPassed = true;
  }
  return context.builder.int32(range->second);
}

const ir::RecordType* Library::shapeOf(const Unit& unit, const Type* type) {
  const ir::RecordType*& shape = shapes_[type->plain];
  return shape ? shape : shape = recordTypeOf(unit, type, VectorForm::Native);
}

const ir::RecordType* Library::shapeOfBoolMatrixValue(const Unit& unit, const Type* type) {
  const ir::RecordType*& shape = boolMatrixValues_[type->plain];
  return shape ? shape : shape = recordTypeOfBoolMatrixValue(unit, type);
}

ir::Object Library::describeRecord(const Unit& unit, const Type* type, ir::Storage storage, SourceLoc loc) {
  if (type->hasObjects() && !type->is(sema::ObjectKind::RayQuery) &&
      !(unit.module.target.isOffline() && holdsOnlyResources(unit, type)))
    unit.diagnostics.fatal(loc, "'{}' cannot pass to another shader or library, since it is or holds an object",
                           sema::spell(type));
  return {.storage = storage, .record = shapeOf(unit, type), .loc = loc};
}

ir::ObjectId Library::makeTemporary(Context& context, const Type* type) {
  return context.builder.declare(describeRecord(context, type, ir::Storage::Local, context.builder.location()));
}

ir::ObjectId Library::nodeRecord(Context& context, const Type* type) {
  if (const auto known = nodeRecords_.find(type); known != nodeRecords_.end())
    return known->second;
  return nodeRecords_[type] = makeRecord(context, type, ir::Storage::NodeRecord, VectorForm::Array);
}

void Library::notePayload(const Unit& unit, const Type* type) {
  if (unit.options.payloadQualifiers)
    notePayload(unit, type, shapeOf(unit, type));
}

void Library::notePayload(const Unit& unit, const Type* type, const ir::RecordType* shape) {
  if (!type->is(TypeKind::Struct) || !sema::find(type->record->attributes, sema::AttributeKind::RayPayload) ||
      !payloads_.emplace(type, true).second)
    return;
  unit.module.payloads.push_back({abiOf(unit).reflection.describe(type), shape});
  const std::span<const Member> members = membersInRecord(unit, type);
  for (size_t i = 0; i < members.size(); ++i)
    notePayload(unit, members[i].type, shape->members[i]);
}

void lowerLibrary(const Unit& unit) {
  const std::vector<Export> exports = chooseExports(unit);
  lowerPlainFunctions(unit, exports);
  lowerShaders(unit, exports);
  checkSymbolsDiffer(unit);
  addSubobjects(unit);
  nameResources(unit);
}

} // namespace dxilc::lower::d3d
