#include "base/format.h"
#include "dxil/module/bitcode/reader.h"

namespace dxilc::dxil::bitcode {
namespace {

constexpr u64 maxTypeParts = 1 << 16;
constexpr u64 integerWidthLimit = 1 << 23, addressSpaceLimit = 1 << 24;

class TypeReader {
public:
  explicit TypeReader(Reader& reader) : reader_(reader), in_(reader.in), module_(reader.module) {}

  void read() {
    while (in_.nextRecord()) {
      if (in_.code() == TypeCode::StructName) {
        name_ = in_.takeText();
      } else if (in_.code() != TypeCode::Count) {
        extent_ = {};
        define(readType());
      }
    }
    if (!awaited_.empty())
      in_.fail("a type is used and never defined");
  }

private:
  void define(TypeId type) {
    if (extent_.depth > maxNesting || extent_.parts > maxTypeParts)
      in_.fail("a type is nested too deeply or has too many parts");
    if (awaited_.contains(reader_.types.size()))
      in_.fail("only a named struct may be used before its definition");
    reader_.types.push_back(type);
    extents_.push_back({extent_.depth, module_[type].identified ? 1 : extent_.parts});
  }

  TypeId readType() {
    switch (in_.code()) {
    case TypeCode::Void: return TypeId::Void;
    case TypeCode::Label: return TypeId::Label;
    case TypeCode::Metadata: return TypeId::Metadata;
    case TypeCode::Half: return TypeId::Half;
    case TypeCode::Float: return TypeId::Float;
    case TypeCode::Double: return TypeId::Double;
    case TypeCode::Integer: return module_.integerType(takeCount(integerWidthLimit, "the integer width"));
    case TypeCode::Pointer: return readPointer();
    case TypeCode::Array: return readArray();
    case TypeCode::Vector: return readVector();
    case TypeCode::Function: return readFunctionType();
    case TypeCode::LiteralStruct: return readLiteralStruct();
    case TypeCode::Opaque:
    case TypeCode::IdentifiedStruct: return readIdentifiedStruct();
    default: in_.fail(fmt::format("DXIL has no type with code {}", in_.code()));
    }
  }

  u32 takeCount(u64 limit, std::string_view what) {
    const u64 count = in_.takeBelow(limit, what);
    if (count == 0)
      in_.failOutOfRange(what, count);
    return static_cast<u32>(count);
  }

  TypeId defined(u64 number) {
    if (number >= reader_.types.size())
      in_.failOutOfRange("the type", number);
    extent_.include(extents_[number]);
    return reader_.types[number];
  }

  TypeId takeMember() {
    const TypeId type = defined(in_.take());
    if (type <= TypeId::Metadata || module_[type].kind == TypeKind::Function)
      in_.fail("an aggregate holds a type that has no values");
    return type;
  }

  std::span<const TypeId> takeFields() {
    members_.clear();
    while (in_.remaining() != 0)
      members_.push_back(takeMember());
    return members_;
  }

  /// Only a pointer may name a later type, so no struct can hold itself.
  TypeId readPointer() {
    const u64 number = in_.take();
    const auto addressSpace =
        static_cast<u32>(in_.remaining() ? in_.takeBelow(addressSpaceLimit, "the address space") : 0);
    if (number < reader_.types.size())
      return module_.pointerType(defined(number), addressSpace);
    TypeId& pointee = awaited_[number];
    if (pointee == TypeId::None)
      pointee = module_.declareStruct();
    return module_.pointerType(pointee, addressSpace);
  }

  TypeId readArray() {
    const u64 count = in_.take();
    return module_.arrayType(takeMember(), count);
  }

  TypeId readVector() {
    const u32 count = takeCount(u64{1} << 32, "the vector length");
    const TypeId element = takeMember();
    if (!module_[element].isScalar() && module_[element].kind != TypeKind::Pointer)
      in_.fail("a vector holds an aggregate");
    return module_.vectorType(element, count);
  }

  TypeId readFunctionType() {
    const bool variadic = in_.take() != 0;
    const TypeId result = defined(in_.take());
    members_.clear();
    while (in_.remaining() != 0)
      if (members_.emplace_back(defined(in_.take())) == TypeId::Void)
        in_.fail("a parameter has the type void");
    return module_.functionType(result, members_, variadic);
  }

  TypeId readLiteralStruct() {
    const bool packed = in_.take() != 0;
    return module_.literalStructType(takeFields(), packed);
  }

  TypeId readIdentifiedStruct() {
    const bool packed = in_.take() != 0;
    const auto awaited = awaited_.find(reader_.types.size());
    const TypeId type = awaited == awaited_.end() ? module_.declareStruct() : awaited->second;
    awaited_.erase(reader_.types.size());
    module_.defineStruct(type, name_, takeFields(), packed, in_.code() == TypeCode::Opaque);
    name_.clear();
    return type;
  }

  Reader& reader_;
  BitReader& in_;
  Module& module_;
  std::string name_;
  std::vector<TypeId> members_;
  /// The structs that pointers have named before their definitions, by number.
  HashMap<u64, TypeId> awaited_;
  /// By number, and of the type being read.
  std::vector<Extent> extents_;
  Extent extent_;
};

} // namespace

void readTypes(Reader& reader) {
  if (!reader.types.empty())
    reader.in.fail("the module has two type tables");
  TypeReader(reader).read();
}

} // namespace dxilc::dxil::bitcode
