#include "generated/fragments.h"

#include <algorithm>
#include <bit>

namespace dxilc::test {
namespace {

struct Operator {
  const char* pattern;
  u32 (*apply)(u32, u32);
};

i32 asInt(u32 value) { return static_cast<i32>(value); }

constexpr Operator arithmetic[] = {
    {"({} + {})", [](u32 a, u32 b) { return a + b; }},
    {"({} + {})", [](u32 a, u32 b) { return a + b; }},
    {"({} - {})", [](u32 a, u32 b) { return a - b; }},
    {"({} * {})", [](u32 a, u32 b) { return a * b; }},
    {"({} & {})", [](u32 a, u32 b) { return a & b; }},
    {"({} | {})", [](u32 a, u32 b) { return a | b; }},
    {"({} ^ ~{})", [](u32 a, u32 b) { return a ^ ~b; }},
    {"({} << {})", [](u32 a, u32 b) { return a << (b & 31); }},
    {"({} >> {})", [](u32 a, u32 b) { return a >> (b & 31); }},
    {"uint(int({}) >> int({}))", [](u32 a, u32 b) -> u32 { return asInt(a) >> (b & 31); }},
    {"({} / max({}, 1u))", [](u32 a, u32 b) { return a / std::max(b, 1U); }},
    {"({} % max({}, 1u))", [](u32 a, u32 b) { return a % std::max(b, 1U); }},
    {"uint(int({}) / int({} % 9u + 1u))", [](u32 a, u32 b) -> u32 { return asInt(a) / asInt(b % 9 + 1); }},
    {"uint(int({}) % int({} % 9u + 1u))", [](u32 a, u32 b) -> u32 { return asInt(a) % asInt(b % 9 + 1); }},
    {"min({}, {})", [](u32 a, u32 b) { return std::min(a, b); }},
    {"uint(max(int({}), int({})))", [](u32 a, u32 b) -> u32 { return std::max(asInt(a), asInt(b)); }},
    {"(countbits({}) + firstbitlow({}))",
     [](u32 a, u32 b) -> u32 { return std::popcount(a) + (b == 0 ? -1 : std::countr_zero(b)); }},
    {"uint((uint64_t({}) * uint64_t({})) >> 29)", [](u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 29); }},
    {"uint(uint64_t({}) + uint64_t({}))", [](u32 a, u32 b) { return a + b; }},
    {"uint(uint16_t({}) * uint16_t({}))", [](u32 a, u32 b) { return a * b & 0xFFFF; }},
    {"uint(int(int16_t(uint16_t({}) - uint16_t({}))))", [](u32 a, u32 b) -> u32 { return static_cast<i16>(a - b); }},
    {"uint(float({} & 255u) * float({} & 63u))", [](u32 a, u32 b) { return (a & 255) * (b & 63); }},
    {"dot(uint2({}, {}).yx, uint2(3u, 5u))", [](u32 a, u32 b) { return b * 3 + a * 5; }},
};

constexpr Operator comparisons[] = {
    {"({} < {})", [](u32 a, u32 b) -> u32 { return a < b; }},
    {"({} >= {})", [](u32 a, u32 b) -> u32 { return a >= b; }},
    {"(int({}) <= int({}))", [](u32 a, u32 b) -> u32 { return asInt(a) <= asInt(b); }},
    {"(int({}) > int({}))", [](u32 a, u32 b) -> u32 { return asInt(a) > asInt(b); }},
    {"(({} & 1u) == ({} & 1u))", [](u32 a, u32 b) -> u32 { return (a & 1) == (b & 1); }},
    {"bool({} & {})", [](u32 a, u32 b) -> u32 { return (a & b) != 0; }},
    {"({} != {})", [](u32 a, u32 b) -> u32 { return a != b; }},
};

constexpr Operator connectives[] = {
    {"({} && {})", [](u32 a, u32 b) { return a & b; }},
    {"({} || {})", [](u32 a, u32 b) { return a | b; }},
    {"(!{} || {})", [](u32 a, u32 b) { return (a ^ 1) | b; }},
    {"({} == {})", [](u32 a, u32 b) -> u32 { return a == b; }},
};

Expression combine(const Operator& op, const Expression& left, const Expression& right) {
  return {fmt::format(fmt::runtime(op.pattern), left.text, right.text),
          [apply = op.apply, a = left.value, b = right.value](const Memory& memory) {
            return apply(a(memory), b(memory));
          }};
}

} // namespace

