#include "opt/passes.h"

#include <algorithm>

namespace dxilc::opt {
namespace {

/// The one constant that each element is given, or nothing if there is more to the object than that.
std::vector<Value> constantContentsOf(const Module& module, const Body& body, const Structure& structure, ObjectId id) {
  std::vector<Value> contents;
  for (u32 at = structure.object(id).firstWrite; at != none; at = structure.next(at)) {
    const Inst& write = body.insts[at];
    if (write.op == Op::Declare)
      continue;
    const Value value = body.operand(write, 0);
    const u64 index = module.constants.bitsOf(body.operand(write, 1)).value_or(none);
    if (write.op != Op::Store || !value.isConstant() || index >= module[id].count)
      return {};
    if (module.constants.isUndef(value))
      continue;
    contents.resize(module[id].count);
    if (contents[index] && contents[index] != value)
      return {};
    contents[index] = value;
  }
  // An element that is never written may hold anything.
  const auto written = std::find_if(contents.begin(), contents.end(), [](Value value) { return value.isConstant(); });
  if (written != contents.end())
    std::replace(contents.begin(), contents.end(), Value(), Value(*written));
  return contents;
}

ObjectId tableOf(Module& module, const Object& local, Values contents) {
  for (u32 id = 0; id < module.objects.size(); ++id)
    if (const Object& other = module.objects[id];
        other.storage == Storage::Constant && !other.record &&
        std::equal(contents.begin(), contents.end(), other.initializer.begin(), other.initializer.end()))
      return ObjectId{id};
  Object table = local;
  table.storage = Storage::Constant;
  table.initializer = module.arena.copy(contents);
  return module.add(table);
}

} // namespace

bool findConstantTables(Module& module, Body& body, const Structure& structure) {
  bool found = false;
  for (const ObjectId id : structure.accessedObjects()) {
    const Structure::ObjectInfo& info = structure.object(id);
    if (module[id].storage != Storage::Local || module[id].record || info.escapes || structure.isPromotable(id))
      continue;
    const std::vector<Value> contents = constantContentsOf(module, body, structure, id);
    if (contents.empty())
      continue;
    const ObjectId table = tableOf(module, module[id], contents);
    for (u32 at = info.firstAccess; at <= info.lastAccess; ++at)
      if (Inst& inst = body.insts[at]; inst.op == Op::Load && inst.object() == id)
        inst.immediate = static_cast<u32>(table);
    found = true;
  }
  return found;
}

} // namespace dxilc::opt
