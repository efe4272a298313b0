#include "tree_printer.h"

#include "base/format.h"

namespace dxilc::syntax {
namespace {

class TreePrinter {
public:
  explicit TreePrinter(const SymbolTable& symbols) : symbols_(symbols) {}

  /// Prints the parts in order, each by the overload for its type.
  template <class... Parts> void put(const Parts&... parts) { (print(parts), ...); }
  std::string take() { return std::move(out_); }

private:
  void print(const char* text) { out_ += text; }
  void print(std::string_view text) { out_ += text; }
  void print(Symbol symbol) { out_ += symbols_.text(symbol); }
  template <class T> void print(const T* node) { node ? print(*node) : print("_"); }
  template <class T> void print(List<T> list) {
    for (const T& element : list)
      put(&element == list.data() ? "" : " ", element);
  }
  template <class T> void printIfAny(const char* before, const T* node) {
    if (node)
      put(before, node);
  }

  void print(const TemplateArgument& argument) { argument.type ? put("type:", argument.type) : put(argument.value); }
  void print(const Condition& condition) { condition.variable ? put(condition.variable) : put(condition.expr); }
  void print(const Attribute& attribute) {
    put("@", attribute.scope, ".", attribute.name, "(", attribute.arguments, ")");
  }
  void print(const Enumerator& enumerator) { put(enumerator.name, "=", enumerator.value); }

  void print(const Name& name) {
    if (name.scope)
      put(name.scope, "::");
    print(name.symbol);
    if (name.arguments)
      put("<", *name.arguments, ">");
  }

  void print(const TemplateParameter& parameter) {
    printIfAny("", parameter.type);
    put(":", parameter.name, "=", parameter.defaultValue);
  }

  void print(const TypeSpec& type) {
    for (u8 bit = 0; type.modifiers.bits() >> bit != 0; ++bit)
      if (type.modifiers.has(Modifier{bit}))
        put(spellingOf(Modifier{bit}), " ");
    put(type.name, type.packing == MatrixPacking::Unset      ? ""
                   : type.packing == MatrixPacking::RowMajor ? "/row"
                                                             : "/column");
    printIfAny(" of ", type.typeOf);
    printDimensions(type.dimensions);
  }

  void printDimensions(List<const Expr*> dimensions) {
    for (const Expr* size : dimensions)
      put("[", size, "]");
  }

  void print(const Annotations& annotations) {
    for (const Semantic& semantic : annotations.semantics)
      put(":", semantic.name);
    for (const Register& binding : annotations.registers) {
      appendFormat(out_, ":{}/{}{}/{}", symbols_.text(binding.profile), binding.letter ? binding.letter : '_',
                   binding.number, binding.space.value_or(0));
      printIfAny("+", binding.offset);
    }
    for (const PackOffset& offset : annotations.packOffsets)
      appendFormat(out_, ":c{}.{}", offset.row, offset.component);
    for (const PayloadAccess& access : annotations.payloadAccesses) {
      print(access.isWrite ? ":w" : ":r");
      for (const PayloadStage stage : access.stages)
        appendFormat(out_, "{}", static_cast<int>(stage));
    }
  }

  void print(const Expr& e) {
    switch (e.kind) {
    case ExprKind::IntLiteral: return appendFormat(out_, "{}", e.as<IntLiteralExpr>().value);
    case ExprKind::FloatLiteral: return appendFormat(out_, "{}f", e.as<FloatLiteralExpr>().value);
    case ExprKind::BoolLiteral: return print(e.as<BoolLiteralExpr>().value ? "true" : "false");
    case ExprKind::StringLiteral: return put("'", e.as<StringLiteralExpr>().value, "'");
    case ExprKind::Name: return print(e.as<NameExpr>().name);
    case ExprKind::This: return print("this");
    case ExprKind::Paren: return print(e.as<ParenExpr>().inner);
    case ExprKind::Unary:
      return put("(", e.as<UnaryExpr>().op >= UnaryOp::PostIncrement ? "post" : "", spellingOf(e.as<UnaryExpr>().op),
                 " ", e.as<UnaryExpr>().operand, ")");
    case ExprKind::Binary:
      return put("(", spellingOf(e.as<BinaryExpr>().op), " ", e.as<BinaryExpr>().left, " ", e.as<BinaryExpr>().right,
                 ")");
    case ExprKind::Assign: return print(e.as<AssignExpr>());
    case ExprKind::Conditional: return print(e.as<ConditionalExpr>());
    case ExprKind::Cast: return put("(cast ", e.as<CastExpr>().type, " ", e.as<CastExpr>().operand, ")");
    case ExprKind::Construct: return put(e.as<ConstructExpr>().type, "{", e.as<ConstructExpr>().arguments, "}");
    case ExprKind::Call: return put(e.as<CallExpr>().callee, "(", e.as<CallExpr>().arguments, ")");
    case ExprKind::Member: return put(e.as<MemberExpr>().object, ".", e.as<MemberExpr>().member);
    case ExprKind::Index: return put(e.as<IndexExpr>().object, "[", e.as<IndexExpr>().index, "]");
    case ExprKind::Sizeof: return put("(sizeof ", e.as<SizeofExpr>().operand, ")");
    case ExprKind::InitList: return put("{", e.as<InitListExpr>().elements, "}");
    case ExprKind::Error: return put("<error>");
    }
  }
  void print(const AssignExpr& e) { put("(", e.isCompound ? spellingOf(e.op) : "", "= ", e.target, " ", e.value, ")"); }
  void print(const ConditionalExpr& e) { put("(? ", e.condition, " ", e.whenTrue, " ", e.whenFalse, ")"); }

