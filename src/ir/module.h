#pragma once

#include "base/arena.h"
#include "ir/constants.h"
#include "ir/function.h"
#include "ir/interface.h"
#include "ir/object.h"

#include <deque>
#include <memory>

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

  ObjectId add(const Object& object) {
    objects.push_back(object);
    return static_cast<ObjectId>(objects.size() - 1);
  }
  const Object& operator[](ObjectId id) const { return objects[static_cast<u32>(id)]; }
  const Function& operator[](FunctionId id) const { return functions[static_cast<u32>(id)]; }

  /// Void for an object.
  Type typeOf(const Body& body, Value value) const {
    return value.isInst() ? body[value].type : value.isConstant() ? constants[value].type : Type();
  }
};

} // namespace dxilc::ir
