#pragma once

// Written types, attributes and declarations.

#include "hlsl/sema/checker/context.h"

namespace dxilc::sema {

// type_specs.cpp

/// The last column of objects.def.
enum class ObjectArguments : u8 {
  None,
  Texel,
  TexelAndSamples,
  Element,
  ElementAndCount,
  Count,
  Flags,
  Pointee,
  List,
  Matrix
};
ObjectArguments argumentsOf(ObjectKind kind);

struct WrittenType {
  const Type* type;
  Qualifiers qualifiers;
  const Alias* alias = nullptr;
};

/// With the spec's own dimensions. A struct template's instance is not yet completed.
WrittenType resolveWrittenType(Context& cx, const syntax::TypeSpec& spec);
inline const Type* resolveType(Context& cx, const syntax::TypeSpec& spec) { return resolveWrittenType(cx, spec).type; }
bool isAuto(Context& cx, const syntax::TypeSpec& spec);
/// Looks up the spec's name, or checks its `__decltype`. None after an error.
Entity entityOfSpec(Context& cx, const syntax::TypeSpec& spec);
/// Applies the name's template arguments.
WrittenType resolveNamedType(Context& cx, const Entity& entity, const syntax::Name& name);
/// A null outermost size gives an unsized array.
const Type* applyDimensions(Context& cx, WrittenType element, syntax::List<const syntax::Expr*> dimensions,
                            SourceLoc loc);
/// What holds a value of the type. Only `auto` and `__decltype` can name that of a literal.
const Type* storedType(Context& cx, const Type* type);
const Type* makeArrayType(Context& cx, const Type* element, u64 count, SourceLoc loc);

// builtin_types.cpp

const Type* resolveObjectType(Context& cx, ObjectKind kind, const syntax::Name& name, TemplateValues values);
const Type* resolveBuiltinTemplate(Context& cx, BuiltinTemplate which, const syntax::Name& name, TemplateValues values);

// type_queries.cpp

/// An object that is neither a resource nor data, such as a RayQuery or a stream.
bool isOpaqueState(const Type* type);

// modifiers.cpp

enum class DeclPlace : u8 { Global, Local, Parameter, Field, Function, Typedef, BareType };

/// Reports those that do not fit the place or each other, and returns those that the checked tree keeps.
Modifiers checkModifiers(Context& cx, const syntax::TypeSpec& spec, DeclPlace place, SourceLoc loc);

// attributes.cpp

enum class AttributeSubject : u8 {
  Loop,
  Branch,
  Switch,
  Function,
  Parameter,
  Struct,
  Global,
  Field,
  Varying,
  Any,
  Other
};

Attributes checkAttributes(Context& cx, syntax::List<syntax::Attribute> written, AttributeSubject subject);

// vulkan.cpp

/// Reports the attributes of `vk` that do not fit a global, and notes how its type is written.
void checkVulkanGlobal(Context& cx, const syntax::VariableDecl& decl, const Variable& variable,
                       Variable::Global& global);
/// Hands the capabilities and extensions among a declaration's attributes to its type of inline SPIR-V, or else to the
/// function or the program around it. The type is null for a statement.
void noteRequirements(Context& cx, const Type* type, Attributes attributes);

// records.cpp

void declareRecord(Context& cx, const syntax::RecordDecl& decl);
/// Declares a struct where it is first mentioned, in the nearest namespace.
void introduceRecord(Context& cx, const syntax::Name& name);
void declareEnum(Context& cx, const syntax::EnumDecl& decl);
/// An incomplete struct, whose name is not declared.
Scope* makeRecordScope(Context& cx, Scope* parent, std::string_view name, SourceLoc loc);
void defineRecord(Context& cx, Scope* scope, const syntax::RecordDecl& decl);
/// Defines, at the present position, the struct that a template's dependent type stands for.
void defineGenericRecord(Context& cx, const Type* type, const syntax::RecordDecl& decl);
/// The type that an unnamed struct or enum declaration made.
const Type* typeOfDefinition(Context& cx, const syntax::Decl& definition);
/// Checks the members of a struct template's instance, or of an array's element, if that is still to do.
void instantiateIfNeeded(Context& cx, const Type* type, SourceLoc loc);
/// Reports a type that is void, or a struct with no definition.
bool requireComplete(Context& cx, const Type* type, SourceLoc loc);

// variables.cpp

/// Declares a variable of any scope but a field or parameter. Null if nothing is left of it at run time.
/// The specialisation of a static variable template `isStatic` without saying so.
Variable* declareVariable(Context& cx, const syntax::VariableDecl& decl, bool isStatic = false);
/// Gives a static member the initialiser of its out-of-line definition.
void defineStaticMember(Context& cx, Variable& variable, const syntax::VariableDecl& decl);

// bindings.cpp

void declareBuffer(Context& cx, const syntax::BufferDecl& decl);
/// Gives a global its registers and its packoffset.
void bindGlobal(Context& cx, const syntax::VariableDecl& decl, const Variable& variable, Variable::Global& global);
/// The last of the semantics, or nothing.
std::string_view semanticOf(Context& cx, const syntax::Annotations* annotations, SourceLoc* loc = nullptr);
/// Reports the packoffsets and payload qualifiers of a declaration that can have none. Its registers are ignored.
void rejectBindings(Context& cx, const syntax::Annotations* annotations, bool isField = false);

// functions.cpp

void declareFunction(Context& cx, const syntax::FunctionDecl& decl);
/// Resolves a signature at the present position. `owner` is the scope that the function is a member of.
FunctionInfo* makeFunction(Context& cx, const syntax::FunctionDecl& decl, Scope* owner);
bool sameParameters(const FunctionInfo& a, const FunctionInfo& b);
void addOverload(Context& cx, Symbol symbol, SourceLoc loc, Overload overload, bool isForeign = false);
/// The same for one that a using-declaration names.
void useOverload(Context& cx, Symbol symbol, SourceLoc loc, Overload overload);
/// Takes the body, names and attributes of a later declaration.
void mergeFunction(Context& cx, FunctionInfo& function, const FunctionInfo& later);
/// Checks the defaults and the body that a declaration gives, once the structs around it are complete.
void finishFunction(Context& cx, FunctionInfo& function, const syntax::FunctionDecl& decl);
void listFunction(Context& cx, FunctionInfo& function);
void checkBody(Context& cx, FunctionInfo& function);
/// As in `float f(int, out float2)`.
std::string spellSignature(const FunctionInfo& function);

/// The elements in the order of their indices, each once, in the arena.
template <class Vector> auto sortedUses(Context& cx, Vector& uses) {
  std::sort(uses.begin(), uses.end(), [](const auto* a, const auto* b) { return a->index < b->index; });
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
  return cx.arena.copy(uses);
}

// declarations.cpp

void checkDeclaration(Context& cx, const syntax::Decl& decl);
Entity resolveAlias(Context& cx, const syntax::TypedefDecl& decl);

// statements.cpp

/// Checks the statements in the present block, which holds the parameters.
const Stmt* checkFunctionBlock(Context& cx, const syntax::BlockStmt& block);

// flow.cpp

/// Warns of the out parameters that are still unwritten where the function returns.
void leaveFunction(Context& cx, SourceLoc loc);
/// Reports a path that ends with no value returned, or with out parameters unwritten. Sets `returnsEarly`.
void checkFlow(Context& cx, FunctionInfo& function);

// payloads.cpp

PayloadAccess checkPayloadAccess(Context& cx, const syntax::VariableDecl& field);
void checkPayloadField(Context& cx, const Record& record, const Field& field, const syntax::VariableDecl& decl);

// entry_points.cpp

/// Finds the entry point, and checks what needs the whole program. `end` is where the source ends.
void checkEntryPoints(Context& cx, SourceLoc end);

} // namespace dxilc::sema
