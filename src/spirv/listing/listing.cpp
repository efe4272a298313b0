#include "spirv/listing/listing.h"

#include "base/format.h"
#include "base/hash_map.h"
#include "ops/spirv.h"
#include "spirv/listing/grammar.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace dxilc::spirv {
namespace {

using Words = std::span<const u32>;

constexpr size_t headerSize = 5;

std::string_view textAt(Words words) {
  const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  return bytes.substr(0, bytes.find('\0'));
}

struct NumberType {
  bool isFloat = false;
  bool isSigned = false;
  u32 width = 32;
};

class Lister {
public:
  explicit Lister(Words module) : module_(module) {}

  std::string run() {
    appendFormat(out_, "; SPIR-V\n; Version: {}.{}\n; Generator: {:#x}\n; Bound: {}\n; Schema: {}\n",
                 module_[1] >> 16 & 0xFF, module_[1] >> 8 & 0xFF, module_[2], module_[3], module_[4]);
    forEachInstruction(&Lister::learn);
    forEachInstruction(&Lister::write);
    return std::move(out_);
  }

private:
  void forEachInstruction(void (Lister::*visit)()) {
    for (size_t at = headerSize, size = 0; at < module_.size(); at += size) {
      size = module_[at] >> spv::WordCountShift;
      if (size == 0 || size > module_.size() - at)
        throw FormatError{at};
      op_ = static_cast<spv::Op>(module_[at] & spv::OpCodeMask);
      rest_ = operands_ = module_.subspan(at + 1, size - 1);
      (this->*visit)();
    }
  }

  u32 operand(size_t position) const { return position < operands_.size() ? operands_[position] : 0; }
  u32 take() { return rest_.empty() ? 0 : std::exchange(rest_, rest_.subspan(1))[0]; }

  std::string nameOf(u32 id) const {
    const auto found = names_.find(id);
    return found == names_.end() ? std::to_string(id) : found->second;
  }

  void suggestName(u32 id, std::string name) {
    constexpr size_t longest = 100;
    std::ranges::replace_if(
        name, [](char c) { return (c < '0' || c > '9') && ((c | 32) < 'a' || (c | 32) > 'z'); }, '_');
    if (name.empty() || name.size() > longest || (name[0] >= '0' && name[0] <= '9') || names_.contains(id))
      return;
    while (!owners_.try_emplace(name, id).second)
      appendFormat(name, "_{}", id);
    names_[id] = std::move(name);
  }

  static std::string_view enumerantName(std::string_view kind, u32 value) {
    const Production* known = enumerationNamed(kind)->find(value);
    return known ? known->name : std::string_view();
  }

  void learnNumberType() {
    const NumberType type = numberTypes_[operand(0)] = {op_ == spv::Op::OpTypeFloat, operand(2) != 0, operand(1)};
    suggestName(operand(0), fmt::format("{}{}",
                                        type.isFloat    ? "float"
                                        : type.isSigned ? "int"
                                                        : "uint",
                                        type.width == 32 ? "" : std::to_string(type.width)));
  }

  void learn() {
    using enum spv::Op;
    const u32 id = operand(0);
    const Production* production = enumerationNamed("")->find(static_cast<u32>(op_));
    if (production && !production->operands.empty() && production->operands[0] == "IdResultType")
      typeOf_[operand(1)] = id;
    switch (op_) {
    case OpName: take(); return suggestName(id, std::string(textAt(rest_)));
    case OpExtInstImport:
      take();
      instructionSets_[id] = textAt(rest_);
      return;
    case OpDecorate:
      if (operand(1) == static_cast<u32>(spv::Decoration::BuiltIn))
        suggestName(id, fmt::format("gl_{}", enumerantName("BuiltIn", operand(2))));
      return;
    case OpTypeVoid: return suggestName(id, "void");
    case OpTypeBool: return suggestName(id, "bool");
    case OpTypeInt:
    case OpTypeFloat: return learnNumberType();
    case OpTypeVector: return suggestName(id, fmt::format("v{}{}", operand(2), nameOf(operand(1))));
    case OpTypeMatrix: return suggestName(id, fmt::format("mat{}{}", operand(2), nameOf(operand(1))));
    case OpTypePointer:
      return suggestName(id, fmt::format("_ptr_{}_{}", enumerantName("StorageClass", operand(1)), nameOf(operand(2))));
    case OpConstantTrue: return suggestName(operand(1), "true");
    case OpConstantFalse: return suggestName(operand(1), "false");
    case OpConstant: {
      take(), take();
      std::string number = takeNumber(id);
      std::ranges::replace(number, '-', 'n');
      return suggestName(operand(1), nameOf(id) + '_' + number);
    }
    default: return;
    }
  }

