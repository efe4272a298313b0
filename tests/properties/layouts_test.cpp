// Random structs in each kind of buffer, against the rules of layout as they are stated here.

#include "base/format.h"
#include "fuzz/random.h"
#include "support/hlsl.h"

#include <gtest/gtest.h>

namespace dxilc::test {
namespace {

struct Number {
  const char* name;
  u32 size;
};

constexpr Number numbers[] = {{"uint16_t", 2}, {"half", 2}, {"int", 4}, {"float", 4}, {"uint64_t", 8}, {"double", 8}};

/// A member of a struct. It is a struct itself if it has members.
struct Member {
  std::string name;
  std::vector<Member> members;
  Number number{};
  /// A scalar has no columns, and only a matrix has rows.
  u32 rows = 0, columns = 0;
  bool rowMajor = false;
  std::vector<u32> extents;
};

Member randomMember(fuzz::Random& random, const std::string& name, u32 depth) {
  Member member{name};
  if (depth == 0 || (depth < 3 && random.oneIn(4))) {
    for (u32 count = (depth == 0 ? 3 : 1) + random.below(3); count != 0; --count)
      member.members.push_back(randomMember(random, name + std::to_string(count), depth + 1));
  } else {
    member.number = random.pick(numbers);
    member.columns = random.oneIn(3) ? 0 : 1 + random.below(4);
    member.rows = member.columns != 0 && random.oneIn(3) ? 1 + random.below(4) : 0;
    member.rowMajor = member.rows != 0 && random.oneIn(2);
  }
  while (depth != 0 && member.extents.size() < 2 && random.oneIn(4))
    member.extents.push_back(1 + random.below(2));
  return member;
}

/// Appends the definitions of the structs that it needs to `definitions`.
std::string declarationOf(const Member& member, std::string& definitions) {
  std::string text;
  if (!member.members.empty()) {
    std::string fields;
    for (const Member& inner : member.members)
      fields += declarationOf(inner, definitions) + "; ";
    appendFormat(definitions, "struct S{} {{ {}}};\n", member.name, fields);
    text = "S" + member.name;
  } else if (member.rows != 0) {
    text =
        fmt::format("{}{}{}x{}", member.rowMajor ? "row_major " : "", member.number.name, member.rows, member.columns);
  } else {
    text = member.number.name + (member.columns != 0 ? std::to_string(member.columns) : "");
  }
  text += " " + member.name;
  for (const u32 extent : member.extents)
    appendFormat(text, "[{}]", extent);
  return text;
}

/// One number of a struct.
struct Leaf {
  std::string path;
  Number number;
  u32 offset;
};

/// Lays members out one after another. Each number is aligned to its size, and a matrix is its columns, or with
/// row_major its rows.
///
/// A constant buffer has registers of 16 bytes. A struct, each element of an array, and a matrix with several columns
/// start a register. Anything else does if its numbers would not fit in the rest of this one. The vectors of a matrix
/// are whole registers apart, and a last vector of 16-bit numbers takes twice its size.
///
/// In any other buffer, a struct is aligned and padded to its largest number, as in C.
class Layout {
public:
  Layout(const Member& whole, bool inRegisters) : inRegisters_(inRegisters) { placeElement(whole, ""); }

  std::vector<Leaf> leaves;
  u32 end = 0;

private:
  static u32 largestNumberIn(const Member& member) {
    u32 size = member.number.size;
    for (const Member& inner : member.members)
      size = std::max(size, largestNumberIn(inner));
    return size;
  }

  void startRegister() { end = alignUp(end, inRegisters_ ? 16U : 1U); }

  void place(const Member& member, const std::string& path, size_t dimension) {
    if (dimension == member.extents.size())
      return placeElement(member, path);
    for (u32 index = 0; index < member.extents[dimension]; ++index) {
      startRegister();
      place(member, fmt::format("{}[N({})]", path, index), dimension + 1);
    }
  }

  void placeElement(const Member& member, const std::string& path) {
    end = alignUp(end, largestNumberIn(member));
    if (member.members.empty())
      return placeNumbers(member, path);
    startRegister();
    for (const Member& inner : member.members)
      place(inner, path + "." + inner.name, 0);
    end = alignUp(end, inRegisters_ ? 1 : largestNumberIn(member));
  }

