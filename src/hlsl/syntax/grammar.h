#pragma once

#include "base/small_vector.h"
#include "hlsl/preprocess/literals.h"
#include "hlsl/preprocess/preprocess.h"
#include "hlsl/syntax/lookahead.h"
#include "hlsl/syntax/token_cursor.h"
#include "hlsl/syntax/tree.h"

namespace dxilc::syntax {

/// Recursive descent. Each group of rules below is in a file of its own, parse_<group>.cpp.
class Grammar : TokenCursor {
public:
  Grammar(preprocess::Output& source, const ParseOptions& options, const Keywords& keywords, Scopes& scopes,
          SymbolTable& symbols, Arena& arena, Diagnostics& diagnostics)
      : TokenCursor(source, symbols, diagnostics), pragmas_(source.pragmas), language_(options.language),
        target_(options.target), keywords_(keywords), arena_(arena), scopes_(scopes), lookahead_(scopes_, keywords) {}

  /// Reads the declarations from the token at `start` until it is at or past `stop`, and returns where it then is.
  u32 parseGlobals(size_t start, size_t stop, std::vector<const Decl*>& all);

private:
  using DeclList = SmallVector<const Decl*>;
  using AttributeList = SmallVector<Attribute, 2>;

  enum class Place : u8 { Global, Member, Local, Parameter };
  enum class NameUse : u8 { Type, Expression, Member, Declarator, TemplateDeclarator };

  /// Where a declaration stands, and what has been read of it.
  struct DeclContext {
    DeclList& decls;
    Place place;
    List<Attribute> attributes;
    bool isTemplate = false;
  };

  struct ParsedName {
    Name name;
    Meaning meaning;
    /// The members of the last qualifier.
    ScopeId qualifier = ScopeId::None;
  };

  struct ParsedType {
    TypeSpec* spec;
    ScopeId members = ScopeId::None;
  };

  /// A method's body is parsed at the end of its class, since it may use members that come later.
  struct DeferredBody {
    FunctionDecl* function;
    Token* start;
    ScopeId scope;
  };

  /// Counts one level of nesting for as long as it lives.
  class Nested {
  public:
    explicit Nested(Grammar& grammar) : Nested(grammar, grammar.depth_) {}
    Nested(Grammar& grammar, u32& depth) : depth_(depth) {
      if (++depth_ > maxNestingDepth)
        grammar.failTooDeep();
    }
    Nested(const Nested&) = delete;
    ~Nested() { --depth_; }

  private:
    u32& depth_;
  };

  template <class T> T& make(SourceLoc loc) {
    T& node = *arena_.make<T>();
    node.kind = T::staticKind;
    node.loc = loc;
    return node;
  }

  template <class Rule> void parseOrRecover(Rule parseOne) {
    Token* start = next_;
    haltOnFailure(parseOne);
    if (isHalted())
      recover(start);
  }

  /// Calls `parseOne` up to the closing brace or the end of the input, and goes on after errors.
  template <class Rule> void parseEach(Rule parseOne) {
    while (!at(RightBrace) && !at(End))
      parseOrRecover(parseOne);
  }

  [[noreturn]] void failTooDeep();

  // Types
  ParsedName parseName(NameUse use) {
    if (!atSimpleName())
      return parseCompoundName(use);
    const Token& word = take();
    return {{word.symbol, word.loc}, use == NameUse::Member ? Meaning{} : scopes_.lookUp(word.symbol)};
  }
  bool atSimpleName() const { return at(Identifier) && !next_[1].is(Less) && !next_[1].is(ColonColon); }
  ParsedName parseCompoundName(NameUse use);
  void parseDecltype(TypeSpec& type);
  bool takesArguments(const ParsedName& name, NameUse use);
  Symbol parseOperatorName();
  const List<TemplateArgument>* parseTemplateArguments();
  TemplateArgument parseTemplateArgument();
  void expectClosingAngle();
  TypeSpec& beginType(const Token* start);
  void parseModifiers(TypeSpec& type, DeclContext* context);
  void takeModifier(TypeSpec& type, Modifier modifier);
  void parseMatrixAttribute(Name& type);
  void parseTrailingModifiers(TypeSpec& type);
  ParsedType parseType(DeclContext* context = nullptr);
  ParsedType finishType(TypeSpec& type, DeclContext* context);
  ParsedType parseTypeWithDimensions();
  /// Also takes the type of a function.
  ParsedType parseAnyType(DeclContext* context = nullptr);
  List<const Expr*> parseDimensions();

