#include "import/llvm/respell.h"

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace dxilc::llvm_import {
namespace {

using llvm::StringRef;

/// They guide LLVM's optimiser. `memory` is older, but has a new location.
constexpr std::array<StringRef, 5> newFunctionAttributes{"denormal_fpenv", "flatten", "memory", "noipa", "nooutline"};
constexpr std::array<StringRef, 8> fastMathFlags{"afn", "arcp", "contract", "fast", "ninf", "nnan", "nsz", "reassoc"};

bool isInWord(char c) { return llvm::isAlnum(c) || StringRef("_.$+-").contains(c); }

/// The value of `f0x3F800000`, `+inf`, `-qnan`, `+snan(0x1)`, or a number that must be rounded to fit its type.
std::optional<llvm::APFloat> newLiteralIn(StringRef word, const llvm::fltSemantics& type) {
  if (llvm::APInt bits; word.consume_front("f0x"))
    return word.size() * 4 != llvm::APFloat::getSizeInBits(type) || word.getAsInteger(16, bits)
               ? std::nullopt
               : std::optional(llvm::APFloat(type, bits.zextOrTrunc(llvm::APFloat::getSizeInBits(type))));
  const bool isNegative = word.consume_front("-"), hasSign = isNegative || word.consume_front("+");
  const bool isNumber = !word.empty() && llvm::isDigit(word.front());
  if (isNumber ? !word.contains('.') : !hasSign)
    return std::nullopt;
  llvm::APFloat value(type);
  const auto status = llvm::expectedToOptional(
      value.convertFromString(word == "qnan" ? "nan" : word, llvm::APFloat::rmNearestTiesToEven));
  if (!status || (isNumber && *status == llvm::APFloat::opOK && !word.starts_with("0x")))
    return std::nullopt;
  return isNegative ? -value : value;
}

/// A float is written as the double of the same value. Converting a NaN would make it quiet.
std::string oldLiteralOf(const llvm::APFloat& value) {
  const llvm::APInt bits = value.bitcastToAPInt();
  const u64 word = bits.getZExtValue();
  if (bits.getBitWidth() == 16)
    return fmt::format("0xH{:04X}", word);
  if (bits.getBitWidth() == 64)
    return fmt::format("0x{:016X}", word);
  return fmt::format("0x{:016X}", value.isNaN() ? word >> 31 << 63 | u64{0x7FF} << 52 | (word & lowBits(23)) << 29
                                                : std::bit_cast<u64>(value.convertToDouble()));
}

class TextRespeller {
public:
  explicit TextRespeller(StringRef text) : rest_(text) { result_.reserve(text.size()); }

  std::string run() && {
    while (!rest_.empty())
      copyToken();
    for (const StringRef name : usedIntrinsics_)
      if (!declaredIntrinsics_.contains(name))
        appendFormat(result_, "\ndeclare void {}()", name.str());
    return std::move(result_);
  }

private:
  StringRef take(size_t count) {
    const StringRef token = rest_.take_front(count);
    rest_ = rest_.drop_front(token.size());
    return token;
  }
  StringRef takeThrough(char last) { return take(std::min(rest_.find(last, 1), rest_.size()) + 1); }
  StringRef takeWord() { return take(1 + rest_.drop_front().take_while(isInWord).size()); }
  StringRef takeArguments() { return rest_.starts_with('(') ? takeThrough(')') : ""; }

  void copyToken() {
    const char first = rest_.front();
    if (first == ';' || first == '"')
      result_ += takeThrough(first == ';' ? '\n' : '"');
    else if (StringRef("%@!#").contains(first))
      copyName(takeWord());
    else if (isInWord(first))
      copyWord(takeWord());
    else
      result_ += take(1);
  }

  void copyName(StringRef name) {
    const bool isDeclared = name.starts_with('@') && std::exchange(isInDeclaration_, false);
    if (name.starts_with("@llvm.dx."))
      (isDeclared ? declaredIntrinsics_ : usedIntrinsics_).insert(name);
    result_ += name;
  }

  void copyWord(StringRef word) {
    const bool isLabel = rest_.starts_with(':');
    if (!isLabel && followsConversion_ && llvm::is_contained(fastMathFlags, word))
      return;
    followsConversion_ = word == "sitofp" || word == "uitofp" || (followsConversion_ && word == "nneg");
    isInDeclaration_ |= word == "declare" && !isLabel;
    floatType_ = llvm::StringSwitch<const llvm::fltSemantics*>(word)
                     .Case("half", &llvm::APFloat::IEEEhalf())
                     .Case("float", &llvm::APFloat::IEEEsingle())
                     .Case("double", &llvm::APFloat::IEEEdouble())
                     .Default(floatType_);
    result_ += isLabel ? word.str() : respelled(word);
  }

  std::string respelled(StringRef word) {
    if (llvm::is_contained(newFunctionAttributes, word)) {
      // A group of attributes cannot be empty.
      return "nounwind" + std::string(takeArguments().count('\n'), '\n');
    }
    if (word == "dead_on_return")
      takeArguments();
    else if (word.ends_with("nan") && !llvm::isAlpha(word.front()))
      word = {word.data(), word.size() + takeArguments().size()};
    const std::optional<llvm::APFloat> number = floatType_ ? newLiteralIn(word, *floatType_) : std::nullopt;
    return number ? oldLiteralOf(*number) : word.str();
  }

  StringRef rest_;
  std::string result_;
  /// The last that was named, which is that of any literal.
  const llvm::fltSemantics* floatType_ = nullptr;
  bool followsConversion_ = false;
  bool isInDeclaration_ = false;
  llvm::SetVector<StringRef> usedIntrinsics_, declaredIntrinsics_;
};

} // namespace

std::string respellText(std::string_view text) { return TextRespeller(text).run(); }

} // namespace dxilc::llvm_import
