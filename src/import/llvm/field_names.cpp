#include "import/llvm/field_names.h"

#include "base/integers.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>

namespace dxilc::llvm_import {
namespace {

/// The verifier does not rule out cycles of scopes or of typedefs.
constexpr u32 longestDebugChain = 64;

std::string withoutTemplateArguments(llvm::StringRef name) {
  std::string plain;
  i32 depth = 0;
  for (const char c : name) {
    depth += c == '<';
    if (depth == 0)
      plain += c;
    depth -= c == '>';
  }
  return plain;
}

std::string qualifiedNameOf(const llvm::DICompositeType& record) {
  std::string name = record.getName().str();
  const llvm::DIScope* scope = record.getScope();
  for (u32 i = 0; i < longestDebugChain && llvm::isa_and_nonnull<llvm::DINamespace, llvm::DICompositeType>(scope);
       ++i) {
    name.insert(0, scope->getName().str() + "::");
    scope = scope->getScope();
  }
  return withoutTemplateArguments(name);
}

/// Looks through typedefs, arrays, vectors and enums.
bool hasSign(const llvm::DIType* type) {
  for (u32 i = 0; i < longestDebugChain && type; ++i) {
    if (const auto* basic = llvm::dyn_cast<llvm::DIBasicType>(type))
      return basic->getEncoding() != llvm::dwarf::DW_ATE_unsigned;
    const auto* derived = llvm::dyn_cast<llvm::DIDerivedType>(type);
    const auto* composite = llvm::dyn_cast<llvm::DICompositeType>(type);
    type = derived ? derived->getBaseType() : composite ? composite->getBaseType() : nullptr;
  }
  return true;
}

/// A base class that has fields is a field, and so is the first of a run of bit-fields.
SmallVector<FieldNames::Field> fieldsOf(const llvm::DICompositeType& record, u32 depth = 0) {
  SmallVector<FieldNames::Field> fields;
  const llvm::Metadata* storage = nullptr;
  for (const llvm::MDOperand& element :
       record.getElements() ? record.getElements()->operands() : llvm::ArrayRef<llvm::MDOperand>()) {
    const auto* member = llvm::dyn_cast_or_null<llvm::DIDerivedType>(element);
    if (!member || member->isStaticMember())
      continue;
    const auto* base = llvm::dyn_cast_or_null<llvm::DICompositeType>(member->getBaseType());
    if (member->getTag() == llvm::dwarf::DW_TAG_inheritance) {
      if (base && depth < longestDebugChain && !fieldsOf(*base, depth + 1).empty())
        fields.push_back({base->getName()});
    } else if (member->getTag() == llvm::dwarf::DW_TAG_member &&
               !(member->isBitField() && std::exchange(storage, member->getExtraData()) == member->getExtraData())) {
      fields.push_back({member->getName(), hasSign(member)});
    }
  }
  return fields;
}

} // namespace

FieldNames::FieldNames(const llvm::Module& source) {
  if (source.debug_compile_units().empty())
    return;
  llvm::DebugInfoFinder finder;
  finder.processModule(source);
  for (const llvm::DIType* type : finder.types())
    if (const auto* record = llvm::dyn_cast<llvm::DICompositeType>(type); record && !record->getName().empty())
      records_.emplace(qualifiedNameOf(*record), record);
}

SmallVector<FieldNames::Field> FieldNames::of(const llvm::StructType& record, size_t count) const {
  // As in "struct.Outer::Inner.3". The form of a struct for a constant buffer has no prefix.
  llvm::StringRef name = record.hasName() ? record.getName() : "";
  if (!name.consume_front("struct."))
    name.consume_front("class.");
  const auto [begin, end] = records_.equal_range(withoutTemplateArguments(name.split('.').first));
  for (const auto& [key, candidate] : llvm::make_range(begin, end))
    if (SmallVector<Field> fields = fieldsOf(*candidate); fields.size() == count)
      return fields;
  return {};
}

} // namespace dxilc::llvm_import
