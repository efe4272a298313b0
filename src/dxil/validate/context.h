#pragma once

#include "base/format.h"
#include "dxil/module/data_layout.h"
#include "dxil/module/matrix_types.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "dxil/validate/validate.h"
#include "ops/ops.h"

#include <array>

namespace dxilc::validate {

using dxil::TypeId;
using dxil::TypeKind;
using dxil::ValueId;
using dxil::ValueKind;

constexpr u32 noIndex = ~0U;

/// What a finding is about: an instruction, or only a place in the source.
struct Place {
  SourceLoc loc = SourceLoc::None;
  const dxil::Function* function = nullptr;
  u32 instruction = 0;
};

/// Collects findings. A message is formatted only when its rule is broken.
class Reporter {
public:
  template <class... Args>
  void fail(Rule rule, const Place& place, fmt::format_string<Args...> pattern, Args&&... args) {
    add(rule, place, pattern, fmt::make_format_args(args...));
  }
  [[gnu::cold]] void add(Rule rule, const Place& place, fmt::string_view pattern, fmt::format_args args);

  /// Counts findings that were dropped as repeats too, and no hazards.
  u32 errorCount() const { return errorCount_; }
  Report takeReport() { return std::move(report_); }

  /// Needed to print the instruction of a Place.
  void describeWith(const dxil::Module& module) { printed_ = &module; }

private:
  Report report_;
  const dxil::Module* printed_ = nullptr;
  u32 errorCount_ = 0;
  std::array<u8, static_cast<size_t>(Rule::Count)> counts_{};
};

struct TypeFacts {
  /// The part of the type that DXIL does not allow in memory, or None.
  TypeId illegalPart = TypeId::None;
  bool studied = false;
  bool sized = false;
  /// One of the structs that DXIL operations return.
  bool isOpResult = false;
  /// A resource, a stream or one of DXIL's own structs is somewhere inside.
  bool holdsObject = false;
  bool holdsBool = false;
  /// A value of this type needs a closer look than most operands get.
  bool unusual = false;
};

/// What the code of an entry point was seen to do.
struct EntryFacts {
  const dxil::EntryPoint& entry;
  /// For each element, a bit for each column that is written.
  std::vector<u8> outputColumns;
  std::vector<u8> patchColumns;
  bool readsCoverage = false;
  bool readsInnerCoverage = false;
  bool readsViewId = false;
};

struct GroupSharedUse {
  u32 variable;
  Place place;
};

/// What a function demands of the entry points that reach it. Each Place is the first instruction to make the demand.
struct Demands {
  ops::StageSet stages = 0xffff;
  std::vector<std::pair<ops::StageSet, Place>> stageLimits;
  std::optional<Place> derivatives;
  std::optional<Place> group;
  std::vector<GroupSharedUse> groupShared;
};

struct FunctionFacts {
  /// Indexes Context::entries.
  u32 entry = noIndex;
  /// The hull shaders whose patch constant function it is.
  std::vector<u32> hullEntries;
  /// The stage whose rules its code follows. In a library that is Library, but for entry points.
  Stage stage = Stage::Library;
  bool used = false;
  /// For a dx.op declaration: the family that it has been checked against, and the overload found.
  ops::Family family = ops::Family::Count;
  ops::Overload overload;
  /// The functions with bodies that it calls.
  std::vector<u32> callees;
  Demands demands;
};

struct VariableFacts {
  /// Set in a library, for the symbol of a resource.
  const dxil::Resource* resource = nullptr;
  bool used = false;
  /// The last function in which an instruction used it.
  const dxil::Function* lastUser = nullptr;
};

struct ConstantFacts {
  /// The variable that a constant expression points into.
  u32 variable = noIndex;
  bool used = false;
};

enum class Origin : u8 { ThisCompiler, Anywhere };

/// The module under validation, and what the families of rules learn about it for each other.
class Context {
public:
  Context(const dxil::Module& checked, const dxil::Shader& metadata, Origin source, Reporter& sink);

  template <class... Args>
  [[gnu::cold]] void fail(Rule rule, const Place& place, fmt::format_string<Args...> pattern, Args&&... args) const {
    reporter.add(rule, place, pattern, fmt::make_format_args(args...));
  }

  bool atLeast(u8 minor) const { return shader.shaderModel.atLeast(6, minor); }
  bool native16Bit() const { return shader.has(dxil::ShaderFlag::NativeLowPrecision); }
  bool wantsHazards() const { return origin == Origin::Anywhere; }

  const TypeFacts& factsOf(TypeId type) const { return types[indexOf(type)]; }
  FunctionFacts& factsOf(ValueId function) { return functions[indexOf(function)]; }
  u64 sizeOf(TypeId type) const { return layout.allocSize(type); }
  TypeId pointeeOrSelf(TypeId type) const {
    return module[type].kind == TypeKind::Pointer ? module[type].element : type;
  }
  /// The type that stands for one resource of a range.
  TypeId structOf(const dxil::Resource& range) const {
    return module.withoutArrays(pointeeOrSelf(module.typeOf(range.symbol)));
  }
  /// The variable that a variable or a constant expression points into, or noIndex.
  u32 variableBehind(ValueId value) const {
    if (kindOf(value) == ValueKind::Variable)
      return indexOf(value);
    return kindOf(value) == ValueKind::Constant ? constants[indexOf(value)].variable : noIndex;
  }
  /// As a listing shows it.
  std::string spell(TypeId type) const;

  const dxil::Module& module;
  const dxil::Shader& shader;
  const Origin origin;
  Reporter& reporter;
  const dxil::DataLayout layout;
  const dxil::MatrixTypes matrices;

  std::vector<TypeFacts> types;
  std::vector<ConstantFacts> constants;
  std::vector<VariableFacts> variables;
  std::vector<FunctionFacts> functions;
  std::vector<EntryFacts> entries;
  /// For each UAV, the step by which its counter was last seen to move.
  std::vector<i8> counterSteps;

private:
  void findEntries();
  void traceConstants();
};

constexpr bool hasThreadGroups(Stage stage) {
  return stage == Stage::Compute || stage == Stage::Mesh || stage == Stage::Amplification || stage == Stage::Node;
}
constexpr bool isRayStage(Stage stage) { return stage >= Stage::RayGeneration && stage <= Stage::Callable; }

/// The most bytes that an amplification shader may pass to a mesh shader.
constexpr u32 maxMeshPayloadSize = 16384;

} // namespace dxilc::validate
