#include "dxil/module/debug_info.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>

namespace dxilc::dxil {
namespace debug_layouts {

using enum DebugFormat;
constexpr bool required = true;

// clang-format off
constexpr DebugField locationFields[] = {
    {"line", 0, Unsigned, required}, {"column", 1, Unsigned}, {"scope", 2, Node, required}, {"inlinedAt", 3, Node}};
constexpr DebugField subrangeFields[] = {
    {"count", 0, Signed, required}, {"lowerBound", 1, Rotated}};
constexpr DebugField enumeratorFields[] = {
    {"name", 1, String, required}, {"value", 0, Rotated, required}};
constexpr DebugField basicTypeFields[] = {
    {"tag", 0, Tag}, {"name", 1, String}, {"size", 2, Unsigned}, {"align", 3, Unsigned}, {"encoding", 4, Encoding}};
constexpr DebugField fileFields[] = {
    {"filename", 0, String, required}, {"directory", 1, String, required}};
constexpr DebugField derivedTypeFields[] = {
    {"tag", 0, Tag, required}, {"name", 1, String}, {"scope", 4, Node}, {"file", 2, Node}, {"line", 3, Unsigned},
    {"baseType", 5, Node, required}, {"size", 6, Unsigned}, {"align", 7, Unsigned}, {"offset", 8, Unsigned},
    {"flags", 9, Flags}, {"extraData", 10, Node}};
constexpr DebugField compositeTypeFields[] = {
    {"tag", 0, Tag, required}, {"name", 1, String}, {"scope", 4, Node}, {"file", 2, Node}, {"line", 3, Unsigned},
    {"baseType", 5, Node}, {"size", 6, Unsigned}, {"align", 7, Unsigned}, {"offset", 8, Unsigned}, {"flags", 9, Flags},
    {"elements", 10, Node}, {"runtimeLang", 11, Language}, {"vtableHolder", 12, Node}, {"templateParams", 13, Node},
    {"identifier", 14, String}};
constexpr DebugField subroutineTypeFields[] = {
    {"flags", 0, Flags}, {"types", 1, Node, required}};
constexpr DebugField compileUnitFields[] = {
    {"language", 0, Language, required}, {"file", 1, Node, required}, {"producer", 2, String},
    {"isOptimized", 3, Bool, required}, {"flags", 4, String}, {"runtimeVersion", 5, Unsigned, required},
    {"splitDebugFilename", 6, String}, {"emissionKind", 7, Unsigned, required}, {"enums", 8, Node},
    {"retainedTypes", 9, Node}, {"subprograms", 10, Node}, {"globals", 11, Node}, {"imports", 12, Node},
    {"dwoId", 13, Unsigned}};
constexpr DebugField subprogramFields[] = {
    {"name", 1, String}, {"linkageName", 2, String}, {"scope", 0, Node, required}, {"file", 3, Node},
    {"line", 4, Unsigned}, {"type", 5, Node}, {"isLocal", 6, Bool, required}, {"isDefinition", 7, Bool, required},
    {"scopeLine", 8, Unsigned}, {"containingType", 9, Node}, {"virtuality", 10, Virtuality},
    {"virtualIndex", 11, Unsigned}, {"flags", 12, Flags}, {"isOptimized", 13, Bool, required}, {"function", 14, Node},
    {"templateParams", 15, Node}, {"declaration", 16, Node}, {"variables", 17, Node}};
constexpr DebugField lexicalBlockFields[] = {
    {"scope", 0, Node, required}, {"file", 1, Node}, {"line", 2, Unsigned}, {"column", 3, Unsigned}};
constexpr DebugField lexicalBlockFileFields[] = {
    {"scope", 0, Node, required}, {"file", 1, Node}, {"discriminator", 2, Unsigned, required}};
constexpr DebugField namespaceFields[] = {
    {"name", 2, String}, {"scope", 0, Node, required}, {"file", 1, Node}, {"line", 3, Unsigned}};
constexpr DebugField templateTypeParameterFields[] = {
    {"name", 0, String}, {"type", 1, Node, required}};
constexpr DebugField templateValueParameterFields[] = {
    {"tag", 0, Tag}, {"name", 1, String}, {"type", 2, Node}, {"value", 3, Node, required}};
constexpr DebugField globalVariableFields[] = {
    {"name", 1, String}, {"linkageName", 2, String}, {"scope", 0, Node, required}, {"file", 3, Node},
    {"line", 4, Unsigned}, {"type", 5, Node}, {"isLocal", 6, Bool, required}, {"isDefinition", 7, Bool, required},
    {"variable", 8, Node}, {"declaration", 9, Node}};
constexpr DebugField localVariableFields[] = {
    {"tag", 0, Tag, required}, {"name", 2, String}, {"arg", 6, Unsigned}, {"scope", 1, Node, required},
    {"file", 3, Node}, {"line", 4, Unsigned}, {"type", 5, Node}, {"flags", 7, Flags}};
constexpr DebugField objCPropertyFields[] = {
    {"name", 0, String}, {"file", 1, Node}, {"line", 2, Unsigned}, {"setter", 3, String}, {"getter", 4, String},
    {"attributes", 5, Unsigned}, {"type", 6, Node}};
constexpr DebugField importedEntityFields[] = {
    {"tag", 0, Tag, required}, {"name", 4, String}, {"scope", 1, Node, required}, {"entity", 2, Node},
    {"line", 3, Unsigned}};
constexpr DebugField moduleFields[] = {
    {"scope", 0, Node, required}, {"name", 1, String}, {"configMacros", 2, String}, {"includePath", 3, String},
    {"isysroot", 4, String}};
constexpr DebugField genericFields[] = {{"tag", 0, Tag, required}, {"header", 2, String}};
// clang-format on

constexpr DebugLayout describe(std::string_view name, std::span<const DebugField> fields) {
  DebugLayout layout{name, fields};
  for (const DebugField& field : fields)
    layout.references |= u32{field.isReference()} << field.position;
  return layout;
}

constexpr DebugLayout location = describe("DILocation", locationFields);

/// Indexed by kind, from Generic on.
constexpr DebugLayout others[] = {
    {"GenericDINode", genericFields, ~0U << 2},
    describe("DISubrange", subrangeFields),
    describe("DIEnumerator", enumeratorFields),
    describe("DIBasicType", basicTypeFields),
    describe("DIFile", fileFields),
    describe("DIDerivedType", derivedTypeFields),
    describe("DICompositeType", compositeTypeFields),
    describe("DISubroutineType", subroutineTypeFields),
    describe("DICompileUnit", compileUnitFields),
    describe("DISubprogram", subprogramFields),
    describe("DILexicalBlock", lexicalBlockFields),
    describe("DILexicalBlockFile", lexicalBlockFileFields),
    describe("DINamespace", namespaceFields),
    describe("DITemplateTypeParameter", templateTypeParameterFields),
    describe("DITemplateValueParameter", templateValueParameterFields),
    describe("DIGlobalVariable", globalVariableFields),
    describe("DILocalVariable", localVariableFields),
    describe("DIExpression", {}),
    describe("DIObjCProperty", objCPropertyFields),
    describe("DIImportedEntity", importedEntityFields),
    describe("DIModule", moduleFields),
};

} // namespace debug_layouts

const DebugLayout& layoutOf(DebugKind kind) {
  if (kind == DebugKind::Location)
    return debug_layouts::location;
  return debug_layouts::others[static_cast<u8>(kind) - static_cast<u8>(DebugKind::Generic)];
}

namespace {

/// A field's index among the node's operands if it is a reference, or else among its numbers.
size_t slotOf(const DebugLayout& layout, const DebugField& field) {
  const size_t referencesBefore = std::popcount(layout.references & lowBits(field.position));
  return field.isReference() ? referencesBefore : field.position - referencesBefore;
}

} // namespace

u64 debugFieldValue(const Metadata& node, const DebugField& field) {
  const size_t slot = slotOf(layoutOf(node.debugKind), field);
  if (field.isReference())
    return slot < node.operands.size() ? indexOf(node.operands[slot]) : 0;
  return slot < node.numbers.size() ? node.numbers[slot] : 0;
}

MetadataId addDebugNode(Module& module, DebugKind kind, std::initializer_list<DebugValue> values, bool distinct) {
  const DebugLayout& layout = layoutOf(kind);
  std::array<MetadataId, std::size(debug_layouts::subprogramFields)> operands{};
  std::array<u64, std::size(debug_layouts::subprogramFields)> numbers{};
  for (const DebugValue& value : values) {
    const auto field = std::ranges::find(layout.fields, value.name, &DebugField::name);
    assert(field != layout.fields.end());
    if (field->isReference())
      operands[slotOf(layout, *field)] = MetadataId{static_cast<u32>(value.value)};
    else
      numbers[slotOf(layout, *field)] = value.value;
  }
  const size_t references = std::popcount(layout.references);
  return module.addMetadata({.kind = MetadataKind::Debug,
                             .debugKind = kind,
                             .distinct = distinct,
                             .operands = std::span(operands).first(references),
                             .numbers = std::span(numbers).first(layout.fields.size() - references)});
}

u64 debugField(const Metadata& node, std::string_view name) {
  if (node.kind == MetadataKind::Debug)
    for (const DebugField& field : layoutOf(node.debugKind).fields)
      if (field.name == name)
        return debugFieldValue(node, field);
  return 0;
}

} // namespace dxilc::dxil
