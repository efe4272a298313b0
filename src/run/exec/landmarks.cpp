#include "run/exec/landmarks.h"

#include "ops/ops.h"
#include "run/exec/scalar.h"
#include "run/exec/shader.h"

#include <cmath>
#include <set>

namespace dxilc::exec {
namespace {

constexpr u32 anyWord = ~0U;

/// A word of a constant buffer, whether it is a float, and a value for it.
using Landmark = std::tuple<u32, bool, double>;

/// The input that gives `result`, where the other operand is a constant.
double undo(dxil::Opcode opcode, double result, double constant, bool isConstantFirst) {
  using enum dxil::Opcode;
  const double power = std::ldexp(1, static_cast<int>(std::clamp(constant, 0.0, 63.0)));
  switch (opcode) {
  case Add:
  case FAdd: return result - constant;
  case Sub:
  case FSub: return isConstantFirst ? constant - result : result + constant;
  case Mul:
  case FMul: return result / constant;
  case UDiv:
  case SDiv:
  case FDiv: return isConstantFirst ? constant / result : result * constant;
  case Shl: return isConstantFirst ? result : result / power;
  case LShr:
  case AShr: return isConstantFirst ? result : result * power;
  default: return result;
  }
}

class Surveyor {
public:
  Surveyor(const Shader& shader, Landmarks& landmarks) : module_(shader.module), landmarks_(landmarks) {
    for (const dxil::Function& function : module_.functions) {
      function_ = &function;
      for (const dxil::Instruction& instruction : function.instructions)
        survey(instruction, function.operands(instruction));
    }
  }

  std::set<Landmark> found;

private:
  using Operands = std::span<const dxil::ValueId>;

  static constexpr u32 maxSteps = 8;

  std::optional<ops::Opcode> operationOf(const dxil::Instruction& instruction) const {
    if (instruction.opcode != dxil::Opcode::Call)
      return std::nullopt;
    return ops::opcodeFrom(module_.dxilOpcode(*function_, instruction));
  }

  bool isReal(dxil::ValueId value) const { return module_[module_.typeOf(*function_, value)].isFloatingPoint(); }

  std::optional<double> numberOf(dxil::ValueId value) const {
    if (kindOf(value) != dxil::ValueKind::Constant || module_.isUndef(value))
      return std::nullopt;
    const dxil::Constant& constant = module_.constant(value);
    const dxil::Type& type = module_[constant.type];
    if (type.isFloatingPoint())
      return toReal(constant.bits, floatOfSize(type.bits / 8));
    if (type.isInteger() && type.bits > 1 && type.bits <= 64)
      return static_cast<double>(signExtend(constant.bits, type.bits));
    return std::nullopt;
  }

  void survey(const dxil::Instruction& instruction, Operands operands) {
    using enum ops::Opcode;
    if (instruction.opcode == dxil::Opcode::ICmp || instruction.opcode == dxil::Opcode::FCmp)
      return compare(operands[0], operands[1]);
    if (instruction.opcode == dxil::Opcode::Switch)
      for (size_t i = 2; i < operands.size(); i += 2)
        compare(operands[0], operands[i]);
    const std::optional<ops::Opcode> operation = operationOf(instruction);
    if (operation >= FMax && operation <= UMin && operands.size() == 3)
      compare(operands[1], operands[2]);
    if (operation == Saturate && operands.size() == 2)
      for (const double bound : {0.0, 1.0})
        surround(operands[1], bound);
    if (operation == LegacyF16ToF32 && operands.size() == 2)
      unpack(operands[1], {0x38003C00, 0x3A663266, 0x4100B555});
    if (instruction.opcode == dxil::Opcode::LShr || instruction.opcode == dxil::Opcode::And)
      unpack(operands[0], {0x00050003, 0x02070401, 0x5A3C96E7});
    if (operation == CreateHandleFromHeap && operands.size() > 1 &&
        kindOf(operands[1]) == dxil::ValueKind::Instruction) {
      const dxil::Instruction& index = function_->instruction(operands[1]);
      landmarks_.heapIndices.insert(constantWordOf(index, function_->operands(index)));
    }
    if ((operation == ThreadId || operation == GroupId) && operands.size() == 2)
      landmarks_.usesAxis[module_.integerValue(operands[1]).value_or(0) % 3] = true;
  }

  void compare(dxil::ValueId left, dxil::ValueId right) {
    if (const std::optional<double> bound = numberOf(right))
      surround(left, *bound);
    else if (const std::optional<double> other = numberOf(left))
      surround(right, *other);
  }

