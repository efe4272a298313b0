#include "generator/generate.h"

#include "base/format.h"
#include "generator/statements.h"
#include "generator/text.h"

#include <algorithm>

namespace dxilc::generator {
namespace {

constexpr u32 largestType = 20;
constexpr u32 rawBytesPerThread = 48;

/// Declares types and global variables, and has Statements write the functions.
class ProgramGenerator {
public:
  ProgramGenerator(u64 seed, Dialect dialect) : context_(seed, dialect), expressions_(context_) {}

  Program generate() {
    chooseTypes();
    constexpr u32 threadCounts[] = {1, 1, 4, 6, maxThreads};
    program_.threads = context_.anyOf(threadCounts);
    program_.flags =
        fmt::format("-T cs_6_{} -enable-16bit-types", 2 + context_.below(isOurs(context_.dialect) ? 8 : 7));
    context_.threadIndex = addStatic("thread", uint_, context_.uintLiteral(0));
    program_.threadIndexCell = context_.threadIndex.number;
    if (program_.threads > 1)
      context_.variables.push_back({context_.threadIndex, false, 0, program_.threads});
    const Node digest = addStatic("digest", uint_, context_.uintLiteral(1));
    const Node output = addBuffers(bufferType(uint_, true, program_.threads), 1);

    addResources();
    addGlobals();
    context_.allowsWaves = program_.threads > 1 && !context_.oneIn(4);
    Statements statements(context_, digest);
    for (u32 count = context_.below(4); count > 0; --count)
      statements.addFunction();
    statements.addEntryPoint(std::move(start_), output);
    return std::move(program_);
  }

private:
  bool isFor(Dialect dialect) const { return context_.dialect == dialect; }

  void chooseTypes() {
    context_.scalars = {Scalar::Uint, Scalar::Uint, Scalar::Int, Scalar::Bool};
    for (u32 count = context_.below(4); count > 0; --count)
      context_.scalars.push_back(static_cast<Scalar>(1 + context_.below(static_cast<u8>(Scalar::Double))));
    for (const Scalar scalar : context_.scalars)
      context_.valueTypes.push_back(context_.typeOf(scalar));
    for (u32 count = context_.below(8); count > 0; --count)
      if (const Type* type = newType(); type->size() <= largestType)
        context_.valueTypes.push_back(type);
  }

  const Type* memberType() {
    return typeThat([&](const Type& each) { return !isFor(Dialect::Clang) || each.kind != Type::Kind::Matrix; });
  }

  const Type* newType() {
    const Scalar scalar = context_.recentOf(context_.scalars);
    const u32 form = context_.below(isOurs(context_.dialect) ? 10 : 8), count = 2 + context_.below(3);
    if (form < 2 || (form == 2 && scalar == Scalar::Bool))
      return program_.types.vector(scalar, count);
    if (form == 2)
      return context_.oneIn(2) ? program_.types.matrix(scalar, count, 2) : program_.types.matrix(scalar, 2, count);
    const std::string name = context_.freshName('T');
    if (form < 5) {
      const Type* element = memberType();
      declare(name, fmt::format("typedef {} {}[{}];\n", element->name, name, count));
      return program_.types.array(name, element, count);
    }
    if (form == 9)
      return newEnum(name, isInteger(scalar) ? scalar : Scalar::Int, count);
    std::vector<Type::Field> fields;
    std::string text;
    for (u32 i = 0; i + 1 < count + context_.below(2); ++i) {
      if (form >= 7 && isOurs(context_.dialect) && !context_.oneIn(4)) {
        const Type* word = context_.oneIn(3) ? context_.typeOf(Scalar::Int) : uint_;
        // In SPIR-V, bit-fields share a word only if they have one type.
        if (isFor(Dialect::Vulkan) && !fields.empty() && fields.back().bits != 0)
          word = fields.back().type;
        fields.push_back({.type = word, .bits = 1 + context_.below(context_.oneIn(3) ? 32 : 9)});
        appendFormat(text, " {} f{} : {};", word->name, i, fields.back().bits);
        continue;
      }
      const Type* type = memberType();
      fields.push_back({type, type->kind == Type::Kind::Matrix && isOurs(context_.dialect) && context_.oneIn(2)});
      appendFormat(text, " {}{} f{};", fields.back().isRowMajor ? "row_major " : "", type->name, i);
    }
    declare(name, fmt::format("struct {} {{{} }};\n", name, text));
    return program_.types.structure(name, std::move(fields));
  }