  std::string takeNumber(u32 typeId) {
    const NumberType type = numberTypes_[typeId];
    u64 bits = take();
    if (type.width > 32)
      bits |= u64{take()} << 32;
    if (!type.isFloat)
      return type.isSigned ? std::to_string(type.width > 32 ? static_cast<i64>(bits) : static_cast<i32>(bits))
                           : std::to_string(bits);
    const double value = type.width == 64 ? std::bit_cast<double>(bits) : std::bit_cast<float>(static_cast<u32>(bits));
    // The assembler takes the bits themselves after `!`.
    if (type.width < 32 || !std::isfinite(value))
      return type.width > 32 ? fmt::format("!{:#x} !{:#x}", static_cast<u32>(bits), bits >> 32)
                             : fmt::format("!{:#x}", bits);
    return type.width == 64 ? fmt::format("{}", value) : fmt::format("{}", static_cast<float>(value));
  }

  void writeText() {
    const std::string_view text = textAt(rest_);
    rest_ = rest_.subspan(std::min(text.size() / 4 + 1, rest_.size()));
    line_ += " \"";
    for (const char c : text)
      line_.append(c == '"' || c == '\\', '\\').push_back(c);
    line_ += '"';
  }

  void writeEnumerant(const Enumeration& kind, u32 value) {
    std::vector<const Production*> parts;
    for (u32 bits = value; kind.isMask && bits != 0; bits &= bits - 1)
      parts.push_back(kind.find(bits & (0 - bits)));
    if (parts.empty())
      parts.push_back(kind.find(value));
    if (std::ranges::count(parts, nullptr) != 0)
      return appendFormat(line_, " !{}", value);
    for (char separator = ' '; const Production* part : parts)
      line_.append(1, std::exchange(separator, '|')).append(part->name);
    for (const Production* part : parts)
      writeOperands(*part);
  }

  void writeOperand(std::string_view kind) {
    if (kind == "IdResult") {
      result_ = fmt::format("%{} = ", nameOf(take()));
    } else if (kind.starts_with("Id")) {
      appendFormat(line_, " %{}", nameOf(take()));
    } else if (kind == "LiteralString") {
      writeText();
    } else if (kind == "LiteralContextDependentNumber") {
      appendFormat(line_, " {}", takeNumber(operand(0)));
    } else if (kind == "PairLiteralIntegerIdRef") {
      appendFormat(line_, " {}", takeNumber(typeOf_[operand(0)]));
      writeOperand("IdRef");
    } else if (kind.starts_with("Pair")) {
      writeOperand("IdRef");
      writeOperand(kind.ends_with("IdRef") ? "IdRef" : "LiteralInteger");
    } else if (kind == "LiteralExtInstInteger" && instructionSets_[operand(2)] == ops::glslInstructions) {
      writeEnumerant(*enumerationNamed(ops::glslInstructions), take());
    } else if (const Enumeration* enumeration = enumerationNamed(kind)) {
      writeEnumerant(*enumeration, take());
    } else {
      appendFormat(line_, " {}", take());
    }
  }

  void writeOperands(const Production& production) {
    for (const std::string_view operand : production.operands) {
      const std::string_view kind = operand.substr(0, operand.find_first_of("?*"));
      for (bool mayFollow = true; mayFollow && !rest_.empty(); mayFollow = operand.ends_with('*'))
        writeOperand(kind);
    }
  }

  void write() {
    result_.clear();
    const Production* production = enumerationNamed("")->find(static_cast<u32>(op_));
    line_ = production ? std::string(production->name)
                       : fmt::format("OpUnknown({}, {})", static_cast<u32>(op_), operands_.size() + 1);
    if (production)
      writeOperands(*production);
    while (!rest_.empty())
      appendFormat(line_, " {}", take());
    appendFormat(out_, "{:>15}{}\n", result_, line_);
  }

  Words module_;
  HashMap<u32, std::string> names_;
  HashMap<std::string, u32> owners_;
  HashMap<u32, NumberType> numberTypes_;
  HashMap<u32, u32> typeOf_;
  HashMap<u32, std::string_view> instructionSets_;
  std::string out_;
  // Of the instruction at hand.
  spv::Op op_{};
  Words operands_, rest_;
  std::string result_, line_;
};

} // namespace

bool isModule(std::span<const u8> file) {
  return file.size() >= sizeof spv::MagicNumber &&
         std::memcmp(file.data(), &spv::MagicNumber, sizeof spv::MagicNumber) == 0;
}

std::string disassemble(std::span<const u8> file) {
  std::vector<u32> words(file.size() / sizeof(u32));
  if (file.size() % sizeof(u32) != 0 || words.size() < headerSize)
    throw FormatError{words.size()};
  std::memcpy(words.data(), file.data(), file.size());
  return Lister(words).run();
}

} // namespace dxilc::spirv