  /// Constants are otherwise small, which leaves all but the lowest field of a packed one zero.
  void unpack(dxil::ValueId value, std::initializer_list<u32> patterns) {
    for (u32 step = 0; step < maxSteps && kindOf(value) == dxil::ValueKind::Instruction; ++step) {
      const dxil::Instruction& source = function_->instruction(value);
      const Operands operands = function_->operands(source);
      if (const u32 word = constantWordOf(source, operands); word != anyWord)
        for (const u32 pattern : patterns)
          note(word, false, pattern);
      if (source.opcode != dxil::Opcode::LShr && source.opcode != dxil::Opcode::And)
        return;
      value = operands[0];
    }
  }

  void surround(dxil::ValueId value, double bound) {
    const double step = !isReal(value) ? 1 : bound == 0 ? 0.25 : std::abs(bound) / 32;
    for (const double near : {bound - step, bound, bound + step})
      followBack(value, near);
  }

  void followBack(dxil::ValueId value, double wanted) {
    u32 word = anyWord;
    for (u32 step = 0; step < maxSteps && kindOf(value) == dxil::ValueKind::Instruction; ++step) {
      const dxil::Instruction& source = function_->instruction(value);
      const Operands operands = function_->operands(source);
      const std::optional<ops::Opcode> operation = operationOf(source);
      if (isBinary(source.opcode) && (numberOf(operands[0]) || numberOf(operands[1]))) {
        const bool isConstantFirst = !numberOf(operands[1]);
        wanted = undo(source.opcode, wanted, numberOf(operands[isConstantFirst ? 0 : 1]).value_or(0), isConstantFirst);
        value = operands[isConstantFirst ? 1 : 0];
      } else if (isCast(source.opcode) && source.opcode != dxil::Opcode::BitCast) {
        value = operands[0];
      } else if (operation && keepsRoughly(*operation) && operands.size() > 1) {
        value = operands[1];
      } else {
        word = constantWordOf(source, operands);
        break;
      }
    }
    note(word, isReal(value), wanted);
  }

  static bool keepsRoughly(ops::Opcode operation) {
    using enum ops::Opcode;
    return operation == FAbs || operation == Saturate || (operation >= Round_ne && operation <= Round_z) ||
           (operation >= FMax && operation <= UMin);
  }

  u32 constantWordOf(const dxil::Instruction& source, Operands operands) const {
    if (source.opcode != dxil::Opcode::ExtractValue || kindOf(operands[0]) != dxil::ValueKind::Instruction)
      return anyWord;
    const dxil::Instruction& load = function_->instruction(operands[0]);
    if (operationOf(load) != ops::Opcode::CBufferLoadLegacy)
      return anyWord;
    const std::optional<u64> row = module_.integerValue(function_->operands(load).back());
    return row ? *row * 4 + indexOf(operands.back()) * module_[source.type].bits / 32 : anyWord;
  }

  /// Floats that are huge or tiny would mostly test overflow, which fast math leaves open.
  void note(u32 word, bool real, double value) {
    if (std::abs(value) < (real ? 0x1p24 : 0x1p32) && (!real || value == 0 || std::abs(value) > 0x1p-40))
      found.emplace(word, real, real ? value : std::round(value));
  }

  const dxil::Module& module_;
  Landmarks& landmarks_;
  const dxil::Function* function_ = nullptr;
};

} // namespace

Landmarks::Landmarks(const Shader& first, const Shader& second) {
  std::map<Landmark, u32> counts;
  for (const Shader* shader : {&first, &second})
    for (const Landmark& landmark : Surveyor(*shader, *this).found)
      ++counts[landmark];
  for (const auto& [landmark, count] : counts) {
    const auto [word, isReal, value] = landmark;
    Pool& pool = pools_[{word, isReal}];
    pool.all.push_back(value);
    if (count == 1)
      pool.unshared.push_back(value);
  }
}

std::optional<double> Landmarks::draw(bool isReal, u64 random) const {
  return drawForConstant(anyWord, isReal, random);
}

std::optional<double> Landmarks::drawForConstant(u32 word, bool isReal, u64 random) const {
  const auto found = pools_.find({word, isReal});
  if (found == pools_.end())
    return std::nullopt;
  const Pool& pool = found->second;
  const std::vector<double>& values = random % 2 == 0 || pool.unshared.empty() ? pool.all : pool.unshared;
  return values[random / 2 % values.size()];
}

} // namespace dxilc::exec
