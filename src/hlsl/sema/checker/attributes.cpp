#include "base/text.h"
#include "hlsl/sema/checker/constants.h"
#include "hlsl/sema/checker/declarations.h"
#include "hlsl/sema/checker/expressions.h"
#include "hlsl/sema/checker/names.h"

#include <cmath>

namespace dxilc::sema {
namespace {

struct AttributeRow {
  std::string_view spelling;
  AttributeSubject subject;
  std::string_view arguments;
};

constexpr AttributeRow attributeRows[] = {
#define ATTRIBUTE(name, spelling, subject, arguments) {spelling, AttributeSubject::subject, arguments},
#include "hlsl/sema/attributes.def"
#undef ATTRIBUTE
};

constexpr std::string_view subjectNames[] = {"a loop",
                                             "an if or a switch",
                                             "a switch",
                                             "a function",
                                             "a parameter",
                                             "a struct",
                                             "a global variable or a buffer",
                                             "a field",
                                             "a function, a parameter or a field"};

/// The words that a string argument may be, apart by spaces, or nothing if it is free.
std::string_view choicesOf(AttributeKind kind) {
  switch (kind) {
  case AttributeKind::Domain: return "tri quad isoline";
  case AttributeKind::OutputTopology: return "point line triangle triangle_cw triangle_ccw";
  case AttributeKind::Partitioning: return "integer fractional_even fractional_odd pow2";
  case AttributeKind::VkBuiltin: return "PointSize HelperInvocation BaseVertex BaseInstance DrawIndex DeviceIndex";
  case AttributeKind::NodeLaunch: return "broadcasting coalescing thread";
  default: return {};
  }
}

bool readNumber(Context& cx, const Expr* value, AttributeArgument& argument) {
  const auto* constant = fold(cx, value)->tryAs<ConstantExpr>();
  if (!constant || constant->components.size() != 1)
    return false;
  const Number number = constant->components.front();
  const Scalar scalar = constant->type->scalar;
  argument.integer = convertNumber(number, scalar, Scalar::Int64).integer();
  argument.real = convertNumber(number, scalar, Scalar::Double).real();
  return true;
}

bool checkAttributeArgument(Context& cx, const syntax::Expr& written, char form, std::string_view attribute,
                            AttributeArgument& argument) {
  argument.loc = written.loc;
  if (form == 'n') {
    const auto* name = written.tryAs<syntax::NameExpr>();
    if (name)
      argument.text = cx.text(name->name.symbol);
    else
      cx.error(written.loc, "the argument of '{}' must be a name", attribute);
    return name != nullptr;
  }
  const Expr* value = checkExpr(cx, written);
  const auto* text = value->tryAs<StringExpr>();
  if (form == 'w' && !isError(value) &&
      (!value->type->isNumeric() || value->type->is(TypeKind::Vector) || isFloat(value->type->scalar))) {
    cx.warning(Warning::AttributeType, written.loc, "'{}' is ignored: it takes integers, not '{}'", attribute,
               spell(value->type));
    return false;
  }
  if (form == 'e')
    argument.expr = settle(cx, value);
  else if (form == 's' && text)
    argument.text = text->text;
  else if (!isError(value) && (form == 's' || !readNumber(cx, value, argument))) {
    cx.error(written.loc, "the argument of '{}' must be {}", attribute, form == 's' ? "a string" : "a constant number");
    return false;
  }
  return !isError(value);
}

bool isUnrollCount(Context& cx, const syntax::Expr& written) {
  const Expr* value = checkExpr(cx, written);
  AttributeArgument count;
  if (readNumber(cx, value, count) && count.integer >= 0 && count.real == std::trunc(count.real))
    return true;
  if (value->type->is(TypeKind::String))
    cx.error(written.loc, "the count must be a number");
  else if (!isError(value))
    cx.warning(Warning::AttributeType, written.loc,
               "the count is ignored: it must be a constant integer that is not negative");
  return false;
}

void rejectRepeatedWaveSize(Context& cx, Attributes attributes) {
  const Attribute* first = find(attributes, AttributeKind::WaveSize);
  auto same = [](const AttributeArgument& a, const AttributeArgument& b) { return a.integer == b.integer; };
  for (const Attribute& other : attributes)
    if (other.kind == AttributeKind::WaveSize && !std::equal(other.arguments.begin(), other.arguments.end(),
                                                             first->arguments.begin(), first->arguments.end(), same))
      return cx.error(first->loc, "a function can have only one wave size");
}

void rejectTogether(Context& cx, Attributes attributes, AttributeKind first, AttributeKind second) {
  if (const Attribute* found = find(attributes, first); found && find(attributes, second))
    cx.error(found->loc, "'{}' and '{}' cannot be used together", spellingOf(first), spellingOf(second));
}

std::optional<Attribute> checkAttribute(Context& cx, const syntax::Attribute& written, AttributeKind kind) {
  std::string forms(attributeRows[static_cast<u32>(kind)].arguments);
  if (forms.ends_with('*')) {
    forms.pop_back();
    forms.resize(std::max(forms.size(), written.arguments.size()), forms.back());
  }
  const std::string_view name = cx.text(written.name);
  const auto required =
      static_cast<size_t>(std::count_if(forms.begin(), forms.end(), [](char form) { return form >= 'a'; }));
  if (written.arguments.size() < required || written.arguments.size() > forms.size()) {
    const bool isShort = written.arguments.size() < required;
    const size_t limit = isShort ? required : forms.size();
    cx.error(written.loc, "'{}' takes {}{} argument{}", name,
             required == forms.size() ? ""
             : isShort                ? "at least "
                                      : "at most ",
             limit, limit == 1 ? "" : "s");
    return std::nullopt;
  }
  if (kind == AttributeKind::Unroll && !written.arguments.empty() && !isUnrollCount(cx, *written.arguments.front()))
    return Attribute{kind, written.loc, {}};
  const std::span<AttributeArgument> arguments = cx.arena.array<AttributeArgument>(written.arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i)
    if (!checkAttributeArgument(cx, *written.arguments[i], toLowerCase(forms[i]), name, arguments[i]))
      return std::nullopt;
  if (const std::string_view choices = choicesOf(kind); !choices.empty() && !isAmong(arguments[0].text, choices)) {
    cx.error(written.loc, "the argument of '{}' must be one of: {}", name, choices);
    return std::nullopt;
  }
  if (kind == AttributeKind::VkTypeDef)
    cx.error(written.loc, "'vk::ext_type_def' is not supported; use 'vk::SpirvType' or 'vk::SpirvOpaqueType'");
  return Attribute{kind, written.loc, arguments};
}

std::optional<AttributeKind> attributeNamed(std::string_view name) {
  for (size_t i = 0; i < std::size(attributeRows); ++i)
    if (equalsIgnoringCase(name, attributeRows[i].spelling))
      return static_cast<AttributeKind>(i);
  return std::nullopt;
}

void warnOfUnknownAttribute(Context& cx, const syntax::Attribute& written) {
  std::vector<std::string_view> known;
  for (const AttributeRow& row : attributeRows)
    if (row.spelling.starts_with("vk::") == (cx.text(written.scope) == "vk"))
      known.push_back(row.spelling.substr(row.spelling.rfind(':') + 1));
  const std::string_view name = cx.text(written.name);
  cx.warning(Warning::UnknownAttributes, written.loc, "the unknown attribute '{}' is ignored{}", name,
             suggestAmong(name, known));
}

bool fitsSubject(Context& cx, const syntax::Attribute& written, AttributeSubject wanted, AttributeSubject subject) {
  using enum AttributeSubject;
  if (wanted == subject || wanted == Any || (wanted == Branch && subject == Switch) ||
      (wanted == Varying && (subject == Function || subject == Parameter || subject == Field)))
    return true;
  const std::string_view name = cx.text(written.name);
  const std::string_view wantedName = subjectNames[static_cast<u32>(wanted)];
  if (wanted <= Switch)
    cx.warning(Warning::AttributeStatement, written.loc, "'{}' is ignored here: it applies to {}", name, wantedName);
  else
    cx.error(written.loc, "'{}' applies only to {}", name, wantedName);
  return false;
}

} // namespace

std::string_view spellingOf(AttributeKind kind) { return attributeRows[static_cast<u32>(kind)].spelling; }

Attributes checkAttributes(Context& cx, syntax::List<syntax::Attribute> written, AttributeSubject subject) {
  if (written.empty())
    return {};
  SmallVector<Attribute, 4> attributes;
  for (const syntax::Attribute& attribute : written) {
    const bool isForVulkan = cx.text(attribute.scope) == "vk";
    if (isForVulkan && !cx.options.target.isVulkan())
      continue;
    const std::string_view name = cx.text(attribute.name);
    const std::optional<AttributeKind> kind =
        isForVulkan ? attributeNamed(fmt::format("vk::{}", name)) : attributeNamed(name);
    if (!kind)
      warnOfUnknownAttribute(cx, attribute);
    else if (fitsSubject(cx, attribute, attributeRows[static_cast<u32>(*kind)].subject, subject))
      if (const std::optional<Attribute> checked = checkAttribute(cx, attribute, *kind))
        attributes.push_back(*checked);
  }
  rejectRepeatedWaveSize(cx, asSpan(attributes));
  rejectTogether(cx, asSpan(attributes), AttributeKind::Unroll, AttributeKind::Loop);
  rejectTogether(cx, asSpan(attributes), AttributeKind::Unroll, AttributeKind::FastOpt);
  rejectTogether(cx, asSpan(attributes), AttributeKind::Branch, AttributeKind::Flatten);
  return cx.arena.copy(attributes);
}

} // namespace dxilc::sema
