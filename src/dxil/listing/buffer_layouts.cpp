#include "dxil/listing/sections.h"
#include "dxil/module/data_layout.h"
#include "dxil/module/struct_annotations.h"

#include <algorithm>

namespace dxilc::listing {
namespace {

using dxil::FieldAnnotation;
using dxil::TypeId;
using dxil::TypeKind;

// clang-format off
constexpr std::string_view hlslNames[] = {
    "", "bool", "int16_t", "uint16_t", "int", "uint", "int64_t", "uint64_t", "half", "float", "double", "snorm_half",
    "unorm_half", "snorm_float", "unorm_float", "snorm_double", "unorm_double", "int8_t_packed", "uint8_t_packed"};
constexpr std::string_view minPrecisionNames[] = {
    "", "", "min16i", "min16ui", "", "", "", "", "min16float", "", "", "snorm_min16f", "unorm_min16f"};
constexpr std::string_view orientationWords[] = {"", "row_major ", "column_major "};
// clang-format on

/// Structs that each hold several of the next could make the text grow exponentially.
constexpr size_t maxLayoutText = 64 << 20;

/// Where a field is, in the buffer and on the page.
struct Place {
  u64 offset = 0;
  /// Shown only for the whole element.
  u64 size = 0;
  u32 indent = 3;
  /// Whether offsets come from the data layout, as in a structured buffer, or from annotations.
  bool usesDataLayout = false;
};

class BufferLister {
public:
  BufferLister(std::string& out, const dxil::Module& module, const dxil::Shader& shader)
      : out_(out), module_(module), layout_(module), annotations_(module, shader),
        native16Bit_(shader.has(dxil::ShaderFlag::NativeLowPrecision)) {}

  void list(const dxil::Resource& resource) {
    const TypeId type = module_.withoutArrays(module_[module_.typeOf(resource.symbol)].element);
    if (resource.resourceClass == ops::ResourceClass::CBuffer)
      listConstantBuffer("cbuffer", resource, type);
    else if (resource.kind == ops::ResourceKind::TBuffer)
      listConstantBuffer("tbuffer", resource, type);
    else if (resource.kind == ops::ResourceKind::StructuredBuffer)
      listStructuredBuffer(resource, type);
  }

private:
  bool isPlainStruct(TypeId type) const {
    return module_[type].kind == TypeKind::Struct && !module_[type].name.starts_with("class.matrix.");
  }

  void listUnannotated(u64 size) { comment(out_, "   [{} x i8] (type annotation not present)", size); }

  void listConstantBuffer(std::string_view keyword, const dxil::Resource& resource, TypeId type) {
    const bool isCBuffer = resource.resourceClass == ops::ResourceClass::CBuffer;
    comment(out_, " {} {}", keyword, resource.name);
    out_ += "; {\n;\n";
    if (const dxil::StructAnnotation* annotation = annotations_.find(type)) {
      listStruct(type, resource.name, {.size = isCBuffer ? resource.cbufferSize : annotation->cbufferSize});
    } else if (isCBuffer) {
      listUnannotated(resource.cbufferSize);
      out_ += ";\n";
    } else {
      out_ += ";   (type annotation not present)\n;\n";
    }
    out_ += "; }\n;\n";
  }

  /// `wrapper` is the resource's own struct, whose one field is the element.
  void listStructuredBuffer(const dxil::Resource& resource, TypeId wrapper) {
    constexpr std::string_view name = "$Element";
    const TypeId element = module_.memberType(wrapper, 0);
    comment(out_, " Resource bind info for {}", resource.name);
    out_ += "; {\n;\n";
    if (!isPlainStruct(element)) {
      const dxil::StructAnnotation* annotation = annotations_.find(wrapper);
      if (annotation && !annotation->fields.empty())
        listField(element, annotation->fields[0], name, {.size = layout_.allocSize(wrapper)});
      else
        listUnannotated(layout_.allocSize(wrapper));
      out_ += ";\n";
    } else if (annotations_.find(element)) {
      listStruct(element, name, {.size = layout_.allocSize(element), .usesDataLayout = true});
    } else {
      listUnannotated(layout_.allocSize(element));
    }
    out_ += "; }\n;\n";
  }

