#pragma once

// The checked tree: names are resolved, templates instantiated and conversions explicit.

#include "base/target.h"
#include "hlsl/sema/expressions.h"
#include "hlsl/sema/shader.h"
#include "hlsl/sema/types.h"

#include <optional>

namespace dxilc::sema {

enum class AttributeKind : u8 {
#define ATTRIBUTE(name, spelling, subject, arguments) name,
#include "hlsl/sema/attributes.def"
#undef ATTRIBUTE
};

std::string_view spellingOf(AttributeKind kind);

/// The member that counts is the one that attributes.def names.
struct AttributeArgument {
  i64 integer = 0;
  double real = 0;
  std::string_view text; ///< A string, without quotes or escapes, or a name.
  const Expr* expr = nullptr;
  SourceLoc loc{};
};

struct Attribute {
  AttributeKind kind;
  SourceLoc loc;
  std::span<const AttributeArgument> arguments;
};

using Attributes = std::span<const Attribute>;

/// Null if there is none.
const Attribute* find(Attributes attributes, AttributeKind kind);
/// The first argument of an attribute that takes an integer, if there is such an attribute.
inline std::optional<u32> numberOf(Attributes attributes, AttributeKind kind) {
  const Attribute* attribute = find(attributes, kind);
  return attribute ? std::optional(static_cast<u32>(attribute->arguments[0].integer)) : std::nullopt;
}

/// register(t3, space1). A profile, as in register(ps, t0), means nothing.
struct Register {
  char letter = 0; ///< b, t, u, s, c or i; 0 if no register is named.
  u32 number = 0;
  std::optional<u32> space;
  SourceLoc loc{};
};

enum class Storage : u8 {
  Local,
  Parameter,
  Static, ///< A static global, local or member.
  GroupShared,
  /// Supplied by the application: a resource, a constant in a cbuffer or $Globals, or an aggregate of both.
  Uniform,
  Subobject, ///< Its initialiser is a Construct of strings and uints.
  Builtin    ///< ResourceDescriptorHeap or SamplerDescriptorHeap. In no list, and has no index.
};

enum class Direction : u8 { In = 1, Out = 2, InOut = 3 };

struct BufferBlock;

struct Variable {
  std::string_view name; ///< Without namespaces.
  const Type* type = nullptr;
  SourceLoc loc{};
  /// Below the function's `variableCount` for a local or parameter, and otherwise its place in Program::globals.
  u32 index = 0;
  Storage storage = Storage::Local;
  Direction direction = Direction::In;
  /// Whether anything but its initialiser may write it. What is stored through a resource does not count.
  bool isModified = false;
  /// Whether a vector in it has a component chosen at run time, or a long vector has one written alone.
  bool isIndexed = false;
  Modifiers modifiers;
  const Expr* initializer = nullptr; ///< Of the variable's type. A parameter's is its default argument.
  std::string_view semantic;
  SourceLoc semanticLoc{};
  Attributes attributes;

  /// What only globals have.
  struct Global {
    std::string_view qualifiedName;
    Register binding;
    std::span<const Register> registers;          ///< All of them, for a struct that holds several classes of resource.
    std::optional<u32> packOffset;                ///< In bytes, from packoffset.
    const BufferBlock* buffer = nullptr;          ///< The cbuffer or tbuffer around it.
    const Function* owner = nullptr;              ///< Of a static local, which is initialised when first reached.
    std::span<const Variable* const> usedGlobals; ///< By the initialiser.
    std::span<const Function* const> callees;     ///< Of the initialiser.
    /// For Vulkan, a resource's type as it is written, with no spaces between its arguments.
    std::string_view writtenType;
  };
  const Global* global = nullptr;
  const Alias* alias = nullptr;

  // For the checker alone.
  const Number* constantLeaves = nullptr; ///< Of a constant, once they are known.
  bool isNotConstant = false;
  u32 serial = 0; ///< Among all variables.
};

/// A cbuffer or tbuffer declaration.
struct BufferBlock {
  std::string_view name;
  SourceLoc loc{};
  bool isTextureBuffer = false;
  Register binding;
  u32 index = 0;                            ///< In Program::buffers.
  u32 globalsBefore = 0;                    ///< How many of Program::globals precede it.
  std::span<const Variable* const> members; ///< Those of Uniform storage, resources too.
  const Scope* scope = nullptr;             ///< Where it is written.
  Attributes attributes;
};

enum class StmtKind : u8 { Block, Declare, Expr, If, Loop, Switch, Break, Continue, Return, Discard };

/// Break, Continue and Discard are plain Stmts.
struct Stmt {
  StmtKind kind;
  SourceLoc loc{};