  void print(const Stmt& s) {
    print(s.attributes);
    switch (s.kind) {
    case StmtKind::Empty: return print(";");
    case StmtKind::Block: return print(s.as<BlockStmt>());
    case StmtKind::Expr: return print(s.as<ExprStmt>().expr);
    case StmtKind::Decl: return print(s.as<DeclStmt>().decls);
    case StmtKind::If:
      return put("(if ", s.as<IfStmt>().condition, " ", s.as<IfStmt>().then, " ", s.as<IfStmt>().otherwise, ")");
    case StmtKind::Switch: return put("(switch ", s.as<SwitchStmt>().selector, " ", s.as<SwitchStmt>().body, ")");
    case StmtKind::Case: return put(s.as<CaseStmt>().value, ":");
    case StmtKind::For: return print(s.as<ForStmt>());
    case StmtKind::While: return put("(while ", s.as<WhileStmt>().condition, " ", s.as<WhileStmt>().body, ")");
    case StmtKind::DoWhile: return put("(do ", s.as<DoWhileStmt>().body, " ", s.as<DoWhileStmt>().condition, ")");
    case StmtKind::Break: return print("break");
    case StmtKind::Continue: return print("continue");
    case StmtKind::Discard: return print("discard");
    case StmtKind::Return: return put("(return ", s.as<ReturnStmt>().value, ")");
    }
  }
  void print(const BlockStmt& s) { put("{", s.statements, "}"); }
  void print(const ForStmt& s) { put("(for ", s.init, " ", s.condition, " ", s.step, " ", s.body, ")"); }

  void print(const Decl& d) {
    print(d.attributes);
    switch (d.kind) {
    case DeclKind::Variable: return printVariable(d.as<VariableDecl>());
    case DeclKind::Function: return printFunction(d.as<FunctionDecl>());
    case DeclKind::Record:
      return put("(record ", d.name, ":", d.as<RecordDecl>().bases, " {", d.as<RecordDecl>().members, "})");
    case DeclKind::Enum:
      return put("(enum ", d.name, ":", d.as<EnumDecl>().underlying, " ", d.as<EnumDecl>().enumerators, ")");
    case DeclKind::Typedef:
      put("(typedef ", d.as<TypedefDecl>().type, " ", d.name), printDimensions(d.as<TypedefDecl>().dimensions);
      return print(")");
    case DeclKind::Buffer:
      return put("(buffer ", d.name, d.as<BufferDecl>().annotations, " ", d.as<BufferDecl>().members, ")");
    case DeclKind::Namespace: return put("(namespace ", d.name, " ", d.as<NamespaceDecl>().members, ")");
    case DeclKind::Template: return put("<", d.as<TemplateDecl>().parameters, ">", d.as<TemplateDecl>().inner);
    case DeclKind::StaticAssert:
      return put("(assert ", d.as<StaticAssertDecl>().condition, " ", d.as<StaticAssertDecl>().message, ")");
    default: return put("(using ", d.name, ")");
    }
  }

  void printVariable(const VariableDecl& d) {
    put("(var ", d.type, " ", d.name);
    printDimensions(d.dimensions);
    printIfAny("", d.annotations);
    printIfAny(" bits ", d.bitWidth);
    printIfAny(" = ", d.initializer);
    print(")");
  }

  void printFunction(const FunctionDecl& d) {
    put(d.isOperator ? "(op " : "(fn ", d.returnType, " ", d.name, "(", d.parameters, ")", d.isConst ? "const" : "");
    printDimensions(d.returnDimensions);
    printIfAny("", d.annotations);
    printIfAny(" ", d.body);
    print(")");
  }

  const SymbolTable& symbols_;
  std::string out_;
};

} // namespace

std::string printTree(const TranslationUnit& unit, const SymbolTable& symbols) {
  TreePrinter printer(symbols);
  printer.put(unit.decls);
  return printer.take();
}

} // namespace dxilc::syntax