  void placeNumbers(const Member& member, const std::string& path) {
    const bool isMatrix = member.rows != 0, byColumns = isMatrix && !member.rowMajor;
    const u32 vectors = byColumns ? member.columns : std::max(member.rows, 1U);
    const u32 length = byColumns ? member.rows : std::max(member.columns, 1U);
    const u32 vectorSize = length * member.number.size;
    if ((isMatrix && member.columns > 1) || end % 16 + vectors * vectorSize > 16)
      startRegister();
    const u32 start = end;
    for (u32 vector = 0; vector < vectors; ++vector) {
      end = start + vector * alignUp(vectorSize, inRegisters_ ? 16U : 1U);
      for (u32 lane = 0; lane < length; ++lane, end += member.number.size) {
        const std::string row = isMatrix ? fmt::format("[N({})]", byColumns ? lane : vector) : "";
        const std::string column = member.columns != 0 ? fmt::format("[{}]", byColumns ? vector : lane) : "";
        leaves.push_back({fmt::format("{}{}{}", path, row, column), member.number, end});
      }
    }
    if (inRegisters_ && isMatrix && member.number.size == 2)
      end += vectorSize;
  }

  bool inRegisters_;
};

/// The 16 bits at an offset of the input. They tell the offset, and any number made of them is a normal float.
constexpr u32 markAt(u32 offset) { return 0x3c00 + offset / 2; }

struct Storage {
  const char* declaration;
  const char* value;
  bool inRegisters = false;
  /// In elements.
  u32 index = 0;
};

constexpr Storage sources[] = {{"ConstantBuffer<Sm> source : register(b0);", "source", true},
                               {"cbuffer Block : register(b0) { Sm source; }", "source", true},
                               {"StructuredBuffer<Sm> source : register(t0);", "source[N(1)]", false, 1},
                               {"ByteAddressBuffer source : register(t0);", "source.Load<Sm>(N(0))"}};
constexpr Storage destinations[] = {
    {"RWStructuredBuffer<Sm> result : register(u0);", "result[N(1)] = source", false, 1},
    {"RWByteAddressBuffer result : register(u0);", "result.Store<Sm>(N(0), source)"}};

class Layouts : public testing::TestWithParam<u32> {
protected:
  /// N(i) is a constant in every other test, and known only at run time in the rest.
  Uints runWith(std::string_view declarations, std::string_view body) {
    source_ = fmt::format("#define N(i) (i + {})\n", GetParam() % 2 == 0 ? "0" : "zero");
    declarationOf(whole_, source_);
    appendFormat(source_, "{}\n[numthreads(1, 1, 1)] void main(uint zero : SV_GroupID) {{\n{}}}\n", declarations, body);
    RunOptions options{.flags = GetParam() % 4 < 2 ? "-enable-16bit-types" : "-enable-16bit-types -T cs_6_9"};
    for (u32 offset = 0; offset < 2 * Layout(whole_, true).end + 64; offset += 4)
      options.input.emplace_back(markAt(offset) | markAt(offset + 2) << 16);
    return run(source_, options);
  }

  fuzz::Random random_{GetParam() + 1};
  const Member whole_ = randomMember(random_, "m", 0);
  std::string source_;
};

TEST_P(Layouts, EachNumberIsReadFromItsOffset) {
  constexpr std::string_view reader = R"(
    RWStructuredBuffer<uint> result : register(u0);
    uint bits(uint16_t x) { return x; }
    uint bits(half x) { return asuint16(x); }
    uint bits(int x) { return x; }
    uint bits(float x) { return asuint(x); }
    uint bits(uint64_t x) { return uint(x); }
    uint bits(double x) { uint low, high; asuint(x, low, high); return low; })";
  for (const Storage& storage : sources) {
    const Layout layout(whole_, storage.inRegisters);
    std::string body;
    Uints expected;
    for (const Leaf& leaf : layout.leaves) {
      appendFormat(body, "result[{}] = bits({}{}) & 0xffff;\n", expected.size(), storage.value, leaf.path);
      expected.push_back(markAt(storage.index * layout.end + leaf.offset));
    }
    EXPECT_EQ(runWith(std::string(storage.declaration).append(reader), body), expected) << source_;
  }
}

TEST_P(Layouts, ACopyWritesEachNumberToItsOffsetAndLeavesThePadding) {
  const Layout from(whole_, true), to(whole_, false);
  for (const Storage& storage : destinations) {
    Uints expected;
    for (size_t index = 0; index < to.leaves.size(); ++index) {
      for (u32 part = 0; part < to.leaves[index].number.size; part += 2) {
        const u32 offset = storage.index * to.end + to.leaves[index].offset + part;
        expected.resize(offset / 4 + 1);
        expected.back() |= markAt(from.leaves[index].offset + part) << 8 * (offset % 4);
      }
    }
    EXPECT_EQ(runWith(std::string(sources[0].declaration) + storage.declaration, std::string(storage.value) + ";\n"),
              expected)
        << source_;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Layouts, testing::Range(0U, 40U));

} // namespace
} // namespace dxilc::test
