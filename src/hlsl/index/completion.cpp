#include "hlsl/index/completion.h"

#include "base/text.h"
#include "hlsl/index/probe.h"
#include "hlsl/index/raw_tokens.h"
#include "hlsl/index/vocabulary.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/dependent.h"
#include "hlsl/sema/checker/names.h"

namespace dxilc::index {
namespace {

bool isWorthOffering(const sema::Entity& entity) {
  if (entity.kind < sema::EntityKind::Variable || entity.is(sema::EntityKind::Dependent))
    return false;
  return !entity.is(sema::EntityKind::Type) ||
         (entity.caveat != sema::TypeCaveat::Needs16Bit && !entity.type->is(sema::ObjectKind::EffectObject));
}

/// Waits for the checker to reach the probe, and asks it there what each name means.
class Completer final : sema::Observer {
public:
  Completer(Analysis& analysis, std::string_view typed)
      : analysis_(analysis), typed_(typed), cursorWord_(analysis.symbols.intern(cursorWord)) {}

  void addForCode(const std::string& text) {
    const bool isAfterVk = followsVk();
    const Words typeParameters = typeParametersOfStatement();
    const Expectation expectation = plantProbe(analysis_);
    if (expectation == Expectation::Name)
      addWords(typeParameters, Kind::Word);
    if (expectation == Expectation::Attribute)
      return addWords(attributeNames(isAfterVk), Kind::Attribute);
    if (expectation == Expectation::Semantic)
      addSemantics();
    else
      analysis_.check(this);
    if (expectation == Expectation::Member && !isAnswered_)
      addPossibleMembers();
    if (expectation != Expectation::Member)
      addMacros();
    if (expectation == Expectation::Name || expectation == Expectation::Unknown)
      addWords(keywordNames(), Kind::Keyword);
    if (expectation == Expectation::Unknown || (expectation == Expectation::Name && !isAnswered_))
      addWordsOf(text);
  }

  void addWords(const Words& words, Kind kind) {
    for (const std::string& word : words)
      add({analysis_.symbols.intern(word), kind});
  }

  /// Exact beginnings come first. Among equals, a name that the source has used lately is the likelier, and
  /// so is a short built-in.
  std::vector<Meaning> takeRanked() {
    std::vector<u32> lastUse(analysis_.symbols.size());
    for (u32 at = 0; const preprocess::Token& token : analysis_.source.tokens) {
      if (token.symbol == cursorWord_)
        break;
      lastUse[indexOf(token.symbol)] = ++at;
    }
    const auto rank = [&](const Meaning& meaning) {
      const std::string_view name = analysis_.symbols.text(meaning.name);
      const bool isNear = meaning.kind == Kind::Local || meaning.kind == Kind::Parameter;
      return std::tuple(!name.starts_with(typed_), !equalsIgnoringCase(name.substr(0, typed_.size()), typed_), !isNear,
                        ~lastUse[indexOf(meaning.name)], meaning.isBuiltin() ? name.size() : 0);
    };
    std::vector<std::pair<decltype(rank(found_[0])), size_t>> order;
    order.reserve(found_.size());
    for (const Meaning& meaning : found_)
      order.emplace_back(rank(meaning), order.size());
    std::ranges::sort(order);
    std::vector<Meaning> ranked;
    ranked.reserve(order.size());
    for (const auto& [key, position] : order)
      ranked.push_back(found_[position]);
    return ranked;
  }

private:
  void declared(Symbol name, const sema::Entity& entity) override {
    if (entity.is(sema::EntityKind::Field) || entity.is(sema::EntityKind::Functions) || entity.isTypeOrNamespace())
      declaredMembers_.push_back(name);
  }

  void lookedUp(sema::Context& cx, const syntax::Name& name, const sema::Entity& /*entity*/,
                sema::Scope* scope) override {
    if (name.symbol != cursorWord_ || (name.scope && (!scope || scope->kind == sema::ScopeKind::Unknown)))
      return;
    if (scope && scope->type && scope->type->is(sema::TypeKind::Object))
      addMembers(cx, scope->type);
    else
      addNames(cx, scope);
    stop();
  }

