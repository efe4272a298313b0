#pragma once

#include "base/small_vector.h"

#include <map>
#include <string>

namespace llvm {
class DICompositeType;
class Module;
class StructType;
} // namespace llvm

namespace dxilc::llvm_import {

/// What debug information says of the fields of structs, and LLVM's types do not.
class FieldNames {
public:
  struct Field {
    std::string_view name;
    bool isSigned = true;
  };

  explicit FieldNames(const llvm::Module& source);

  /// Empty unless a struct of the source has the type's name and this many fields.
  SmallVector<Field> of(const llvm::StructType& record, size_t count) const;

private:
  /// By qualified name, with no template arguments.
  std::multimap<std::string, const llvm::DICompositeType*> records_;
};

} // namespace dxilc::llvm_import
