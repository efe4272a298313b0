#pragma once

#include "base/diagnostics.h"
#include "dxil/container/part_list.h"
#include "dxil/module/module.h"
#include "dxil/module/shader.h"
#include "ir/module.h"

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace dxilc::emit {

constexpr std::string_view producerName = "dxilc";

enum class Denormals : u8 { Any, Preserve, FlushToZero };

struct Options {
  /// False for -Od.
  bool optimized = true;
  /// -Gis.
  bool strictFloats = false;
  bool allResourcesBound = false;
  bool resourcesMayAlias = false;
  /// -flegacy-resource-reservation: an unused resource keeps its explicit registers from others.
  bool reserveUnusedRegisters = false;
  /// As DXC's compiler does, and its linker does not.
  bool bindsTBuffersLast = true;
  /// -auto-binding-space. Without it, a library's implicit registers stay unassigned.
  std::optional<u32> autoBindingSpace;
  /// -pack-optimized.
  bool packOptimized = false;
  /// -denorm.
  std::optional<Denormals> denormals;

  /// The text of the macro that -rootsig-define names. It replaces the entry point's attribute.
  std::string_view rootSignature;
  SourceLoc rootSignatureLoc = SourceLoc::None;
  Version rootSignatureVersion{1, 1};
  /// Whether the root signature must bind all that the shader uses. False for -Vd.
  bool rootSignatureMustFit = true;

  /// -Qkeep_reflect_in_dxil.
  bool keepReflectionInProgram = false;

  bool operator==(const Options&) const = default;
};

/// Where a debug note lies in a function.
struct NoteSite {
  const ir::DebugNote* note;
  /// The one that it comes before.
  u32 instruction;
  /// What the note's instruction or home became, if anything.
  dxil::ValueId value;
};

struct EmittedBody {
  dxil::ValueId function;
  ir::ScopeId scope;
  /// How many instructions come before those of the first statement.
  u32 prologueSize = 0;
  /// In the order of the instructions.
  std::vector<NoteSite> notes;
};

/// A DXIL module with what its container is made of. It borrows names from the ir::Module.
struct Program {
  dxil::Module module;
  /// Already encoded in the module's metadata, but for what only reflection keeps.
  dxil::Shader shader;
  /// Serialised, or empty.
  std::vector<u8> rootSignature;
  /// For debug information. The second has the variable of each ir::Object that has one.
  std::vector<EmittedBody> bodies;
  std::vector<dxil::ValueId> variables;
};

/// Needs: an optimised module. Throws CompileAborted after an error.
std::unique_ptr<Program> emitProgram(const ir::Module& module, const Options& options, Diagnostics& diagnostics);

/// Describes the target of a library that was linked, and encodes its metadata.
void finishLibrary(Program& program, const Target& target, const Options& options);

/// The parts that come from the module alone. With STAT, the module's metadata becomes that part's, so it is validated
/// before this.
container::PartList assembleParts(Program& program, bool withStatistics);

std::vector<u8> programPartOf(const dxil::Shader& shader, container::Bytes bitcode);

} // namespace dxilc::emit
