#pragma once

#include "base/arena.h"
#include "ir/constants.h"
#include "ir/debug_info.h"
#include "ir/function.h"
#include "ir/interface.h"
#include "ir/object.h"

#include <deque>
#include <memory>
#include <optional>

namespace dxilc::ir {

class Declarations;

struct Module : Interface {
  Target target;
  /// Holds names, initialisers and record types.
  Arena arena;
  Constants constants;
  std::vector<Object> objects;
  /// A deque, so that a function may be added while another is being built.
  std::deque<Function> functions;
  /// Null unless the target is Vulkan.
  std::shared_ptr<Declarations> declarations;
  /// Set before a front end runs, if the module is to be debugged.
  std::optional<DebugInfo> debug;

  ObjectId add(const Object& object) {
    objects.push_back(object);
    return static_cast<ObjectId>(objects.size() - 1);
  }
  const Object& operator[](ObjectId id) const { return objects[static_cast<u32>(id)]; }
  const Function& operator[](FunctionId id) const { return functions[static_cast<u32>(id)]; }

  /// The place in the source that an instruction's `loc` stands for.
  SourceLoc sourceOf(SourceLoc loc) const { return debug ? debug->locationOf(loc).loc : loc; }

  /// Void for an object.
  Type typeOf(const Body& body, Value value) const {
    return value.isInst() ? body[value].type : value.isConstant() ? constants[value].type : Type();
  }
};

} // namespace dxilc::ir
