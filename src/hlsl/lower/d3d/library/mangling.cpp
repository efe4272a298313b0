#include "hlsl/lower/d3d/library/mangling.h"

#include "base/small_vector.h"

#include <bit>

namespace dxilc::lower::d3d {
namespace {

using sema::NamePart;
using sema::ObjectKind;
using NamePath = std::vector<NamePart>;

/// The first byte tells LLVM to take the rest as it is.
constexpr std::string_view symbolPrefix = "\1?";

std::string_view scalarCode(const Type* type) {
  constexpr std::string_view codes[] = {"_N", "_J",       "$min16i@", "$min16ui@", "F",        "G",
                                        "H",  "I",        "_J",       "_K",        "$i8_4pk@", "$ui8_4pk@",
                                        "N",  "$min16f@", "$f16@",    "$halff@",   "M",        "N"};
  static_assert(std::size(codes) == sema::scalarCount);
  if (type->promotion != 0 && sema::isMinPrecision(type->scalar))
    return sema::isFloat(type->scalar) ? "$min10f@" : "$min12i@";
  return codes[static_cast<u32>(type->scalar)];
}

/// `a::b::c`, where no part is a template.
NamePath splitName(std::string_view name) {
  NamePath path;
  for (size_t end = name.find("::"); end != std::string_view::npos; end = name.find("::")) {
    path.push_back({name.substr(0, end)});
    name.remove_prefix(end + 2);
  }
  path.push_back({name});
  return path;
}

NamePart nameOfObject(const Type* type) {
  NamePart part{sema::nameOf(type->object)};
  if (type->element)
    part.arguments.push_back({type->element});
  switch (type->object) {
  case ObjectKind::Texture2DMS:
  case ObjectKind::Texture2DMSArray:
  case ObjectKind::RWTexture2DMS:
  case ObjectKind::RWTexture2DMSArray:
  case ObjectKind::FeedbackTexture2D:
  case ObjectKind::FeedbackTexture2DArray:
  case ObjectKind::InputPatch:
  case ObjectKind::OutputPatch: part.arguments.push_back({nullptr, type->count}); break;
  case ObjectKind::RayQuery: part.arguments = {{nullptr, type->count}, {nullptr, type->queryFlags}}; break;
  default: break;
  }
  part.isInstance = !part.arguments.empty();
  return part;
}

/// What the Manglers of one symbol share.
struct SymbolInProgress {
  const Unit& unit;
  SourceLoc loc;
  /// The names that lead to each struct. A few typedefs can mention one billions of times.
  HashMap<const sema::Record*, std::vector<std::string>> paths;
};

/// Writes one symbol, or the arguments of one template. The first ten names, and the first ten types of parameters,
/// are written once and then referred to by a digit.
class Mangler {
public:
  explicit Mangler(SymbolInProgress& symbol, u32 depth = 0) : symbol_(symbol), depth_(depth) {
    if (depth > maxDepth)
      refuse();
  }

  std::string function(const sema::Function& function, std::string_view name) && {
    NamePath path = sema::pathOf(function.scope);
    std::vector<sema::TemplateArgument> arguments = sema::templateArgumentsOf(function);
    path.push_back({name, !arguments.empty(), std::move(arguments)});
    writePath(path);
    text_ += function.hasThis() ? "QAA" : function.owner ? "SA" : "YA";
    writeResult(function.returnType);
    const auto parameters = function.parameters.subspan(function.hasThis() ? 1 : 0);
    for (const sema::Variable* parameter : parameters)
      writeParameter(*parameter);
    return text_ += parameters.empty() ? "XZ" : "@Z";
  }

  std::string variable(const sema::Variable& global) && {
    writePath(splitName(global.global->qualifiedName));
    const bool isArray = global.type->is(TypeKind::Array);
    text_ += isArray ? "3PA" : "3";
    writeType(isArray ? global.type->element : global.type);
    return text_ += 'A';
  }

private:
  static constexpr size_t maxBackReferences = 10, maxLength = 1U << 16;
  static constexpr u32 maxDepth = 256;

  struct ParameterType {
    const Type* type;
    u8 promotion;
    bool isOutput, isConst;

    bool operator==(const ParameterType&) const = default;
  };

  [[noreturn]] void refuse() const {
    symbol_.unit.diagnostics.fatal(
        symbol_.loc, "the symbol for this name is too large; the limits are {} characters and {} levels of templates",
        maxLength, maxDepth);
  }

  template <class T> bool tryReferBack(const SmallVector<T, maxBackReferences>& known, const T& item) {
    const auto found = std::find(known.begin(), known.end(), item);
    if (found != known.end())
      text_ += static_cast<char>('0' + (found - known.begin()));
    return found != known.end();
  }

  void writeNumber(i64 number) {
    const u64 size = number < 0 ? 0 - static_cast<u64>(number) : static_cast<u64>(number);
    if (number < 0)
      text_ += '?';
    if (size >= 1 && size <= 10) {
      text_ += static_cast<char>('0' + size - 1);
      return;
    }
    for (int shift = (static_cast<int>(std::bit_width(size | 1)) - 1) / 4 * 4; shift >= 0; shift -= 4)
      text_ += static_cast<char>('A' + (size >> shift & 15));
    text_ += '@';
  }

