#include "hlsl/sema/builtins/description.h"

#include "hlsl/sema/builtins/table.h"

#include <algorithm>

namespace dxilc::sema {
namespace builtins {
namespace {

struct Meaning {
  std::string_view word;
  std::string_view hlsl;
  std::string_view legend;
};

/// The words of the notation that are no HLSL, but for families with one obvious member.
constexpr Meaning meanings[] = {
    {"Number", "T", "numbers"},
    {"Any", "T", "numbers or bools"},
    {"Integer", "T", "integers"},
    {"Unsigned", "T", "uint or uint64_t"},
    {"Bits16", "T", "half, int16_t or uint16_t"},
    {"Bits32", "T", "float, int or uint"},
    {"Struct", "T", "T is a struct"},
    {"Data", "T", "T is uint, or the type in angle brackets, or that of the value"},
    {"Uav", "T", "T is a resource that can be written"},
    {"NodeRecord", "T", "T is a node's record"},
    {"OwnScalar", "T", "T is a number"},
    {"OwnVector", "vector<T, N>", "T is a number"},
    {"SharedArray", "groupshared T[]", "T is a number"},
    {"LinAlgMatrix", "__builtin_LinAlgMatrix"},
    {"AnySampler", "SamplerState"},
    {"HitObject", "dx::HitObject"},
    {"BufferPointer", "vk::BufferPointer<T>"},
};

const Meaning* meaningOf(std::string_view word) {
  const Meaning* found = std::ranges::find(meanings, word, &Meaning::word);
  return found == std::end(meanings) ? nullptr : found;
}

std::string vectorOf(std::string_view scalar, u32 length) {
  return length == 1 ? std::string(scalar) : fmt::format("{}{}", scalar, length);
}

class Describer {
public:
  Describer(BuiltinSet set, const Type* object)
      : overload_(firstOf(set)), text_(signatureTextOf(set)), object_(object),
        receiver_(object ? receiverOf(object->object) : Receiver{}) {}

  OverloadDescription run() {
    const Signature& signature = overload_.signature;
    const std::string result = typeOf(signature.result, takeWritten('('));
    for (const Term& term : std::span(signature.parameters).first(signature.parameterCount))
      addParameter(term);
    if (signature.isVariadic)
      description_.parameters.emplace_back("...");

    std::string_view name = nameOf(overload_.builtin);
    const bool isSubscript = name.ends_with(']');
    std::string& text = description_.declaration;
    text = fmt::format("{}{} {}", signature.isStatic ? "static " : "", result,
                       name == "[]"  ? "operator[]"
                       : isSubscript ? name.substr(0, name.find('['))
                                     : name.substr(0, name.find('(', 1)));
    const bool isDouble = isSubscript && name != "[]";
    text += isDouble ? '[' : '(';
    for (const std::string& parameter : description_.parameters)
      text.append(&parameter == description_.parameters.data() ? "" : isDouble ? "][" : ", ").append(parameter);
    text += isDouble ? ']' : ')';
    return std::move(description_);
  }

private:
  /// The word of the next type in the signature's text, which then goes on after `end`.
  std::string_view takeWritten(char end) {
    for (const std::string_view prefix : {"static ", "mutating ", "out ", "inout ", "ref "})
      text_.remove_prefix(text_.starts_with(prefix) ? prefix.size() : 0);
    const std::string_view word = text_.substr(0, text_.find_first_of("<&( "));
    text_.remove_prefix(text_.find(end) + 1);
    return word;
  }

  void addParameter(const Term& term) {
    const std::string type = typeOf(term, takeWritten(' '));
    const std::string_view name = text_.substr(0, text_.find_first_of("?,)"));
    text_.remove_prefix(std::min(text_.find(' '), text_.size() - 1) + 1);
    const std::string_view passing = term.passing == Passing::In    ? ""
                                     : term.passing == Passing::Out ? "out "
                                                                    : "inout ";
    for (u32 copy = 0; copy < copiesOf(term, receiver_); ++copy) {
      const std::string text = fmt::format("{}{} {}", passing, type,
                                           term.form == Form::Sizes && receiver_.sizes() > 1 ? sizeName(copy) : name);
      description_.parameters.push_back(term.isOptional ? "[" + text + "]" : text);
    }
  }

