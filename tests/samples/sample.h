#pragma once

#include "dxil/container/container.h"
#include "dxil/module/builder.h"
#include "dxil/module/shader.h"
#include "dxil/validate/validate.h"
#include "ops/ops.h"
#include "ops/semantics.h"

#include <functional>
#include <map>

namespace dxilc::validate {

using dxil::TypeId;
using dxil::ValueId;
using Op = ops::Opcode;

/// An argument of a DXIL operation: a value, a number that takes the parameter's type, or undef.
struct Argument {
  Argument() = default;
  Argument(ValueId given) : value(given) {}
  template <class Number> Argument(Number given) : number(static_cast<double>(given)) {}

  ValueId value = ValueId::None;
  std::optional<double> number;
};

inline const Argument undef;

/// A small valid shader, for a test to break. Ray and node shaders are put in a library.
class Sample {
public:
  Sample(Stage stage, u8 model);

  dxil::EntryPoint& entry() { return shader.entryPoints[0]; }
  /// Appends to the function that was begun last.
  dxil::FunctionBuilder& code() { return *builder_; }
  /// Ends the current function, and begins another.
  ValueId define(std::string_view name, std::initializer_list<TypeId> parameters = {}, TypeId result = TypeId::Void);
  ValueId declare(std::string_view name, std::initializer_list<TypeId> parameters = {}, TypeId result = TypeId::Void);
  /// Begins a function that the entry point calls.
  void defineCallee();
  /// Makes a new function the entry point.
  void redefineEntry(std::initializer_list<TypeId> parameters, TypeId result = TypeId::Void);
  /// Runs `body` on one side of a branch.
  void sometimes(const std::function<void()>& body);

  /// Arguments that are left out are undef. The overload is float where that is allowed, and otherwise i32.
  ValueId call(Op op, std::initializer_list<Argument> arguments = {}, TypeId overload = TypeId::None);
  ValueId int32(u32 value) { return module.int32(value); }
  /// A value that is not a constant.
  ValueId variable(TypeId type = TypeId::I32);
  ValueId local(TypeId type) { return code().allocate(type, 4); }
  ValueId global(TypeId type, u32 addressSpace = 0);
  ValueId groupShared() { return global(TypeId::I32, dxil::address_space::groupShared); }
  TypeId array(u64 count, TypeId element = TypeId::I32) { return module.arrayType(element, count); }
  TypeId record(u64 words = 1);
  TypeId recordPointer(u64 words = 1) { return module.pointerType(record(words)); }

  dxil::Resource& resource(ops::ResourceKind kind, bool isUav = false);
  ValueId handleOf(const dxil::Resource& range);
  ValueId srv(ops::ResourceKind kind) { return handleOf(resource(kind)); }
  ValueId uav(ops::ResourceKind kind) { return handleOf(resource(kind, true)); }
  ValueId sampler(bool compares = false);
  ValueId counter();
  ValueId hitObject() { return call(Op::HitObject_MakeNop); }

  /// Adds an element of floats, in a register of its own.
  ops::SignatureElement& element(ops::SignatureKind signature, std::string_view name, u8 columns = 1, u32 rows = 1);
  ops::SignatureElement& input(std::string_view name, u8 columns = 1, u32 rows = 1) {
    return element(ops::SignatureKind::Input, name, columns, rows);
  }
  ops::SignatureElement& output(std::string_view name, u8 columns = 1, u32 rows = 1) {
    return element(ops::SignatureKind::Output, name, columns, rows);
  }
  ops::SignatureElement& patch(std::string_view name, u8 columns = 1, u32 rows = 1) {
    return element(ops::SignatureKind::PatchOrPrimitive, name, columns, rows);
  }
  /// Adds an input of one component to the first register.
  ops::SignatureElement& inFirstRow(std::string_view name, i8 column);

  void attach(ValueId instruction, dxil::AttachmentKind kind, std::initializer_list<u32> numbers);
  /// Ends the block with a branch that has these control-flow hints.
  void hintBranch(std::initializer_list<dxil::ControlFlowHint> hints);

  /// Ends the code and encodes the metadata, unless that has been done.
  void finish();
  /// Finishes, and from then on has the sample validated as a container of `parts`.
  void assemble();
  std::vector<u8>& part(container::PartKind kind);
  std::vector<u8> file() const;
  Report validate();

  dxil::Module module;
  dxil::Shader shader;
  /// Has `validate` take the compiler's way in, for metadata that `encode` would not write.
  bool asCompiled = false;
  bool isSigned = true;
  std::vector<std::pair<container::PartKind, std::vector<u8>>> parts;

private:
  void endFunction();
  void setStageDefaults();
  TypeId typeFor(ops::Type type, TypeId overload);
  ValueId declarationOf(Op op, TypeId overload);

  std::optional<dxil::FunctionBuilder> builder_;
  std::map<std::string, ValueId> declarations_;
  bool finished_ = false;
};

/// A way to break one rule.
struct Breach {
  Rule rule;
  Stage stage;
  u8 model;
  void (*edit)(Sample&);
};

#define BREACH(rule, stage, model, ...)                                                                                \
  {                                                                                                                    \
    Rule::rule, Stage::stage, model, [](Sample& s) { __VA_ARGS__; }                                                    \
  }

std::span<const Breach> codeBreaches();
/// These are among `codeBreaches`.
std::span<const Breach> matrixBreaches();
std::span<const Breach> metadataBreaches();

} // namespace dxilc::validate
