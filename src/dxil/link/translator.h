#pragma once

#include "dxil/link/library.h"
#include "dxil/module/struct_annotations.h"

#include <functional>

namespace dxilc::link {

/// Thrown for what no compiler writes.
struct DamagedLibrary {
  std::string name;
  std::string_view fault;
};

/// The module that is being built, and which annotation each of its structs has.
struct Destination {
  dxil::Module& module;
  dxil::Shader& shader;
  /// By type: one more than a position in `shader.structAnnotations`, or 0.
  std::vector<u32> annotationNumbers;

  dxil::StructAnnotation* annotationOf(TypeId type);
};

/// Carries the types, constants, metadata and code of one module into another.
///
/// Structs are one if their names and fields agree. Where only the names do, the later gets a number.
class Translator {
public:
  /// The source's variables and functions, as they are added. Metadata that names any other loses that operand.
  std::vector<ValueId> variables, functions;

  Translator(const std::string& name, const dxil::Module& source, const dxil::Shader& shader, Destination& to);

  TypeId type(TypeId id, u32 depth = 0);
  /// Any operand but a local metadata node. Those that are local to a function stay as they are.
  ValueId value(ValueId id, u32 depth = 0);
  dxil::AttributesId attributes(dxil::AttributesId list) { return module_.attributes(source_[list]); }
  dxil::MetadataId metadata(dxil::MetadataId id);
  /// Of a struct of the source. May be null.
  const dxil::StructAnnotation* annotationOf(TypeId type) const { return annotations_.find(type); }
  /// Gives `copy` the same instructions at the same positions. `calleeOf` translates what a call names.
  void copyBody(const dxil::Function& function, dxil::Function& copy, const std::function<ValueId(ValueId)>& calleeOf);

  [[noreturn]] void refuse(std::string_view fault) const { throw DamagedLibrary{name_, fault}; }

private:
  TypeId identifiedStruct(TypeId id, std::span<const TypeId> members, u32 depth);
  ValueId constant(ValueId id, u32 depth);
  dxil::MetadataId startNode(dxil::MetadataId id);

  const std::string& name_;
  const dxil::Module& source_;
  const dxil::StructAnnotations annotations_;
  Destination& to_;
  dxil::Module& module_;
  std::vector<TypeId> types_;
  std::vector<ValueId> constants_;
  std::vector<dxil::MetadataId> nodes_;
  /// The source's nodes that have an id, but no contents yet.
  std::vector<dxil::MetadataId> unfinished_;
};

} // namespace dxilc::link
