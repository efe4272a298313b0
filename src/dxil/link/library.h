#pragma once

#include "dxil/container/debug_parts.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"

#include <memory>
#include <string>

namespace dxilc::link {

using dxil::TypeId;
using dxil::ValueId;
using dxil::ValueKind;

constexpr std::string_view constructorListName = "llvm.global_ctors";

struct Decoded {
  dxil::Module module;
  dxil::Shader shader;
};

/// One input of the linker, decoded and indexed. It never changes, so any number of links may share it.
class Library {
public:
  /// Takes a container or bare bitcode. Throws dxil::FormatError or dxil::MetadataError.
  Library(std::string name, std::vector<u8> file);
  Library(std::string name, Decoded program);

  const std::string& name() const { return name_; }
  const dxil::Module& module() const { return program_.module; }
  const dxil::Shader& shader() const { return program_.shader; }
  /// Whichever module has the annotations of structs. Its resources are in the order of the program's.
  const Decoded& reflection() const { return statistics_ ? *statistics_ : program_; }
  /// The same library as its debug module has it. Null if it has none apart from its program.
  /// Adds its sources to `files`. One whose path another text has there gets the library's name as a folder.
  std::unique_ptr<const Library> withDebugInformation(std::vector<container::SourceText>& files) const;

  bool hasNative16Bit() const;
  /// The variables and functions that a function names, but for intrinsics. They may repeat.
  std::span<const ValueId> usesOf(ValueId function) const { return uses_[indexOf(function)]; }
  std::span<const ValueId> constructors() const { return constructors_; }
  /// Each is null for any other function or variable.
  const dxil::EntryPoint* entryPointOf(ValueId function) const { return entryPoints_[indexOf(function)]; }
  const dxil::FunctionAnnotation* annotationOf(ValueId function) const { return annotations_[indexOf(function)]; }
  const dxil::Resource* resourceOf(ValueId variable) const { return resources_[indexOf(variable)]; }
  /// The record of one of the program's resources in `reflection`.
  const dxil::Resource& reflected(const dxil::Resource& resource) const;

  /// For a message: the library's name, and the line that defines or first calls the symbol if that is known.
  std::string placeOf(std::string_view symbol) const;

private:
  void index();
  void findUses();
  void findConstructors();

  std::string name_;
  std::vector<u8> file_;
  Decoded program_;
  std::optional<Decoded> statistics_;
  std::optional<container::Part> debugPart_;
  std::vector<std::vector<ValueId>> uses_;
  std::vector<ValueId> constructors_;
  std::vector<const dxil::EntryPoint*> entryPoints_;
  std::vector<const dxil::FunctionAnnotation*> annotations_;
  std::vector<const dxil::Resource*> resources_;
};

/// The name as the source has it: "n::f" for the symbol "\1?f@n@@YAXXZ".
std::string demangled(std::string_view symbol);

inline bool isPrivate(const dxil::GlobalValue& global) {
  return global.linkage == dxil::Linkage::Internal || global.linkage == dxil::Linkage::Private;
}

/// A DXIL operation, or one of LLVM's own functions.
inline bool isIntrinsic(const dxil::Function& function) {
  return function.isDeclaration() && (function.isDxilOp || function.name.starts_with("llvm."));
}

} // namespace dxilc::link
