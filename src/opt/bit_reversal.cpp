#include "opt/bit_reversal.h"

#include "base/small_vector.h"

#include <algorithm>
#include <array>

namespace dxilc::opt {
namespace {

constexpr u32 bitCount = 32;

/// For each bit of a value, the bits of one source whose Or it is.
using Origins = std::array<u32, bitCount>;

class BitTracer {
public:
  explicit BitTracer(const Builder& builder) : body_(builder.body()), constants_(builder.constants()) {}

  bool movesBits(Value value) const {
    const Op op = value.isInst() ? body_[value].op : Op::Nop;
    return op == Op::Or ? body_.operand(body_[value], 1).isInst()
                        : (op == Op::And || op == Op::Shl || op == Op::ShrU) &&
                              constants_.bitsOf(body_.operand(body_[value], 1));
  }

  /// Nothing if there are several sources, or too many steps.
  std::optional<Origins> traceOr(Values operands) {
    std::optional<Origins> origins = trace(operands[0]);
    const std::optional<Origins> others = origins ? trace(operands[1]) : std::nullopt;
    if (!others)
      return std::nullopt;
    std::ranges::transform(*origins, *others, origins->begin(), std::bit_or());
    return origins;
  }

  Value source() const { return source_; }
  u32 stepCount() const { return stepCount_; }

private:
  static constexpr u32 mostSteps = 32;

  std::optional<Origins> trace(Value value) {
    if (constants_.bitsOf(value) == 0U)
      return Origins{};
    for (const auto& [known, origins] : traced_)
      if (known == value)
        return origins;
    const std::optional<Origins> origins = movesBits(value) ? traceStep(body_[value]) : traceSource(value);
    if (origins)
      traced_.emplace_back(value, *origins);
    return origins;
  }

  std::optional<Origins> traceSource(Value value) {
    if (std::exchange(source_, value))
      return std::nullopt;
    Origins origins;
    for (u32 bit = 0; bit < bitCount; ++bit)
      origins[bit] = 1U << bit;
    return origins;
  }

  std::optional<Origins> traceStep(const Inst& step) {
    if (++stepCount_ > mostSteps)
      return std::nullopt;
    if (step.op == Op::Or)
      return traceOr(body_.operandsOf(step));
    const std::optional<Origins> before = trace(body_.operand(step, 0));
    if (!before)
      return std::nullopt;
    const u64 constant = constants_[body_.operand(step, 1)].bits;
    Origins origins;
    for (u64 bit = 0; bit < bitCount; ++bit) {
      const u64 from = step.op == Op::Shl ? bit - constant : step.op == Op::ShrU ? bit + constant : bit;
      origins[bit] = from < bitCount && (step.op != Op::And || (constant >> bit & 1) != 0) ? (*before)[from] : 0;
    }
    return origins;
  }

  const Body& body_;
  const Constants& constants_;
  SmallVector<std::pair<Value, Origins>, mostSteps> traced_;
  Value source_;
  u32 stepCount_ = 0;
};

} // namespace

Value findReversedValue(const Builder& builder, Knowledge& knowledge, Values operands) {
  constexpr u32 fewestSteps = 4;
  BitTracer tracer(builder);
  // Half of the last step is zero if the value is small.
  if (!tracer.movesBits(operands[0]) ||
      !(tracer.movesBits(operands[1]) || builder.constants().bitsOf(operands[1]) == 0U))
    return {};
  const std::optional<Origins> origins = tracer.traceOr(operands);
  if (!origins || tracer.stepCount() < fewestSteps)
    return {};
  const u64 possible = knowledge.boundsOf(tracer.source()).possibleBits;
  for (u32 bit = 0; bit < bitCount; ++bit)
    if ((((*origins)[bit] ^ 1U << (bitCount - 1 - bit)) & possible) != 0)
      return {};
  return tracer.source();
}

} // namespace dxilc::opt
