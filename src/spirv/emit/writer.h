#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <string>

#include "base/diagnostics.h"
#include "ir/module.h"
#include "ir/spirv.h"
#include "ops/vulkan.h"
#include "spirv/emit/requirements.h"

namespace dxilc::spirv {

using ir::Declared;
using ir::Op;
using ir::Value;
using ir::Values;

using Id = u32;
using Operands = SmallVector<u32, 12>;

template <class Enum> constexpr u32 wordOf(Enum value) { return static_cast<u32>(value); }
void appendText(Operands& operands, std::string_view text);

/// The sections of a module. A declaration is written when its id is first asked for, with all that it requires.
class Writer {
public:
  /// In the order of the module. The last two are of the function that is being written.
  enum Section : u8 {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Processes,
    Decorations,
    Globals,
    Functions,
    Locals,
    Code
  };

  Writer(ir::Module& source, const ops::VulkanOptions& vulkan, Diagnostics& diagnostics);

  Id newId() { return bound_++; }
  Id idOf(Declared declared);
  /// Zero unless it has been written.
  Id writtenIdOf(Declared declared) const {
    return static_cast<u32>(declared) < states_.size() ? states_[static_cast<u32>(declared)].id : 0;
  }
  Id uint32(u32 value) { return idOf(declarations.uint32(value)); }

  void append(Section section, spv::Op op, const Operands& operands);
  /// These two append to the code.
  void perform(spv::Op op, const Operands& operands = {});
  Id compute(spv::Op op, Declared type, const Operands& operands);
  /// Lets a phi be completed when its last operand is known.
  std::vector<u32>& code() { return sections_[Code]; }

  void decorate(Id target, spv::Decoration decoration);
  void writeNotes(Id target, std::span<const ir::Word> notes);
  /// With its extension. It is an error if the target or the options rule it out.
  void require(Capability capability);
  bool has(Capability capability) const { return std::ranges::count(capabilities_, capability) != 0; }
  void requireExtension(std::string_view name, std::string_view feature);

  void requireStage(const ir::Declaration& declaration) const { requireStage(declaration.stages, declaration.feature); }
  /// No stages stand for all.
  void requireStage(ops::StageSet stages, std::string_view feature) const {
    if (stages != 0 && (stages & ops::stageBit(stage_)) == 0)
      fail("{} is not available in {} shaders", feature, stageName(stage_));
  }

  /// Opens the entry point's function, in its first block.
  void beginEntryPoint(const ir::EntryPoint& entry);
  void endEntryPoint(const ir::EntryPoint& entry);
  Id function() const { return function_; }
  Id firstBlock() const { return function_ + 1; }

  std::vector<u32> finish();

  bool targets(u8 minor) const { return module.target.spirv.atLeast(1, minor); }
  spv::Scope deviceScope() const { return ops::deviceScope(options.usesVulkanMemoryModel); }

  template <class... Args> [[noreturn]] void fail(fmt::format_string<Args...> pattern, Args&&... args) const {
    diagnostics_.fatal(loc, pattern, std::forward<Args>(args)...);
  }

  ir::Module& module;
  ir::Declarations& declarations;
  const ops::VulkanOptions& options;
  /// Of what is being written, for errors.
  SourceLoc loc = SourceLoc::None;

private:
  struct State {
    Id id = 0;
    /// Of a variable: the last function whose interface lists it.
    Id listedIn = 0;
  };

  void declare(Declared declared, Id id);
  void appendWords(Operands& operands, std::span<const ir::Word> words);
  void writeNote(Id target, spv::Op op, std::span<const ir::Word> words);
  void requireForType(const ir::Declaration& type);
  void requireForImage(const ir::Declaration& image);
  void requireForVariable(const ir::Declaration& variable);
  void requireForDecoration(std::span<const ir::Word> decoration);
  bool holds16Bits(Declared type);
  void addCapability(Capability capability);
  void addExtension(const Operands& name);

  Diagnostics& diagnostics_;
  std::array<std::vector<u32>, Code + 1> sections_;
  Id bound_ = 1;
  /// By Declared.
  std::vector<State> states_;
  HashMap<Declared, bool> holds16Bits_;
  /// Announced, and still to be declared.
  std::vector<Declared> forwardPointers_;
  u32 typeDepth_ = 0;
  std::vector<Capability> capabilities_;
  /// Those whose extensions have been declared too.
  boost::unordered_flat_set<Capability> required_;
  std::vector<Operands> extensions_;
  bool usesAccelerationStructure_ = false;
  Id function_ = 0;
  Stage stage_ = Stage::Library;
  Operands interface_;
};

} // namespace dxilc::spirv
