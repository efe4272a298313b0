#pragma once

#include "hlsl/syntax/nodes.h"

#include <optional>

namespace dxilc::syntax {

struct BlockStmt;

/// `register(t3, space1)`, `register(space1)`, `register(ps_5_0, t3[2])`.
struct Register {
  SourceLoc loc = SourceLoc::None;
  /// Empty if the binding is for every profile.
  Symbol profile = Symbol::Empty;
  /// In lower case, or 0 if only a space is given.
  char letter = 0;
  u32 number = 0;
  std::optional<u32> space;
  /// The expression in brackets, to be added to `number`. May be null.
  const Expr* offset = nullptr;
};

/// `packoffset(c2.y)` is row 2, component 1.
struct PackOffset {
  SourceLoc loc = SourceLoc::None;
  u32 row = 0;
  u8 component = 0;
};

struct Semantic {
  Symbol name = Symbol::Empty;
  SourceLoc loc = SourceLoc::None;
};

enum class PayloadStage : u8 { Caller, ClosestHit, Miss, AnyHit };

/// `read(caller, miss)` or `write(anyhit)`.
struct PayloadAccess {
  SourceLoc loc = SourceLoc::None;
  bool isWrite = false;
  List<PayloadStage> stages;
};

/// All that follows colons in a declarator, each kind in source order.
struct Annotations {
  List<Semantic> semantics;
  List<Register> registers;
  List<PackOffset> packOffsets;
  List<PayloadAccess> payloadAccesses;
};

enum class DeclKind : u8 {
  Variable,
  Function,
  Record,
  Enum,
  Typedef,
  Buffer,
  Namespace,
  NamespaceAlias,
  UsingNamespace,
  Using,
  Template,
  StaticAssert
};

/// `loc` is the place of the name, or of the keyword if there is no name.
struct Decl : Node<DeclKind> {
  /// Qualified for an out-of-line member, with arguments for a specialisation, empty if unnamed.
  Name name;
  List<Attribute> attributes;
};

/// A global, a local, a field or a parameter. Effect state blocks and `<annotations>` have been skipped.
struct VariableDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::Variable;
  const TypeSpec* type;
  /// Outermost first. An element is null for `[]`.
  List<const Expr*> dimensions;
  /// May be null.
  const Annotations* annotations;
  /// May be null. A parameter's default value is here too.
  const Expr* initializer;
  /// May be null. A bit-field may have no name.
  const Expr* bitWidth;
};

struct FunctionDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::Function;
  /// Carries the function's own modifiers too: static, inline, export, precise.
  const TypeSpec* returnType;
  /// The sizes of `float f()[4]`.
  List<const Expr*> returnDimensions;
  /// Empty for `(void)`.
  List<const VariableDecl*> parameters;
  /// May be null.
  const Annotations* annotations;
  /// Null for a prototype.
  const BlockStmt* body;
  bool isConst;
  bool isOperator;
  /// `operator T()`: the name is "operator", and `returnType` is T.
  bool isConversion;
  /// Whether the type of a parameter may mention an earlier one, in `__decltype` or `sizeof`.
  bool mayNameParameters;
};

enum class RecordKind : u8 { Struct, Class, Interface };

struct RecordDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::Record;
  RecordKind recordKind;
  /// False for `struct S;`.
  bool isDefinition;
  List<const TypeSpec*> bases;
  List<const Decl*> members;
};

struct Enumerator {
  Symbol name;
  SourceLoc loc;
  /// May be null.
  const Expr* value;
};

struct EnumDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::Enum;
  bool isScoped;
  bool isDefinition;
  /// May be null.
  const TypeSpec* underlying;
  List<Enumerator> enumerators;
};

/// `typedef type name[dimensions];` or `using name = type;`
struct TypedefDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::Typedef;
  const TypeSpec* type;
  List<const Expr*> dimensions;
};

/// `cbuffer` or `tbuffer`. Its members belong to the enclosing scope, and may be of any kind.
struct BufferDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::Buffer;
  bool isTextureBuffer;
  /// May be null.
  const Annotations* annotations;
  List<const Decl*> members;
};

/// The name may be empty.
struct NamespaceDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::Namespace;
  List<const Decl*> members;
};

/// `namespace name = target;`
struct NamespaceAliasDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::NamespaceAlias;
  Name target;
};

/// `using namespace name;`
struct UsingNamespaceDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::UsingNamespace;
};

/// `using scope::name;`
struct UsingDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::Using;
};

struct TemplateParameter {
  /// May be empty.
  Symbol name = Symbol::Empty;
  SourceLoc loc = SourceLoc::None;
  /// The type of a value parameter, or null for `typename T`.
  const TypeSpec* type = nullptr;
  /// `template <...> class T`
  bool isTemplate = false;
  /// Both members are null if there is no default.
  TemplateArgument defaultValue;
};

/// `template <parameters> inner`, where inner is a record, function, typedef or variable, or another template
/// for an out-of-line member template. `name` is a copy of the inner name. A full specialisation has no
/// parameters, and a partial one has both parameters and `name.arguments`.
struct TemplateDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::Template;
  List<TemplateParameter> parameters;
  const Decl* inner;
  /// `template struct S<int>;`
  bool isExplicitInstantiation;
};

struct StaticAssertDecl : Decl {
  static constexpr DeclKind staticKind = DeclKind::StaticAssert;
  const Expr* condition;
  std::string_view message;
};

} // namespace dxilc::syntax