  // Expressions. `inAngles` is true where `>` ends a list of template arguments.
  const Expr* parseExpression();
  const Expr* parseAssignment(bool inAngles = false);
  const Expr* parseConditional(bool inAngles = false);
  const Expr* parseBinary(int lowestPrecedence, bool inAngles);
  bool closesAngles() const;
  const Expr* parseUnary();
  const Expr* parseCast();
  const Expr* parseSizeof();
  const Expr* parsePostfix(const Expr* operand);
  void parseOtherMember(MemberExpr& member);
  /// Two names at the start of a line continue no expression.
  bool atNextDeclaration() const { return next_->startsLine && next_[1].is(Identifier) && !next_[1].startsLine; }
  const Expr* missingExpression();
  const Expr* parsePrimary();
  const Expr* parseNameOrConstruction();
  const Expr* parseConstruction(const TypeSpec& type);
  const Expr* parseNumber();
  const preprocess::NumberLiteral& readNumber(const Token& token);
  std::string_view parseStrings();
  List<const Expr*> parseArguments();
  const Expr* parseInitializer();

  // Statements
  Stmt* parseStatement();
  Stmt* parseBareStatement();
  const Stmt* parseSubstatement();
  BlockStmt* parseBlock();
  BlockStmt* parseBody(const FunctionDecl& function);
  Stmt* parseDeclarationStatement(List<Attribute> attributes);
  Stmt* parseExpressionStatement();
  Stmt* parseKeywordStatement(StmtKind kind);
  Condition parseCondition();
  Condition parseParenthesisedCondition();
  Stmt* parseIf();
  Stmt* parseSwitch();
  Stmt* parseCase();
  Stmt* parseFor();
  Stmt* parseWhile();
  Stmt* parseDoWhile();
  Stmt* parseReturn();

  // Annotations
  List<Attribute> parseAttributes(List<Attribute> earlier = {});
  Attribute parseAttribute(bool doubleBrackets);
  const Annotations* parseAnnotations();
  Register parseRegister();
  PackOffset parsePackOffset();
  PayloadAccess parsePayloadAccess();
  u32 readIndexAfter(const Token& token, size_t prefixLength, std::string_view what);
  void skipEffectAnnotations();
  void skipEffectBlock(std::string_view what, TokenKind opener = TokenKind::LeftBrace);

  // Declarations
  void parseAttributedDeclaration(DeclList& decls, Place place);
  List<const Decl*> parseBracedDeclarations(Place place);
  void parseDeclaration(DeclContext& context);
  void parseSimpleDeclaration(DeclContext& context);
  ParsedName parseDeclaratorName(NameUse use = NameUse::Declarator);
  VariableDecl& parseVariable(const TypeSpec& type, const Name& name, const DeclContext& context);
  void parseVariableInitializer(VariableDecl& variable, Place place);
  const Expr* parseInitializerOrError();
  bool parseFunction(const TypeSpec& returnType, const ParsedName& name, DeclContext& context);
  void parseConversionOperator(TypeSpec& type, DeclContext& context);
  List<const VariableDecl*> parseParameters();
  const VariableDecl* parseParameter();
  void parseTypedef(DeclContext& context);
  void parseUsing(DeclContext& context);
  void parseNamespace(DeclContext& context);
  void parseBuffer(DeclContext& context);
  void parseStaticAssert(DeclContext& context);
  void declareValue(const Name& name, const DeclContext& context, bool isVariable);

  /// Makes a declaration, but does not add it to the context's list.
  template <class T> T& makeDecl(const Name& name, const DeclContext& context) {
    T& decl = make<T>(name.loc);
    decl.name = name;
    decl.attributes = context.attributes;
    return decl;
  }

  // Records, with enums and templates
  ScopeId parseRecord(TypeSpec& type, DeclContext* context);
  void parseRecordBody(RecordDecl& record, Meaning meaning);
  void parseDeferredBodies(size_t first);
  ScopeId parseEnum(TypeSpec& type, DeclContext* context);
  List<Enumerator> parseEnumerators(bool isScoped);
  ParsedName parseTagName(SourceLoc keyword);
  bool declaresTag(const ParsedName& tag, const DeclContext* context);
  void parseTemplate(DeclContext& context);
  List<TemplateParameter> parseTemplateParameters();
  TemplateParameter parseTemplateParameter();

  const std::vector<preprocess::Pragma>& pragmas_;
  const Language language_;
  const Target target_;
  const Keywords& keywords_;
  Arena& arena_;
  Scopes& scopes_;
  Lookahead lookahead_;

  /// Recent literals, by their symbol. Most are repeats, which need not be read again.
  struct KnownNumber {
    Symbol spelling = Symbol::Empty;
    preprocess::NumberLiteral value;
  };
  std::array<KnownNumber, 128> knownNumbers_;

  std::vector<DeferredBody> deferredBodies_;
  bool inRecord_ = false;
  u32 depth_ = 0;
  u32 openAngles_ = 0;
  /// Counts the operands of `__decltype` and `sizeof`.
  u32 unevaluatedOperands_ = 0;
};

} // namespace dxilc::syntax
