#include "ops/ops.h"

#include <algorithm>
#include <stdexcept>

// The rows of ops.def and families.def are parsed while this file compiles. A mistake in one is a compile error.

namespace dxilc::ops {
namespace {

constexpr StageSet PS = stageBit(Stage::Pixel), VS = stageBit(Stage::Vertex), GS = stageBit(Stage::Geometry),
                   HS = stageBit(Stage::Hull), DS = stageBit(Stage::Domain), CS = stageBit(Stage::Compute),
                   MS = stageBit(Stage::Mesh), AS = stageBit(Stage::Amplification), Node = stageBit(Stage::Node),
                   Lib = stageBit(Stage::Library), RayGen = stageBit(Stage::RayGeneration),
                   Intersection = stageBit(Stage::Intersection), AnyHit = stageBit(Stage::AnyHit),
                   ClosestHit = stageBit(Stage::ClosestHit), Miss = stageBit(Stage::Miss),
                   Callable = stageBit(Stage::Callable);
constexpr StageSet Any = 0xffff;
constexpr StageSet Groups = CS | MS | AS | Node;
constexpr StageSet Quads = Groups | PS | Lib;
constexpr StageSet Hits = Intersection | AnyHit | ClosestHit | Lib;
constexpr StageSet TriangleHits = AnyHit | ClosestHit | Lib;
constexpr StageSet Tracers = RayGen | ClosestHit | Miss | Lib;
constexpr StageSet Rays = Hits | Tracers | Callable;

/// In the order of Type.
// clang-format off
constexpr std::string_view typeSpellings[] = {
    "void", "i1", "i8", "i16", "i32", "i64", "f16", "f32", "f64", "f32*", "T", "i1xN", "i32xN", "Element",
    "Tx9", "i32x2", "Number", "Vector", "Shared", "Matrix",
    "Handle", "NodeHandle", "NodeRecordHandle", "HitObject", "ResRet", "CBufRet", "Four", "fouri32", "twoi32", "i32c",
    "splitdouble", "Dimensions", "SamplePos", "ResourceProperties", "ResBind", "NodeInfo", "NodeRecordInfo"};
// clang-format on

/// Removes the first word from `text`, and returns it. At the end it returns an empty word.
constexpr std::string_view takeWord(std::string_view& text) {
  auto separates = [](char c) { return c == ' ' || c == ',' || c == '(' || c == ')'; };
  const char* end = text.data() + text.size();
  const char* first = text.data();
  while (first != end && separates(*first))
    ++first;
  const char* last = first;
  while (last != end && !separates(*last))
    ++last;
  text = {last, end};
  return {first, last};
}

constexpr bool spells(std::string_view word, std::string_view spelling) {
  return word[0] == spelling[0] && word == spelling;
}

constexpr Type typeSpelled(std::string_view word) {
  for (u32 index = 0; index < std::size(typeSpellings); ++index)
    if (spells(word, typeSpellings[index]))
      return static_cast<Type>(index);
  throw std::logic_error("unknown type");
}

struct Prototype {
  Attribute attribute = Attribute::None;
  Type result = Type::Void;
  std::string_view name;
};

template <size_t Count> struct PrototypeWith : Prototype { std::array<Parameter, Count> parameters{}; };

constexpr size_t countParameters(std::string_view text) {
  size_t count = text.ends_with("()") ? 0 : 1;
  for (char c : text)
    count += c == ',';
  return count;
}

template <size_t Count> constexpr PrototypeWith<Count> parsePrototype(Attribute attribute, std::string_view text) {
  PrototypeWith<Count> prototype;
  prototype.attribute = attribute;
  prototype.result = typeSpelled(takeWord(text));
  prototype.name = takeWord(text);
  for (Parameter& parameter : prototype.parameters) {
    std::string_view word = takeWord(text);
    parameter.mustBeConstant = word == "const";
    parameter.type = typeSpelled(parameter.mustBeConstant ? takeWord(text) : word);
    parameter.name = takeWord(text);
  }
  return prototype;
}

#define DXIL_FAMILY(name, attribute, text)                                                                             \
  constexpr auto prototypeOf##name = parsePrototype<countParameters(text)>(Attribute::attribute, text);
#include "ops/families.def"
#undef DXIL_FAMILY

constexpr u16 typeBit(Type type) { return static_cast<u16>(1u << static_cast<u32>(type)); }

constexpr OverloadSet parseOverloads(std::string_view text) {
  OverloadSet set;
  for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
    if (word == "floats")
      set.scalars |= typeBit(Type::F16) | typeBit(Type::F32) | typeBit(Type::F64);
    else if (word == "ints")
      set.scalars |= typeBit(Type::I16) | typeBit(Type::I32) | typeBit(Type::I64);
    else if (word == "vectors")
      set.vectorElements = set.scalars;
    else if (word == "vectorsOnly")
      set = {.vectorElements = set.scalars};
    else if (word == "pointer")
      set.pointer = true;
    else if (word == "object")
      set.object = true;
    else
      set.scalars |= typeBit(typeSpelled(word));
  }
  return set;
}

struct Model {
  u8 minor = 0;
  bool rewritable = false;
};

constexpr Model rewritable(u8 minor) { return {minor, true}; }

template <size_t Count>
constexpr OpInfo makeRow(std::string_view name, Family family, const PrototypeWith<Count>& prototype,
                         std::string_view overloads, Model model, StageSet stages, u8 effects) {
  return {.name = name,
          .className = prototype.name,
          .parameters = prototype.parameters,
          .result = prototype.result,
          .family = family,
          .attribute = prototype.attribute,
          .effects = effects,
          .overloads = parseOverloads(overloads),
          .shaderModel = {6, model.minor},
          .rewritable = model.rewritable,
          .hasOpenTypes =
              isOpen(prototype.result) || std::ranges::any_of(prototype.parameters, isOpen, &Parameter::type),
          .stages = stages};
}

#define DXIL_OP(name, opcode, family, overloads, model, stages, effects)                                               \
  constexpr OpInfo rowOf##name =                                                                                       \
      makeRow(#name, Family::family, prototypeOf##family, overloads, Model{model}, stages, effects);
#include "ops/ops.def"
#undef DXIL_OP

constexpr std::array<OpInfo, opcodeLimit> makeTable() {
  std::array<OpInfo, opcodeLimit> table{};
#define DXIL_OP(name, opcode, ...) table[opcode] = rowOf##name;
#include "ops/ops.def"
#undef DXIL_OP
  return table;
}

} // namespace

constexpr std::array<OpInfo, opcodeLimit> opTable = makeTable();

std::string_view scalarName(Type scalar) { return typeSpellings[static_cast<u32>(scalar)]; }

bool OverloadSet::has(const Overload& overload) const {
  switch (overload.kind) {
  case Overload::None: return empty();
  case Overload::Scalar: return has(overload.scalar);
  case Overload::Vector: return hasVectorOf(overload.scalar);
  case Overload::Pointer: return pointer;
  case Overload::Object: return object;
  }
  return false;
}

} // namespace dxilc::ops