u32 ExpressionGenerator::anyWord() {
  const u32 bit = 1U << below(32);
  const u32 choices[] = {below(4), below(4), below(40), bit, bit - 1, 0 - bit, static_cast<u32>(random_())};
  return choices[below(std::size(choices))];
}

Expression ExpressionGenerator::constant(u32 value) {
  return {fmt::format("{}u", value), [value](const Memory&) { return value; }};
}

Expression ExpressionGenerator::number(int depth) {
  const u32 form = below(depth <= 0 ? 4 : 12);
  if (form == 0)
    return constant(anyWord());
  if (form < 5) {
    const Place read = place(&scalar, false, depth - 1);
    return {read.text, [at = read.firstWord](const Memory& memory) { return memory[at(memory)]; }};
  }
  if (form == 5) {
    const Expression test = condition(depth - 1);
    return {fmt::format("uint{}", test.text[0] == '(' ? test.text : "(" + test.text + ")"), test.value};
  }
  const Expression left = number(depth - 1), right = number(depth - 1);
  if (form > 6)
    return combine(arithmetic[below(std::size(arithmetic))], left, right);
  const Expression test = condition(depth - 1);
  return {fmt::format("({} ? {} : {})", test.text, left.text, right.text),
          [c = test.value, a = left.value, b = right.value](const Memory& memory) {
            return c(memory) ? a(memory) : b(memory);
          }};
}

Expression ExpressionGenerator::condition(int depth) {
  const bool isCompound = depth > 0 && below(3) == 0;
  const Expression left = isCompound ? condition(depth - 1) : number(depth - 1);
  const Expression right = isCompound ? condition(depth - 1) : number(depth - 1);
  return combine(isCompound ? connectives[below(std::size(connectives))] : comparisons[below(std::size(comparisons))],
                 left, right);
}

Expression ExpressionGenerator::index(u32 count, int depth) {
  if (depth < 0 || below(4) != 0)
    return constant(below(count));
  const Expression any = number(depth - 1);
  return combine({"{} % {}", [](u32 a, u32 b) { return a % b; }}, any, constant(count));
}

Place ExpressionGenerator::descend(const Place& whole, int depth) {
  const std::vector<const Shape*>& members = whole.shape->members;
  if (!whole.shape->isStruct) {
    const Expression at = index(static_cast<u32>(members.size()), depth);
    return {fmt::format("{}[{}]", whole.text, at.text), members[0],
            [base = whole.firstWord, element = at.value, stride = members[0]->words](const Memory& memory) {
              return base(memory) + element(memory) * stride;
            }};
  }
  const u32 field = below(members.size());
  u32 offset = 0;
  for (u32 earlier = 0; earlier < field; ++earlier)
    offset += members[earlier]->words;
  return {fmt::format("{}.f{}", whole.text, field), members[field],
          [base = whole.firstWord, offset](const Memory& memory) { return base(memory) + offset; }};
}

Place ExpressionGenerator::place(const Shape* shape, bool writable, int depth) {
  // A scalar is always found in the end, since the buffers are always in scope.
  for (int attempt = 0; attempt < 30 || shape == &scalar; ++attempt) {
    const u32 one = below(scope.size()), other = below(scope.size());
    const Variable variable = scope[std::max(one, other)];
    if (writable && !variable.isWritable)
      continue;
    Place found{variable.name, variable.shape, [word = variable.firstWord](const Memory&) { return word; }};
    while (found.shape != shape && !found.shape->members.empty())
      found = descend(found, depth);
    if (found.shape == shape)
      return found;
  }
  return {};
}

} // namespace dxilc::test
