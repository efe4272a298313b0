#pragma once

#include "base/hash_map.h"
#include "dxil/assembler/assembler.h"
#include "dxil/assembler/tokens.h"

#include <functional>
#include <utility>

namespace dxilc::dxil::assembler {

/// The state of parsing one module. Anything may be named before its definition, so the definitions are not parsed in
/// the order of the text: each kind comes after the kinds that it can name.
struct Parser {
  struct Struct {
    /// Of what follows `type`, among the tokens.
    size_t position = 0;
    TypeId type = TypeId::None;
    bool isBeingParsed = false;
  };

  Tokens in;
  DebugInfo debugInfo;
  Module module;

  HashMap<Name, Struct> structs;
  HashMap<Name, std::vector<Attribute>> attributeGroups;
  HashMap<Name, ValueId> globals;
  HashMap<Name, MetadataId> nodes;
  /// Indexed by type.
  std::vector<u32> typeDepths;
  u32 nesting = 0;

  /// Enters what the token names in one of the tables.
  template <class T> T& define(HashMap<Name, T>& table, const Token& name, T value) {
    const auto [entry, isNew] = table.emplace(in.nameOf(name), std::move(value));
    if (!isNew)
      in.fail(name, "{} is defined twice", in.show(name));
    return entry->second;
  }
  template <class T> T& lookUp(HashMap<Name, T>& table, const Token& name) {
    const auto entry = table.find(in.nameOf(name));
    if (entry == table.end())
      in.fail(name, "{} is not defined", in.show(name));
    return entry->second;
  }

  /// `None` as the expected type allows any.
  void requireType(const Token& value, TypeId actual, TypeId expected) const;
  /// Whether the token names one of the functions that DebugInfo::Drop leaves out.
  bool isDropped(const Token& name);
};

/// Counts one level of the parser's recursion, and refuses too many.
class Nested {
public:
  explicit Nested(Parser& parser);
  Nested(const Nested&) = delete;
  ~Nested() { --parser_.nesting; }

private:
  Parser& parser_;
};

constexpr SourceLoc locOf(const Token& token) { return SourceLoc{token.offset + 1}; }

// module.cpp

void requireEndOfDefinition(const Tokens& in);

// types.cpp

TypeId parseType(Parser& parser);
/// Gives the type of a function, from after its opening parenthesis. `parseRest` takes what follows a parameter's type.
TypeId parseParameters(Parser& parser, TypeId result, const std::function<void(u32 index)>& parseRest);
/// A type that an instruction, constant or field may have.
TypeId parseValueType(Parser& parser);
/// The same, or `metadata`.
TypeId parseParameterType(Parser& parser);
TypeId requireValueType(const Parser& parser, const Token& token, TypeId type);
/// 0 if none is given.
u32 parseAddressSpace(Tokens& in);
/// Parses the struct's definition, wherever that is, unless that has been done.
TypeId structNamed(Parser& parser, const Token& name);
/// Refuses a type whose kind is another. `what` is for the error, as in "a pointer".
const Type& requireKind(const Parser& parser, const Token& token, TypeId type, TypeKind kind, std::string_view what);

// constants.cpp

/// With the type `None`, a global or an expression of any type.
ValueId parseConstant(Parser& parser, TypeId type);
ValueId parseTypedConstant(Parser& parser);
/// Of an instruction or an expression: the opcode, and the flags and the predicate that follow it.
std::optional<Instruction> acceptOpcode(Tokens& in);
/// The type of a getelementptr, whose first operand is `pointer`.
TypeId typeOfGep(Parser& parser, const Token& start, TypeId source, TypeId pointer, std::span<const ValueId> indices);

// attributes.cpp

/// Adds those that stand here, if any. For a function they may be named by groups.
void parseAttributes(Parser& parser, u32 slot, std::vector<Attribute>& list);
void parseAttributeGroup(Parser& parser);
/// 0 if none is given.
u32 parseCallingConvention(Tokens& in);
/// The number after `align`, in bytes.
u32 parseAlignment(Tokens& in);

// metadata.cpp

/// Whether a string or a node starts here.
bool atMetadata(const Tokens& in);
/// One of those, a constant or `null`.
MetadataId parseMetadata(Parser& parser);
/// A tuple or a debug node, by its number or in place.
MetadataId parseNode(Parser& parser);
/// What follows the equals sign.
void parseNodeDefinition(Parser& parser, MetadataId id);

} // namespace dxilc::dxil::assembler