  const Type* newEnum(const std::string& name, Scalar underlying, u32 count) {
    Type type{.kind = Type::Kind::Enum, .name = name, .leaves = {underlying}, .element = context_.typeOf(underlying)};
    type.isScoped = context_.oneIn(3);
    std::string list;
    for (i64 next = 0; type.enumerators.size() < count; next = type.enumerators.back() % 1000 + 1) {
      const i64 value = context_.oneIn(2) ? next : context_.anyNumber(underlying);
      const bool follows =
          type.enumerators.empty() ? value == 0 : value > 0 && value < 1000 && value - 1 == type.enumerators.back();
      type.enumerators.push_back(wrap(value, underlying));
      appendToList(list, fmt::format("{}_{}{}", name, type.enumerators.size() - 1,
                                     follows ? "" : " = " + literal(type.element, type.enumerators.back()).text));
    }
    declare(name,
            fmt::format("enum {}{} : {} {{ {} }};\n", type.isScoped ? "class " : "", name, type.element->name, list));
    return program_.types.add(std::move(type));
  }

  void declare(std::string name, std::string text) {
    program_.declarations.push_back({std::move(name), std::move(text)});
  }

  /// `value` is a literal, or a list of them.
  Node addStatic(const std::string& name, const Type* type, const Node& value, std::string_view qualifier = "") {
    Node variable = context_.newVariable(name, type);
    const std::span<const Node> leaves = value.children.empty() ? std::span(&value, 1) : value.children;
    std::string list;
    for (size_t i = 0; i < leaves.size(); ++i) {
      program_.cells[variable.number + i].initial = leaves[i].number;
      list += (i == 0 ? "" : ", ") + leaves[i].text;
    }
    declare(name, fmt::format("static {}{} {} = {};\n", qualifier, type->name, name,
                              value.children.empty() ? list : "{" + list + "}"));
    return variable;
  }

  /// Fills cells with random values, and binds them as the next resource of a table.
  u32 bind(char table, u32 firstCell, Layout layout, const Type* type = nullptr) {
    for (size_t cell = firstCell; cell < program_.cells.size(); ++cell)
      program_.cells[cell].initial = context_.anyNumber(program_.cells[cell].type);
    const u32 index = std::ranges::count(program_.bindings, table, &Binding::table);
    program_.bindings.push_back({table, index, firstCell, std::move(layout), type});
    return index;
  }

  /// A byte-address buffer if there is no element type.
  const Type* bufferType(const Type* element, bool isWritable, u32 count) {
    const std::string name = element == nullptr ? "ByteAddressBuffer"
                             : element == uint_ && context_.oneIn(3)
                                 ? "Buffer<uint>"
                                 : fmt::format("StructuredBuffer<{}>", element->name);
    return program_.types.add({.kind = Type::Kind::Buffer,
                               .name = (isWritable ? "RW" : "") + name,
                               .leaves = {Scalar::Uint},
                               .element = element != nullptr ? element : context_.typeOf(Scalar::Uint16),
                               .count = count,
                               .isWritable = isWritable,
                               .isRaw = element == nullptr});
  }

  const Type* textureType(bool isWritable) {
    constexpr const char* names[] = {"Texture2D", "Texture3D", "Texture2DArray"};
    const Scalar wanted = context_.anyOf(context_.scalars);
    const Scalar channel = isFloat(wanted) || context_.oneIn(3) ? Scalar::Float
                           : isSigned(wanted)                   ? Scalar::Int
                                                                : Scalar::Uint;
    const Type* texel = program_.types.vector(channel, 1U << context_.below(3));
    const u32 rows = context_.oneIn(2) ? 0 : context_.below(3), width = 2 + context_.below(2);
    return program_.types.add({.kind = Type::Kind::Buffer,
                               .name = fmt::format("{}{}<{}>", isWritable ? "RW" : "", names[rows], texel->name),
                               .leaves = {Scalar::Uint},
                               .element = texel,
                               .count = width * (isWritable ? program_.threads : 2),
                               .isWritable = isWritable,
                               .width = width,
                               .rows = static_cast<Type::Rows>(rows)});
  }

