#include "hlsl/index/description.h"

#include "hlsl/index/raw_tokens.h"
#include "hlsl/sema/builtins/description.h"

namespace dxilc::index {
namespace {

/// The preprocessed tokens from `first` up to `end`.
std::string spellTokens(const Analysis& analysis, size_t first, size_t end) {
  std::string text;
  for (size_t at = first; at < end; ++at) {
    const preprocess::Token& token = analysis.source.tokens[at];
    const std::string_view spelling = analysis.textOf(token);
    const bool wouldJoin = !text.empty() && isWordCharacter(text.back()) && isWordCharacter(spelling.front());
    const bool isTight = text.empty() || text.ends_with('(') || spelling == ")" || spelling == ",";
    if (wouldJoin || ((token.followsSpace || token.startsLine) && !isTight))
      text += ' ';
    text += spelling;
  }
  return text;
}

/// The first token from `at` on that is one of the stops, and is outside all brackets that open there.
size_t findStop(const Analysis& analysis, size_t at, std::initializer_list<TokenKind> stops) {
  using enum TokenKind;
  for (int depth = 0;; ++at) {
    const preprocess::Token& token = analysis.source.tokens[at];
    depth -= token.is(RightParen);
    if (token.is(End) || depth < 0 || (depth == 0 && std::ranges::count(stops, token.kind) != 0))
      return at;
    depth += token.is(LeftParen);
  }
}

/// Up to its body or its initialiser.
std::string spellHead(const Analysis& analysis, SourceLoc first, SourceLoc name) {
  using enum TokenKind;
  return spellTokens(analysis, indexOfToken(first),
                     findStop(analysis, indexOfToken(name), {Semicolon, LeftBrace, Equal, Comma}));
}

/// For what has no syntax at hand: it starts after the last punctuation.
std::string spellAround(const Analysis& analysis, SourceLoc name) {
  size_t first = indexOfToken(name);
  for (int angles = 0; first != 0; --first) {
    const TokenKind kind = analysis.source.tokens[first - 1].kind;
    angles += (kind == TokenKind::Greater) - (kind == TokenKind::Less);
    if (angles < 0 ||
        (kind >= TokenKind::LeftParen && kind <= TokenKind::Semicolon && (kind != TokenKind::Comma || angles == 0)))
      break;
  }
  return spellHead(analysis, locOfToken(first), name);
}

/// The parameters follow the parenthesis at `open`.
Signature withParameters(std::string text, size_t open) {
  Signature signature{std::move(text)};
  int depth = 0;
  for (size_t at = open, begin = open + 1; at < signature.text.size() && (depth > 0 || at == open); ++at) {
    const char c = signature.text[at];
    depth += (c == '(' || c == '<') - (c == ')' || c == '>');
    if ((depth == 0 || (depth == 1 && c == ',')) && at > begin) {
      signature.parameters.emplace_back(begin + (signature.text[begin] == ' '), at);
      begin = at + 1;
    }
  }
  return signature;
}

Signature signatureOf(const Analysis& analysis, const syntax::FunctionDecl& function) {
  const SourceLoc first = std::min(function.returnType->loc, function.loc);
  const size_t nameEnd = spellTokens(analysis, indexOfToken(first), indexOfToken(function.loc) + 1).size();
  std::string text = spellHead(analysis, first, function.loc);
  const size_t open = text.find('(', nameEnd);
  return withParameters(std::move(text), open);
}

Signature signatureOf(sema::OverloadDescription overload) {
  Signature signature{std::move(overload.declaration), {}, std::move(overload.legend)};
  size_t at = signature.text.find('(');
  for (const std::string& parameter : overload.parameters) {
    const size_t begin = std::min(signature.text.find(parameter, at), signature.text.size());
    signature.parameters.emplace_back(begin, at = begin + parameter.size());
  }
  return signature;
}

/// From the macro's name to the end of its definition.
std::string_view definitionOfMacro(const Analysis& analysis, const Meaning& macro) {
  constexpr size_t longest = 2000;
  const Span name = analysis.spellingAt(macro.declaration, 0);
  const std::string_view text = std::string_view(name.file->text).substr(name.begin, longest);
  size_t end = text.find('\n');
  while (end != text.npos && (text.substr(0, end).ends_with('\\') || text.substr(0, end).ends_with("\\\r")))
    end = text.find('\n', end + 1);
  return text.substr(0, text.substr(0, end).find_last_not_of(" \t\r") + 1);
}

std::string spellDeclarator(const sema::Type* type, std::string_view name, std::string_view semantic = {}) {
  const std::string whole = sema::spell(type), element = sema::spell(type->innermost());
  return fmt::format("{} {}{}{}{}", element, name, whole.substr(element.size()), semantic.empty() ? "" : " : ",
                     semantic);
}

std::string describeVariable(const sema::Variable& variable) {
  std::string text = variable.storage == sema::Storage::Static        ? "static "
                     : variable.storage == sema::Storage::GroupShared ? "groupshared "
                     : variable.direction == sema::Direction::Out     ? "out "
                     : variable.direction == sema::Direction::InOut   ? "inout "
                                                                      : "";
  if (variable.modifiers.has(sema::Modifier::Const))
    text += "const ";
  return text + spellDeclarator(variable.type, variable.global ? variable.global->qualifiedName : variable.name,
                                variable.semantic);
}

bool isKnown(const sema::Type* type) { return !type->innermost()->is(sema::TypeKind::Error); }

/// Empty if the checker's types do not say it, as in a template.
std::string describeEntity(const Meaning& meaning, std::string_view name) {
  const sema::Entity& entity = meaning.entity;
  if (entity.is(sema::EntityKind::Variable) && isKnown(entity.variable->type))
    return describeVariable(*entity.variable);
  if (entity.is(sema::EntityKind::Field) && isKnown(entity.type)) {
    const sema::Record& record = *entity.type->record;
    const sema::Field& field = record.fields[entity.field];
    const std::string qualified = fmt::format("{}{}{}", record.name, record.name.empty() ? "" : "::", name);
    return isKnown(field.type) ? spellDeclarator(field.type, qualified, field.semantic) : "";
  }
  if (entity.is(sema::EntityKind::Constant) && entity.constant->kind == sema::ExprKind::Constant)
    return fmt::format("{} = {}", spellDeclarator(entity.constant->type, name),
                       describeValue(entity.constant->type, entity.constant->as<sema::ConstantExpr>().components));
  if (entity.is(sema::EntityKind::Type) && meaning.kind == Kind::Alias && isKnown(entity.type) &&
      sema::spell(entity.type) != name)
    return "typedef " + spellDeclarator(entity.type, name);
  return entity.is(sema::EntityKind::Namespace) ? fmt::format("namespace {}", name) : "";
}

std::string describeSwizzle(const sema::Type* object, std::string_view name) {
  const size_t count = object->is(sema::TypeKind::Matrix) ? std::ranges::count(name, '_') : name.size();
  return fmt::format("{}{} {}", sema::nameOf(object->scalar), count == 1 ? "" : std::to_string(count), name);
}

std::string describeNumber(sema::Scalar scalar, sema::Number number) {
  if (scalar == sema::Scalar::Bool)
    return number.bits != 0 ? "true" : "false";
  if (sema::isFloat(scalar))
    return scalar == sema::Scalar::Double ? fmt::format("{}", number.real())
                                          : fmt::format("{}", static_cast<float>(number.real()));
  return sema::isSignedInteger(scalar) ? std::to_string(number.integer()) : std::to_string(number.bits);
}

/// What follows the slashes of a line's comment, or nothing.
std::optional<std::string_view> commentIn(std::string_view line, size_t slashes) {
  if (slashes == line.npos || !line.substr(slashes).starts_with("//"))
    return std::nullopt;
  line.remove_prefix(std::min(line.find_first_not_of("/<! \t", slashes), line.size()));
  return line.substr(0, line.find('\r'));
}

} // namespace

std::vector<Signature> signaturesOf(const Analysis& analysis, const Meaning& meaning) {
  const std::string_view name = analysis.symbols.text(meaning.name);
  std::vector<Signature> signatures;
  if (meaning.kind == Kind::Macro && !meaning.isBuiltin()) {
    if (const std::string_view text = definitionOfMacro(analysis, meaning); text.find('(') == name.size())
      signatures.push_back(withParameters(std::string(text.substr(0, text.find(')') + 1)), name.size()));
  } else if (meaning.entity.is(sema::EntityKind::Functions)) {
    for (const auto* link = meaning.entity.overloads; link; link = link->next)
      signatures.push_back(signatureOf(analysis, *index::functionOf(link->value).declaration));
    std::ranges::reverse(signatures);
  } else if (meaning.written && meaning.written->is<syntax::FunctionDecl>()) {
    signatures.push_back(signatureOf(analysis, meaning.written->as<syntax::FunctionDecl>()));
  } else if (meaning.entity.is(sema::EntityKind::BuiltinFunctions) ||
             (meaning.object && meaning.kind == Kind::Method)) {
    const sema::BuiltinSet set =
        meaning.object ? sema::findBuiltinMethod(meaning.object->object, name) : meaning.entity.builtins;
    if (set != sema::BuiltinSet::None)
      for (sema::OverloadDescription& overload : sema::describeOverloads(set, meaning.object))
        signatures.push_back(signatureOf(std::move(overload)));
  }
  return signatures;
}

std::string describe(const Analysis& analysis, const Meaning& meaning) {
  const std::string_view name = analysis.symbols.text(meaning.name);
  if (meaning.kind == Kind::Macro)
    return meaning.isBuiltin() ? fmt::format("// {} is not defined", name)
                               : fmt::format("#define {}", definitionOfMacro(analysis, meaning));
  if (meaning.kind == Kind::Swizzle)
    return describeSwizzle(meaning.object, name);
  std::string text = describeEntity(meaning, name);
  for (const Signature& signature : signaturesOf(analysis, meaning))
    text += (text.empty() ? "" : "\n") + signature.text + (signature.remark.empty() ? "" : "\n// " + signature.remark);
  if (!text.empty())
    return text;
  if (meaning.kind == Kind::TemplateParameter && meaning.entity.is(sema::EntityKind::Type))
    return fmt::format("typename {}", name);
  return meaning.isBuiltin() ? std::string(name) : spellAround(analysis, meaning.declaration);
}

std::string describeValue(const sema::Type* type, std::span<const sema::Number> components) {
  std::string text;
  for (const sema::Number number : components)
    text += (text.empty() ? "" : ", ") + describeNumber(type->scalar, number);
  return components.size() == 1 ? text : fmt::format("{}({})", sema::spell(type), text);
}

std::string commentOn(const Analysis& analysis, const Meaning& meaning) {
  if (meaning.isBuiltin() || meaning.kind == Kind::Parameter || meaning.kind == Kind::TemplateParameter)
    return {};
  const SourcePosition position = analysis.sources.positionOf(meaning.declaration);
  std::string_view before(position.file->text.data(), position.lineText.data());
  std::string comment;
  while (!before.empty()) {
    before.remove_suffix(1);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    before.remove_suffix(line.size());
    if (const std::optional<std::string_view> text = commentIn(line, line.find_first_not_of(" \t")))
      comment = fmt::format("{}{}{}", *text, comment.empty() ? "" : "\n", comment);
    else if (!comment.empty() || !(line.starts_with('[') || line.starts_with("template")))
      break;
  }
  const bool showsWholeLine = meaning.kind == Kind::Macro;
  return !comment.empty() || showsWholeLine
             ? comment
             : std::string(commentIn(position.lineText, position.lineText.find("//")).value_or(""));
}

} // namespace dxilc::index
