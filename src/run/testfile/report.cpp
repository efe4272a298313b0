#include "run/testfile/report.h"

#include "base/format.h"

#include <cmath>
#include <limits>

namespace dxilc::testfile {
namespace {

using Rule = Expectation::Rule;
using Speller = std::string (*)(const Format&, u64 bits);

std::string spellBits(const Format&, u64 bits) { return fmt::format("{:#x}", bits); }

std::string spellValue(const Format& format, u64 bits) {
  if (format.notation == Notation::Unsigned)
    return fmt::format("{}", bits);
  if (format.notation == Notation::Signed)
    return fmt::format("{}", signExtend(bits, format.size * 8));
  if (format.notation == Notation::Real && format.size > 2)
    return fmt::format("{:g}", exec::toReal(bits, exec::floatOfSize(format.size)));
  return fmt::format("0x{:X}", bits);
}

/// A float's place in the order of all floats of its size, where -0 comes just before +0.
u64 rankOf(u64 bits, u32 size) {
  const u64 sign = u64{1} << (size * 8 - 1);
  return (bits & sign) != 0 ? ~bits & lowBits(size * 8) : bits | sign;
}

bool isFlushedDenormal(double actual, double expected, u32 size) {
  const double smallestNormal = size == 8 ? std::numeric_limits<double>::min() : std::numeric_limits<float>::min();
  return size > 2 && actual == 0 && std::abs(expected) < smallestNormal &&
         std::signbit(actual) == std::signbit(expected);
}

bool meets(const Expectation& expectation, u64 actualBits, u64 expectedBits) {
  if (expectation.rule == Rule::Exact)
    return actualBits == expectedBits;

  const u32 size = expectation.actual->format.size;
  const double actual = exec::toReal(actualBits, exec::floatOfSize(size));
  const double expected = exec::toReal(expectedBits, exec::floatOfSize(size));
  if (std::isnan(actual) || std::isnan(expected))
    return std::isnan(actual) == std::isnan(expected);
  if (actual == expected || (expectation.mayFlushDenormals && isFlushedDenormal(actual, expected, size)))
    return true;

  const auto inWorkingPrecision = [size](double value) { return size == 8 ? value : static_cast<float>(value); };
  const double error = inWorkingPrecision(std::abs(actual - expected));
  if (expectation.rule == Rule::Epsilon)
    return error < inWorkingPrecision(expectation.epsilon);
  const double nearZero = inWorkingPrecision(expectation.zeroTolerance);
  if (nearZero > 0 && (std::abs(actual) <= nearZero || std::abs(expected) <= nearZero))
    return error <= nearZero;
  const u64 a = rankOf(actualBits, size);
  const u64 b = rankOf(expectedBits, size);
  return std::max(a, b) - std::min(a, b) <= expectation.ulps;
}

/// Both buffers are read in the format of the actual one.
std::optional<std::string> findDifference(const Expectation& expectation) {
  const Buffer& actual = *expectation.actual;
  const Buffer& expected = *expectation.expected;
  const size_t size = actual.elements[0].bytes.size();
  if (actual.elements.size() != expected.elements.size() || size != expected.elements[0].bytes.size())
    return fmt::format("'{}' and '{}' differ in size", actual.name, expected.name);

  const Format& format = actual.format;
  for (size_t element = 0; element < actual.elements.size(); ++element) {
    for (size_t offset = 0; offset < size; offset += format.size) {
      const u32 available = std::min<size_t>(format.size, size - offset);
      const u64 got = exec::loadBits(&actual.elements[element].bytes[offset], available);
      const u64 wanted = exec::loadBits(&expected.elements[element].bytes[offset], available);
      if (!meets(expectation, got, wanted))
        return fmt::format("{}{}[{}] is {} ({:#x}), expected {} ({:#x})", actual.name,
                           actual.elements.size() > 1 ? fmt::format("[{}]", element) : "", offset / format.size,
                           spellValue(format, got), got, spellValue(format, wanted), wanted);
    }
  }
  return std::nullopt;
}

void appendValues(std::string& out, const Buffer& buffer, std::string_view indent, Speller spell) {
  const u32 size = buffer.format.size;
  for (const exec::Resource& element : buffer.elements) {
    if (buffer.elements.size() > 1)
      appendFormat(out, "{}  - ", indent);
    out += '[';
    for (size_t offset = 0; offset + size <= element.bytes.size(); offset += size)
      appendFormat(out, "{} {}", offset == 0 ? "" : ",",
                   spell(buffer.format, exec::loadBits(&element.bytes[offset], size)));
    out += " ]\n";
  }
}

std::string spellCounters(const Buffer& buffer) {
  if (buffer.elements.size() == 1)
    return fmt::format("Counter: {}", buffer.elements[0].counter);
  std::string list;
  for (const exec::Resource& element : buffer.elements)
    appendFormat(list, "{} {}", list.empty() ? "" : ",", element.counter);
  return fmt::format("Counters: [{} ]", list);
}

/// `indent` goes before every line but the first.
void appendBuffer(std::string& out, const Buffer& buffer, std::string_view indent) {
  const bool isArray = buffer.elements.size() > 1;
  appendFormat(out, "Name: {}\n{}Format: {}\n", buffer.name, indent, buffer.format.name);
  if (buffer.channels != 1)
    appendFormat(out, "{}Channels: {}\n", indent, buffer.channels);
  if (buffer.stride != 0)
    appendFormat(out, "{}Stride: {}\n", indent, buffer.stride);
  if (isArray)
    appendFormat(out, "{}ArraySize: {}\n", indent, buffer.elements.size());
  if (buffer.hasCounter)
    appendFormat(out, "{}{}\n", indent, spellCounters(buffer));
  appendFormat(out, "{}Data:{}", indent, isArray ? '\n' : ' ');
  appendValues(out, buffer, indent, spellValue);
  appendFormat(out, "{0}OutputProps:\n{0}  Height: {1}\n{0}  Width: {2}\n{0}  Depth: {3}\n", indent, buffer.height,
               buffer.width, buffer.depth);
  if (buffer.mipLevels != 1)
    appendFormat(out, "{}  MipLevels: {}\n", indent, buffer.mipLevels);
}

std::string spellRule(const Expectation& expectation) {
  if (expectation.rule == Rule::Ulps)
    return fmt::format("BufferFloatULP\nULP: {}", expectation.ulps);
  if (expectation.rule == Rule::Epsilon)
    return fmt::format("BufferFloatEpsilon\nEpsilon: {:g}", expectation.epsilon);
  return "BufferExact";
}

} // namespace

std::string describeFailures(const Pipeline& pipeline) {
  std::string out;
  for (const Expectation& expectation : pipeline.expectations) {
    const std::optional<std::string> difference = findDifference(expectation);
    if (!difference)
      continue;
    appendFormat(out, "Test failed: {}: {}\nComparison Rule: {}\nExpected:\n---\n", expectation.name, *difference,
                 spellRule(expectation));
    appendBuffer(out, *expectation.expected, "");
    out += "...\nGot:\n---\n";
    appendBuffer(out, *expectation.actual, "");
    out += "...\nFull Hex representation of Expected Buffer Values:\n";
    appendValues(out, *expectation.expected, "", spellBits);
    out += "Full Hex representation of Actual Buffer Values:\n";
    appendValues(out, *expectation.actual, "", spellBits);
  }
  return out;
}

std::string printBuffers(const Pipeline& pipeline) {
  std::string out = "---\nBuffers:\n";
  for (const Buffer& buffer : pipeline.buffers) {
    out += "  - ";
    appendBuffer(out, buffer, "    ");
  }
  return out + "...\n";
}

} // namespace dxilc::testfile
