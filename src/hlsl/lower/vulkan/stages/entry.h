#pragma once

#include "hlsl/lower/core/place.h"
#include "hlsl/sema/shader.h"
#include "ir/spirv.h"

namespace dxilc::lower::vulkan {

/// What the code of one entry point shares: its execution modes, its built-in variables and its payloads.
class Entry {
public:
  Entry(ir::Module& module, const sema::Shader& source);

  ir::Declaration& declaration() const { return (*module_.declarations)[point().declaration]; }
  /// The words start with the mode. A repeated one is left out.
  void addMode(const ir::Words& words, spv::Op op = spv::Op::OpExecutionMode);
  /// Takes the capabilities and extensions that a function asks for.
  void require(sema::Attributes attributes);
  /// The variable stays even if the code does not use it.
  void keep(u32 resource) { point().keptVariables.push_back(module_.resources[resource].variable); }

  struct Variable {
    u32 resource = 0;
    const Type* type = nullptr;
  };
  /// It has the type with which it was first asked for. `isNew` says whether that was now.
  Variable builtin(Context& context, spv::BuiltIn which, spv::StorageClass storage, const Type* type,
                   bool* isNew = nullptr);
  const Place* placeOfBuiltin(Context& context, spv::BuiltIn which, spv::StorageClass storage, const Type* type);
  bool reads(spv::BuiltIn which) const { return builtins_.contains({which, spv::StorageClass::Input}); }

  /// The one variable through which a type passes to other shaders. Its number is its location, if it has one.
  struct Outgoing {
    u32 resource;
    u32 number;
  };
  Outgoing outgoing(Context& context, spv::StorageClass storage, const Type* type, std::string_view name = {});

  // Accesses to rasterizer-ordered views lie in one section, which must begin and end outside all branches.
  void prepareInterlock(Context& context);
  void beginInterlock(Context& context);
  void endInterlock(Context& context);

  const sema::Shader& shader;
  bool usesQuads = false;
  /// DispatchMesh ends a shader in SPIR-V and not in HLSL, so what it is given waits here for the end.
  const Place* meshGroups = nullptr;
  std::optional<Variable> meshPayload;

private:
  ir::EntryPoint& point() const { return module_.entryPoints.back(); }

  ir::Module& module_;
  std::vector<ir::Words> modes_;
  std::vector<const sema::Attribute*> required_;
  HashMap<std::pair<spv::BuiltIn, spv::StorageClass>, Variable> builtins_;
  HashMap<std::pair<spv::StorageClass, const Type*>, Outgoing> outgoing_;
  /// An OpNop at the start, which becomes the section's if it cannot begin where it is needed.
  ir::Declared firstInstruction_ = ir::Declared::None;
  bool isInterlocked_ = false;
};

} // namespace dxilc::lower::vulkan