  /// One buffer, or an array of them.
  Node addBuffers(const Type* type, u32 count) {
    const std::string name = context_.freshName('B');
    const char table = type->isWritable ? 'u' : 't';
    Node variable = context_.newVariable(name, count == 1 ? type : program_.types.array("", type, count));
    u32 end = 0;
    for (u32 i = 0; i < count; ++i) {
      const Type* contents = program_.types.array("", type->element, type->count);
      const i64 first = context_.newVariable("", contents, true).number;
      program_.cells[variable.number + i].initial = first;
      Layout layout(Layout::Rules::Structured);
      layout.append(*contents);
      end = bind(table, first, std::move(layout), type) + 1;
    }
    declare(name, fmt::format("{} {}{} : register({}{});\n", type->name, name,
                              count == 1 ? "" : fmt::format("[{}]", count), table, end - count));
    return variable;
  }

  template <class Predicate> const Type* typeThat(Predicate suits) {
    while (true)
      if (const Type* type = context_.recentOf(context_.valueTypes); suits(*type))
        return type;
  }

  void addResources() {
    for (const bool isWritable : {false, true, context_.oneIn(2)}) {
      const bool isRaw = !isFor(Dialect::Clang) && context_.oneIn(3);
      const Type* element = typeThat(
          [&](const Type& each) { return each.kind != Type::Kind::Array && fitsBuffer(context_.dialect, each); });
      const u32 perThread = isRaw ? rawBytesPerThread / 2 : 2 + context_.below(2);
      const Type* type =
          isOurs(context_.dialect) && context_.oneIn(4)
              ? textureType(isWritable)
              : bufferType(isRaw ? nullptr : element, isWritable, perThread * (isWritable ? program_.threads : 1));
      context_.bufferTypes.push_back(type);
      // DXC can choose only within one array.
      for (u32 ranges = !isFor(Dialect::Dxc) && context_.oneIn(4) ? 2 : 1; ranges > 0; --ranges)
        context_.variables.push_back({addBuffers(type, context_.oneIn(3) ? 2 : 1)});
    }
    declare(std::string(samplerName), fmt::format("SamplerState {} : register(s0);\n", samplerName));
    addConstantBuffer();
  }

  void addConstantBuffer() {
    const std::string name = context_.freshName('C');
    const u32 first = program_.cells.size();
    Layout layout(Layout::Rules::Constant);
    std::string members;
    for (u32 i = 0, count = 1 + context_.below(3); i < count; ++i) {
      const Type* type = typeThat([&](const Type& each) { return fitsConstantBuffer(context_.dialect, each); });
      layout.append(*type);
      context_.variables.push_back({context_.newVariable(fmt::format("{}_{}", name, i), type, true)});
      appendFormat(members, " {} {}_{};", type->name, name, i);
    }
    declare(name,
            fmt::format("cbuffer {} : register(b{}) {{{} }};\n", name, bind('b', first, std::move(layout)), members));
  }

  void addGlobals() {
    // So that there is always something to assign to.
    context_.variables.push_back({addStatic(context_.freshName('S'), uint_, expressions_.constant(uint_)), true});
    for (u32 count = context_.below(4); count > 0; --count) {
      const Type* type = memberType();
      const bool isWritable = !context_.oneIn(3);
      const Node value = expressions_.constant(type);
      context_.variables.push_back(
          {addStatic(context_.freshName('S'), type, value, isWritable ? "" : "const "), isWritable});
    }
    if (context_.oneIn(3))
      return;
    const Type* element =
        typeThat([&](const Type& each) { return !isFor(Dialect::Clang) || !each.contains(Type::Kind::Struct); });
    const u32 perThread = element->size() > 4 ? 1 : 1 + context_.below(3), count = perThread * program_.threads;
    const Node shared = context_.newVariable(context_.freshName('G'), program_.types.array("", element, count), true);
    declare(shared.text, fmt::format("groupshared {} {}[{}];\n", element->name, shared.text, count));
    for (u32 i = 0; i < perThread; ++i)
      start_.push_back(Statements::assignment(
          expressions_.subscript(shared, expressions_.ownIndex(perThread, context_.uintLiteral(i))),
          expressions_.value(element, 0)));
    context_.variables.push_back({shared, true, perThread});
  }

  Context context_;
  Expressions expressions_;
  Program& program_ = context_.program;
  const Type* uint_ = context_.typeOf(Scalar::Uint);
  /// The statements that give groupshared memory its first values.
  std::vector<Node> start_;
};

} // namespace

Program generate(u64 seed, Dialect dialect) { return ProgramGenerator(seed, dialect).generate(); }

} // namespace dxilc::generator