  void selected(sema::Context& cx, const sema::Type* object, const syntax::Name& member) override {
    // An instance of the template may know the type.
    if (member.symbol != cursorWord_ || (sema::isError(object) && !sema::membersOf(cx, object)))
      return;
    addMembers(cx, object);
    stop();
  }

  [[noreturn]] void stop() {
    isAnswered_ = true;
    throw CompileAborted{};
  }

  bool isWanted(Symbol name) const {
    return name != cursorWord_ && !isAdded_.contains(name) && fits(analysis_.symbols.text(name), typed_);
  }

  void add(const Meaning& meaning) {
    const std::string_view name = analysis_.symbols.text(meaning.name);
    if (name.empty() || !isWordCharacter(name.back()) || !isWanted(meaning.name))
      return;
    isAdded_.insert(meaning.name);
    found_.push_back(meaning);
  }

  /// Those in the scope, or with none, those in sight. After a dot, only values count.
  void addNames(sema::Context& cx, sema::Scope* scope, bool followsDot = false) {
    const auto consider = [&](Symbol name) {
      if (!isWanted(name))
        return;
      const sema::Entity entity = scope ? sema::findMember(cx, scope, name) : sema::findUnqualified(cx, name);
      if (isWorthOffering(entity) && !(followsDot && entity.isTypeOrNamespace()))
        add(meaningOf(name, entity));
    };
    for (u32 symbol = 1; symbol < cx.meanings.size(); ++symbol)
      if (cx.meanings[symbol].hasBeenMet())
        consider(Symbol{symbol});
    if (scope && scope->kind != sema::ScopeKind::Namespace)
      return;
    for (const std::string& qualified : sema::allBuiltinNames())
      if (const std::string_view name = std::string_view(qualified).substr(qualified.rfind(':') + 1);
          fits(name, typed_))
        consider(cx.intern(name));
  }

  void addMembers(sema::Context& cx, const sema::Type* object) {
    if (object->isNumeric()) {
      for (const std::string& name : swizzleNames(object, typed_))
        add(memberOf(object, cx.intern(name)));
    } else if (object->is(sema::TypeKind::Object)) {
      // `mips[][]` is offered as `mips`.
      for (const std::string_view name : sema::builtinNames(object->object))
        add(memberOf(object, cx.intern(name.substr(0, name.find('[')))));
    } else if (sema::Scope* scope = sema::membersOf(cx, object)) {
      sema::instantiateIfNeeded(cx, object, analysis_.unit.end);
      addNames(cx, scope, true);
    } else if (object->record) {
      addBuiltinFields(cx, object);
    }
  }

  void addBuiltinFields(sema::Context& cx, const sema::Type* type) {
    sema::Entity entity = sema::Entity::ofType(type);
    entity.kind = sema::EntityKind::Field;
    for (; entity.field < type->record->fields.size(); ++entity.field)
      add(meaningOf(cx.intern(type->record->fields[entity.field].name), entity));
  }

  /// For an object whose type is not known, as in a template with no instance.
  void addPossibleMembers() {
    const std::vector<preprocess::Token>& tokens = analysis_.source.tokens;
    for (size_t at = 1; at < tokens.size(); ++at)
      if (tokens[at - 1].is(TokenKind::Period) || tokens[at - 1].is(TokenKind::ColonColon))
        add({tokens[at].symbol});
    for (const Symbol name : declaredMembers_)
      add({name});
  }

  /// Those that the source has written on other fields and parameters too.
  void addSemantics() {
    addWords(semanticNames(), Kind::Semantic);
    const std::vector<preprocess::Token>& tokens = analysis_.source.tokens;
    for (size_t at = 3; at < tokens.size(); ++at)
      if (tokens[at - 1].is(TokenKind::Colon) && tokens[at - 2].is(TokenKind::Identifier) &&
          tokens[at - 3].is(TokenKind::Identifier) && tokens[at].is(TokenKind::Identifier))
        add({tokens[at].symbol, Kind::Semantic});
  }