  std::string_view sizeName(u32 position) const {
    constexpr std::string_view names[] = {"width", "height", "depth"};
    return receiver_.isArrayed && position + 1 == receiver_.sizes() ? "elements" : names[position];
  }

  std::string typeOf(const Term& term, std::string_view word) {
    const Type* element = object_ ? object_->element : nullptr;
    switch (term.form) {
    case Form::Numeric: return numericType(term);
    case Form::Element: return element ? spell(element) : "T";
    case Form::Texel: return element ? shaped(nameOf(element->scalar), term) : "vector<T, 4>";
    case Form::Item: return itemType();
    case Form::Index: return vectorOf("uint", receiver_.coordinates());
    case Form::Offset: return vectorOf("int", receiver_.axes);
    case Form::Sizes: return "uint";
    case Form::Sampled: return receiver_.isArrayed ? "Texture2DArray" : "Texture2D";
    default: break;
    }
    const Meaning* meaning = meaningOf(word);
    if (meaning && !meaning->legend.empty())
      description_.legend = meaning->legend;
    return std::string(meaning ? meaning->hlsl : word);
  }

  std::string itemType() {
    if (receiver_.group == Heap)
      return description_.legend = "T is the type of the variable that takes it", "T";
    return object_ && object_->element ? fmt::format("NodeOutput<{}>", spell(object_->element)) : "EmptyNodeOutput";
  }

  std::string numericType(const Term& term) {
    const Family& family = families[term.which];
    const Meaning* generic = meaningOf(family.name);
    if (!generic) {
      if (term.shape == Shape::Any && description_.legend.empty())
        description_.legend = "N is any length; scalars and matrices work too";
      return shaped(nameOf(family.fallback), term);
    }
    const bool isWhole = std::ranges::all_of(overload_.signature.parameters, [&](const Term& other) {
      return other.form != Form::Numeric || other.which != term.which || other.shape == Shape::Any;
    });
    description_.legend = fmt::format(
        fmt::runtime(isWhole ? "T is a scalar, vector or matrix of {}" : "T stands for {}"), generic->legend);
    if (isWhole || term.shape == Shape::Scalar)
      return "T";
    return term.shape == Shape::Matrix ? fmt::format("matrix<T, {}, {}>", extentOf(term.rows), extentOf(term.columns))
                                       : fmt::format("vector<T, {}>", extentOf(term.columns));
  }

  std::string shaped(std::string_view scalar, const Term& term) const {
    const char columns = extentOf(term.columns);
    if (term.shape == Shape::Matrix)
      return fmt::format("{}{}x{}", scalar, extentOf(term.rows), columns);
    return columns == '1' ? std::string(scalar) : fmt::format("{}{}", scalar, columns);
  }

  char extentOf(u8 extent) const {
    if (extent >= M && extent <= K)
      return "MNK"[extent - M];
    const u32 count = extent < M       ? extent
                      : extent == Axes ? receiver_.axes
                                       : receiver_.coordinates() + (extent == CoordinatesAndLevel);
    return static_cast<char>('0' + count);
  }

  const Overload& overload_;
  /// What is still to be read of the row.
  std::string_view text_;
  const Type* object_;
  const Receiver receiver_;
  OverloadDescription description_;
};

} // namespace
} // namespace builtins

OverloadDescription describeOverload(BuiltinSet set, const Type* object) {
  return builtins::Describer(set, object).run();
}

std::vector<OverloadDescription> describeOverloads(BuiltinSet set, const Type* object) {
  std::vector<OverloadDescription> all;
  for (; set != BuiltinSet::None; set = builtins::laterOverloads(set, object))
    all.push_back(describeOverload(set, object));
  return all;
}

} // namespace dxilc::sema