  void writeName(std::string name) {
    if (tryReferBack(names_, name))
      return;
    text_.append(name) += '@';
    if (text_.size() > maxLength)
      refuse();
    if (names_.size() < maxBackReferences)
      names_.push_back(std::move(name));
  }

  std::string instance(const NamePart& part) && {
    text_ += "?$";
    writeName(std::string(part.name));
    for (const sema::TemplateArgument& argument : part.arguments) {
      text_ += !argument.type ? "$0" : argument.type->is(TypeKind::Array) ? "$$B" : "";
      text_ += argument.isConst && !argument.type->is(TypeKind::Array) ? "$$CB" : "";
      argument.type ? writeType(argument.type) : writeNumber(argument.value);
    }
    return text_;
  }

  /// Innermost first.
  std::vector<std::string> namesOf(const NamePath& path) const {
    std::vector<std::string> names;
    for (size_t i = path.size(); i-- > 0;)
      names.push_back(path[i].isInstance ? Mangler(symbol_, depth_ + 1).instance(path[i]) : std::string(path[i].name));
    return names;
  }

  void writeNames(std::span<const std::string> names) {
    for (const std::string& name : names)
      writeName(name);
    text_ += '@';
  }

  void writePath(const NamePath& path) { writeNames(namesOf(path)); }

  void writeNamed(std::string_view tag, const NamePath& path) {
    text_ += tag;
    writePath(path);
  }

  void writeArray(const Type* type, std::string_view elementQualifier) {
    SmallVector<u32> lengths;
    for (; type->is(TypeKind::Array); type = type->element)
      lengths.push_back(type->count);
    text_ += 'Y';
    writeNumber(static_cast<i64>(lengths.size()));
    for (const u32 length : lengths)
      writeNumber(length);
    text_ += elementQualifier;
    writeType(type);
  }

  void writeShaped(const Type* type) {
    const Type* scalar =
        symbol_.unit.types.intern({.kind = TypeKind::Scalar, .scalar = type->scalar, .promotion = type->promotion});
    if (type->is(TypeKind::Vector))
      return writeNamed("V", {{"vector", true, {{scalar}, {nullptr, type->columns}}}});
    writeNamed("V", {{"matrix", true, {{scalar}, {nullptr, type->rows}, {nullptr, type->columns}}}});
  }

  void writeStruct(const sema::Record& record) {
    if (!symbol_.paths.contains(&record))
      symbol_.paths.emplace(&record, namesOf(record.scope ? sema::pathOf(record.scope) : splitName(record.name)));
    text_ += record.isClass ? 'V' : 'U';
    writeNames(symbol_.paths.at(&record));
  }

  /// The built-in templates are classes, but for the two views of constants.
  void writeObject(const Type* type) {
    const NamePart part = nameOfObject(type);
    const bool isClass =
        part.isInstance && !type->is(ObjectKind::ConstantBuffer) && !type->is(ObjectKind::TextureBuffer);
    writeNamed(isClass ? "V" : "U", {part});
  }

  void writeType(const Type* type) {
    switch (type->kind) {
    case TypeKind::Scalar: text_ += scalarCode(type); return;
    case TypeKind::Vector:
    case TypeKind::Matrix: return writeShaped(type);
    case TypeKind::Enum: return writeNamed("W4", sema::pathOf(type->enumeration->scope));
    case TypeKind::Array: return writeArray(type, {});
    case TypeKind::Struct: return writeStruct(*type->record);
    case TypeKind::Object: return writeObject(type);
    default: text_ += 'X';
    }
  }

  void writeResult(const Type* type) {
    if (!type->is(TypeKind::Scalar) && !type->is(TypeKind::Void))
      text_ += type->is(TypeKind::Array) ? "$$B" : "?A";
    writeType(type);
  }

  /// An output is a restrict reference if it is numeric, and otherwise its own type with that qualifier.
  void writeParameter(const sema::Variable& parameter) {
    const ParameterType key{parameter.type->plain, parameter.type->promotion,
                            parameter.direction != sema::Direction::In, parameter.modifiers.has(sema::Modifier::Const)};
    if (tryReferBack(parameters_, key))
      return;
    const size_t start = text_.size();
    if (key.isOutput && key.type->isNumeric())
      text_ += "AIA";
    if (key.type->is(TypeKind::Array))
      writeArray(parameter.type, key.isConst ? "$$CB" : key.isOutput ? "$$CA" : "");
    else
      writeType(parameter.type);
    if (text_.size() > start + 1 && parameters_.size() < maxBackReferences)
      parameters_.push_back(key);
  }

  SymbolInProgress& symbol_;
  u32 depth_;
  std::string text_;
  SmallVector<std::string, maxBackReferences> names_;
  SmallVector<ParameterType, maxBackReferences> parameters_;
};

std::string_view saveSymbol(const Unit& unit, const std::string& text) {
  return unit.module.arena.save(std::string(symbolPrefix).append(text));
}

} // namespace

std::string_view mangledName(const Unit& unit, const sema::Function& function, std::string_view name) {
  SymbolInProgress symbol{unit, function.loc};
  return saveSymbol(unit, Mangler(symbol).function(function, name.empty() ? function.name : name));
}

std::string_view mangledName(const Unit& unit, const sema::Variable& global) {
  SymbolInProgress symbol{unit, global.loc};
  return saveSymbol(unit, Mangler(symbol).variable(global));
}

} // namespace dxilc::lower::d3d