  /// Those that are defined where the cursor stands.
  void addMacros() {
    const auto& tokens = analysis_.source.tokens;
    const auto cursor = std::ranges::find(tokens, cursorWord_, &preprocess::Token::symbol);
    HashMap<Symbol, SourceLoc> defined;
    for (const preprocess::Journal::MacroMention& macro : analysis_.journal.macros) {
      if (macro.role == preprocess::Journal::Role::Use)
        continue;
      if (cursor != tokens.end() && macro.loc > analysis_.sources.siteOf(cursor->loc))
        break;
      defined[macro.name] = macro.role == preprocess::Journal::Role::Definition ? macro.loc : SourceLoc::None;
    }
    // The compiler's own macros would crowd out the rest.
    for (const preprocess::Journal::MacroMention& macro : analysis_.journal.macros)
      if (macro.role == preprocess::Journal::Role::Definition && defined[macro.name] == macro.loc &&
          (typed_.starts_with('_') || !analysis_.symbols.text(macro.name).starts_with("__")))
        add({macro.name, Kind::Macro, macro.loc});
  }

  /// Where nothing is checked, the words of the file are the best guess. One is the word that is being typed.
  void addWordsOf(const std::string& text) {
    for (const RawToken& token : lexRaw(text))
      if (token.is(TokenKind::Identifier) && token.text.data() != typed_.data() && fits(token.text, typed_))
        add({analysis_.symbols.intern(token.text)});
  }

  /// Those of a template's header, which the probe replaces.
  Words typeParametersOfStatement() const {
    const auto& tokens = analysis_.source.tokens;
    Words names;
    auto token = std::ranges::find(tokens, cursorWord_, &preprocess::Token::symbol);
    for (; token != tokens.end() && token != tokens.begin(); --token) {
      if (token->is(TokenKind::Semicolon) || token->is(TokenKind::LeftBrace) || token->is(TokenKind::RightBrace))
        break;
      if (isAmong(analysis_.textOf(token[-1]), "typename class"))
        names.emplace_back(analysis_.textOf(*token));
    }
    return names;
  }

  bool followsVk() const {
    const auto& tokens = analysis_.source.tokens;
    const auto cursor = std::ranges::find(tokens, cursorWord_, &preprocess::Token::symbol);
    return cursor != tokens.begin() && cursor != tokens.end() && cursor[-1].is(TokenKind::ColonColon);
  }

  Analysis& analysis_;
  std::string_view typed_;
  Symbol cursorWord_;
  bool isAnswered_ = false;
  std::vector<Meaning> found_;
  boost::unordered_flat_set<Symbol> isAdded_;
  std::vector<Symbol> declaredMembers_;
};

} // namespace

bool fits(std::string_view name, std::string_view typed) {
  size_t next = 0;
  for (size_t at = 0; at < name.size() && next < typed.size(); ++at) {
    const bool startsWord = at == 0 || name[at - 1] == '_' || (name[at] < 'a' && name[at - 1] >= 'a');
    next += toLowerCase(name[at]) == toLowerCase(typed[next]) && (next != 0 || startsWord);
  }
  return next == typed.size();
}

std::vector<Meaning> complete(Analysis& analysis, const std::string& text, const Cursor& cursor) {
  Completer completer(analysis, std::string_view(text).substr(cursor.wordBegin, cursor.offset - cursor.wordBegin));
  if (cursor.place == Cursor::Place::DirectiveName)
    completer.addWords(directiveNames(), Kind::Keyword);
  else if (cursor.place != Cursor::Place::CommentOrLiteral)
    completer.addForCode(text);
  return completer.takeRanked();
}

} // namespace dxilc::index
