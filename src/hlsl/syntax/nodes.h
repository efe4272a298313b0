#pragma once

// What expressions, statements and declarations share: lists, names, written types and attributes.

#include "hlsl/preprocess/token.h"

#include <cassert>
#include <initializer_list>
#include <span>

namespace dxilc::syntax {

struct Decl;
struct Expr;
struct Stmt;
struct TypeSpec;

template <class T> using List = std::span<const T>;

/// The base of a family of nodes. Each node type names its own kind as `staticKind`.
template <class Kind> struct Node {
  Kind kind;
  SourceLoc loc;

  template <class T> bool is() const { return kind == T::staticKind; }
  template <class T> const T* tryAs() const { return is<T>() ? static_cast<const T*>(this) : nullptr; }
  template <class T> const T& as() const {
    assert(is<T>());
    return static_cast<const T&>(*this);
  }
};

/// Exactly one member is set. A name that the parser does not know as a type, such as `T::x`, is a value.
struct TemplateArgument {
  const TypeSpec* type = nullptr;
  const Expr* value = nullptr;
};

/// `symbol`, `symbol<arguments>` or `scope::symbol<arguments>`.
/// An operator's symbol is its spelling with no space: "operator+", "operator[]", "operator()".
struct Name {
  Symbol symbol = Symbol::Empty;
  SourceLoc loc = SourceLoc::None;
  /// Null if unqualified. The scope of `::x` is a name whose symbol is empty. That of `__decltype(e)::x` also has
  /// that type as its one argument.
  const Name* scope = nullptr;
  /// Null without angle brackets, and an empty list for `vector<>`.
  const List<TemplateArgument>* arguments = nullptr;

  bool isSimple() const { return !scope && !arguments; }
};

enum class Modifier : u8 {
#define MODIFIER(name, spelling) name,
#include "hlsl/syntax/modifiers.def"
#undef MODIFIER
};

std::string_view spellingOf(Modifier modifier);

/// The parser takes any modifiers on any declaration. Which of them fit is for sema to say.
class Modifiers {
public:
  constexpr Modifiers() = default;
  constexpr Modifiers(std::initializer_list<Modifier> modifiers) {
    for (const Modifier modifier : modifiers)
      add(modifier);
  }

  constexpr void add(Modifier modifier) { bits_ |= bitOf(modifier); }
  constexpr bool has(Modifier modifier) const { return (bits_ & bitOf(modifier)) != 0; }
  constexpr bool hasAny(Modifiers others) const { return (bits_ & others.bits_) != 0; }
  constexpr bool empty() const { return bits_ == 0; }
  /// Bit N stands for the modifier whose value is N.
  constexpr u64 bits() const { return bits_; }

private:
  static constexpr u64 bitOf(Modifier modifier) { return u64{1} << static_cast<unsigned>(modifier); }

  u64 bits_ = 0;
};

using preprocess::MatrixPacking;

/// A type as written, with all the modifiers around it: `static const unsigned int`, `Texture2D<unorm float4>`.
/// The declarators of `int a, b[2];` share one TypeSpec.
struct TypeSpec {
  /// `void`, `float`, `auto` and the like are plain names. A bare `unsigned` is `int` with the modifier.
  /// The symbol is empty only for an unnamed `definition`.
  Name name;
  Modifiers modifiers;
  /// The RecordDecl or EnumDecl of `struct S { ... } s;`, or null. It is also in the enclosing list of
  /// declarations, just before its first use, so it is declared there, and only looked up here.
  const Decl* definition = nullptr;
  /// The sizes of `(float[2][3])x` or `Load<int[4]>`, outermost first. A declaration has its own.
  List<const Expr*> dimensions;
  /// Of the type of a function, `int(float, bool)`. Otherwise null.
  const List<const TypeSpec*>* parameters = nullptr;
  /// The operand of `__decltype(operand)`, or null. The name is then that keyword.
  const Expr* typeOf = nullptr;
  SourceLoc loc = SourceLoc::None;
  MatrixPacking packing = MatrixPacking::Unset;
  /// `struct S` or `class S`, with no body.
  bool namesRecord = false;
  /// `struct S` where no S is known, which declares it.
  bool introducesRecord = false;
  /// Only a type can stand there: after `struct` or `enum`, or as a base.
  bool ignoresValues = false;
  /// The parser knew the name as a type, before any declarator could hide it.
  bool wasType = false;
};

/// `[name(arguments)]` or `[[scope::name(arguments)]]`. The name is as written, in any letter case.
struct Attribute {
  Symbol scope = Symbol::Empty;
  Symbol name = Symbol::Empty;
  SourceLoc loc = SourceLoc::None;
  bool doubleBrackets = false;
  /// Those of an attribute of `vk` are skipped, unless the target is Vulkan.
  List<const Expr*> arguments;
};

} // namespace dxilc::syntax