  void listDeclaration(std::string_view text, const Place& place) {
    constexpr u32 offsetColumn = 53;
    if (out_.size() > maxLayoutText)
      throw dxil::MetadataError{"the buffers have too many fields"};
    comment(out_, "{:{}}; Offset:{:5}{}", fmt::format("{:{}}{};", "", place.indent, text), offsetColumn, place.offset,
            place.size != 0 ? fmt::format(" Size: {:5}", place.size) : "");
  }

  void listStruct(TypeId type, std::string_view name, const Place& place) {
    const std::string margin(place.indent, ' ');
    comment(out_, "{}struct {}", margin, module_[type].name);
    comment(out_, "{}{{", margin);
    comment(out_, "");
    if (const dxil::StructAnnotation* annotation = annotations_.find(type)) {
      for (u32 index = 0; index < annotation->fields.size(); ++index) {
        const FieldAnnotation& field = annotation->fields[index];
        const u64 offset = place.usesDataLayout ? layout_.fieldOffset(type, index) : field.cbufferOffset.value_or(0);
        listField(
            module_[type].members[index], field, field.name,
            {.offset = place.offset + offset, .indent = place.indent + 4, .usesDataLayout = place.usesDataLayout});
      }
    } else {
      comment(out_, "{}    /* empty struct */", margin);
    }
    comment(out_, "{}", margin);
    listDeclaration(fmt::format("}} {}", name), place);
    comment(out_, "");
  }

  /// The number of elements, over all dimensions, or 0 for what is not an array. A matrix may be an array of vectors.
  u64 arrayLength(TypeId type, const dxil::MatrixAnnotation& matrix) const {
    u64 length = 1;
    u32 dimensions = 0;
    for (; module_[type].kind == TypeKind::Array; type = module_[type].element, ++dimensions)
      length *= module_[type].count;
    if (matrix.columns == 0)
      return dimensions == 0 ? 0 : length;
    const u32 vectors = matrix.orientation == dxil::MatrixOrientation::RowMajor ? matrix.rows : matrix.columns;
    return dimensions <= 1 ? 0 : length / std::max(vectors, 1U);
  }

  std::string typeName(TypeId element, const FieldAnnotation& field) const {
    std::string_view scalar = nameIn(hlslNames, field.componentType, "unknown");
    if (!native16Bit_)
      scalar = nameIn(minPrecisionNames, field.componentType, scalar);
    if (const dxil::MatrixAnnotation& matrix = field.matrix; matrix.columns != 0)
      return fmt::format("{}{}{}x{}", nameIn(orientationWords, matrix.orientation, ""), scalar, matrix.rows,
                         matrix.columns);
    return module_[element].kind == TypeKind::Vector ? fmt::format("{}{}", scalar, module_[element].count)
                                                     : std::string(scalar);
  }

  void listField(TypeId type, const FieldAnnotation& field, std::string_view name, Place place) {
    const TypeId element = module_.withoutArrays(type);
    const u64 length = arrayLength(type, field.matrix);
    const std::string declarator = length != 0 ? fmt::format("{}[{}]", name, length) : std::string(name);
    const bool isStruct = element == type ? module_[type].kind == TypeKind::Struct : isPlainStruct(element);
    if (!isStruct || field.matrix.columns != 0)
      return listDeclaration(fmt::format("{} {}", typeName(element, field), declarator), place);
    place.size = 0;
    // DXC ends an array of structs with two semicolons.
    listStruct(element, element == type ? declarator : declarator + ";", place);
  }

  std::string& out_;
  const dxil::Module& module_;
  dxil::DataLayout layout_;
  dxil::StructAnnotations annotations_;
  bool native16Bit_;
};

} // namespace

void listBuffers(std::string& out, const dxil::Module& module, const dxil::Shader& shader) {
  using enum ops::ResourceClass;
  out += ";\n; Buffer Definitions:\n;\n";
  BufferLister lister(out, module, shader);
  for (const ops::ResourceClass resourceClass : {CBuffer, Srv, Uav})
    for (const dxil::Resource& resource : shader.resourcesOf(resourceClass))
      lister.list(resource);
}

} // namespace dxilc::listing
