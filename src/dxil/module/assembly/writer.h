#pragma once

#include "base/format.h"
#include "dxil/module/assembly/slots.h"

namespace dxilc::dxil::assembly {

/// Wrappers that say how Writer prints a thing.
struct Typed {
  ValueId value;
};
struct TypedList {
  std::span<const ValueId> values;
};
struct Quoted {
  std::string_view text;
};
/// Quoted only if it needs to be.
struct Name {
  std::string_view text;
};

/// Prints the pieces that lines of assembly are made of.
class Writer {
public:
  /// Without slots, it can print only types.
  Writer(std::string& out, const Module& module, const ModuleSlots* slots) : out(out), module(module), slots(slots) {}

  std::string& out;
  const Module& module;
  const ModuleSlots* slots;
  /// Where local values belong.
  const Function* function = nullptr;
  FunctionSlots locals;

  void enter(const Function& body) {
    function = &body;
    locals = FunctionSlots(module, body);
  }

  TypeId typeOf(ValueId value) const { return isLocal(value) ? module.typeOf(*function, value) : module.typeOf(value); }

  template <class... Pieces> void write(const Pieces&... pieces) { (put(pieces), ...); }
  template <class... Pieces> void writeIf(bool condition, const Pieces&... pieces) {
    if (condition)
      write(pieces...);
  }
  /// Calls `writeItem` for each, with commas between.
  template <class Items, class WriteItem> void writeList(const Items& items, WriteItem writeItem) {
    std::string_view separator;
    for (const auto& item : items) {
      write(separator);
      writeItem(item);
      separator = ", ";
    }
  }

  void writeStructBody(const Type& type);
  /// The words between an opcode and its operands.
  void writeModifiers(Opcode opcode, u8 flags, Predicate predicate);
  void writeAttribute(const Attribute& attribute, bool inGroup = false);
  /// Each with a space before it.
  void writeAttributes(AttributesId list, u32 slot);

private:
  void put(std::string_view text) { out += text; }
  void put(const char* text) { out += text; }
  void put(u32 number) { put(u64{number}); }
  void put(u64 number) { appendFormat(out, "{}", number); }
  void put(i64 number) { appendFormat(out, "{}", number); }
  void put(Quoted quoted);
  void put(Name name);
  void put(TypeId type);
  void put(ValueId value);
  void put(Typed typed) { write(typeOf(typed.value), " ", typed.value); }
  void put(TypedList list);
  void put(MetadataId node);

  void putSlot(std::string_view sigil, std::string_view name, u32 slot);
  void putScalar(TypeId type, u64 bits);
  void putConstant(const Constant& constant);
  void putElements(const Constant& constant);
  void putExpression(const Constant& constant);
};

void writeInstruction(Writer& writer, u32 index);
void writeCallingConvention(Writer& writer, u32 convention);
/// What follows the equals sign.
void writeNodeDefinition(Writer& writer, const ModuleSlots::Node& node);

} // namespace dxilc::dxil::assembly