  template <class Node> const Node& as() const {
    assert(kind == Node::nodeKind);
    return static_cast<const Node&>(*this);
  }
};

using Stmts = std::span<const Stmt* const>;

/// A sequence. It says nothing of lifetimes: a variable may be used after the block that declares it.
struct BlockStmt : Stmt {
  static constexpr StmtKind nodeKind = StmtKind::Block;
  Stmts statements;
};

/// Of a local, or a static local.
struct DeclareStmt : Stmt {
  static constexpr StmtKind nodeKind = StmtKind::Declare;
  const Variable* variable;
};

struct ExprStmt : Stmt {
  static constexpr StmtKind nodeKind = StmtKind::Expr;
  const Expr* expr;
};

/// Conditions are scalar bools.
struct IfArm {
  const Expr* condition;
  const Stmt* body;
  Attributes attributes;
  SourceLoc loc;
};

/// An `if`, and each `else if` after it.
struct IfStmt : Stmt {
  static constexpr StmtKind nodeKind = StmtKind::If;
  std::span<const IfArm> arms;
  const Stmt* otherwise; ///< May be null.
};

/// for, while and do. A `for` follows its first clause in a Block.
struct LoopStmt : Stmt {
  static constexpr StmtKind nodeKind = StmtKind::Loop;
  bool testsFirst;       ///< False for `do`.
  const Expr* condition; ///< May be null.
  const Expr* step;      ///< May be null.
  const Stmt* body;
  Attributes attributes;
};

/// Adjacent labels and the statements after them, which fall through to the next case.
struct SwitchCase {
  std::span<const Number> values; ///< Of the selector's type.
  bool isDefault = false;
  Stmts statements;
};

struct SwitchStmt : Stmt {
  static constexpr StmtKind nodeKind = StmtKind::Switch;
  const Expr* selector; ///< An integer scalar.
  std::span<const SwitchCase> cases;
  Attributes attributes;
};

struct ReturnStmt : Stmt {
  static constexpr StmtKind nodeKind = StmtKind::Return;
  const Expr* value; ///< May be null, or of type void.
};

struct Function {
  std::string_view name; ///< Without namespaces, as in `main` or `operator+`.
  const Scope* scope = nullptr;
  SourceLoc loc{};
  u32 index = 0;     ///< In Program::functions.
  u32 bodyOrder = 0; ///< Counts definitions, where `index` counts first declarations.
  const Type* returnType = nullptr;
  std::string_view semantic; ///< Of the result.
  SourceLoc semanticLoc{};
  Modifiers modifiers;
  /// The struct of a method. Unless it is Static, the first parameter is `this`: InOut, and passed by reference.
  const Type* owner = nullptr;
  bool isInstance = false;       ///< Made from a template.
  bool returnsEarly = false;     ///< Whether it has a `return` other than as its last statement.
  bool takesDerivatives = false; ///< In the body itself.
  std::span<const Variable* const> parameters;
  Attributes attributes;
  const Stmt* body = nullptr;                      ///< Null if it is only declared.
  SourceLoc end{};                                 ///< The brace that closes the body.
  u32 variableCount = 0;                           ///< Of parameters, which come first, and locals.
  std::span<const Variable* const> usedGlobals;    ///< Named in the body itself, each once.
  std::span<const Function* const> callees;        ///< Called by the body itself, each once.
  const Function* patchConstantFunction = nullptr; ///< What [patchconstantfunc] names.
  std::optional<Stage> stage;                      ///< What [shader] names, or, in a library, other attributes imply.

  bool hasThis() const { return owner != nullptr && !modifiers.has(Modifier::Static); }
};

struct TemplateArgument {
  const Type* type; ///< Null for a number.
  i64 value;
  bool isConst = false;
};

/// A namespace, struct or enum in a qualified name.
struct NamePart {
  std::string_view name; ///< Without template arguments.
  bool isInstance = false;
  std::vector<TemplateArgument> arguments;
};

/// The named scopes down to and including this one, outermost first.
std::vector<NamePart> pathOf(const Scope* scope);
/// Empty unless the function itself was made from a function template.
std::vector<TemplateArgument> templateArgumentsOf(const Function& function);
inline std::vector<TemplateArgument> argumentsOfInlineSpirv(const Type* type) {
  return pathOf(type->element->record->scope).back().arguments;
}

/// A checked translation unit. It points into the checker's arenas and the SymbolTable. The lists are in source order.
struct Program {
  TypeTable types;
  std::vector<const Variable*> globals;
  std::vector<const BufferBlock*> buffers;
  std::vector<const Function*> functions;
  std::vector<Shader> shaders;          ///< The entry point, or those that a library defines.
  const Function* entryPoint = nullptr; ///< Null for a library. Nothing that it reaches is recursive.
  bool rowMajorByDefault = false;       ///< What Orientation::Default means.
  /// The capabilities and extensions of SPIR-V that declarations outside functions ask for.
  std::vector<Attribute> requirements;
  bool asksForVulkanMemoryModel = false;
  /// Those that the source names, such as RAY_FLAG_NONE, for debug information. Each is a uint.
  std::vector<Enumerator> builtinConstants;

  bool isRowMajor(const Type* matrix) const {
    return matrix->orientation == Orientation::Default ? rowMajorByDefault
                                                       : matrix->orientation == Orientation::RowMajor;
  }
};

} // namespace dxilc::sema
