#include "run/trace/hazard_lines.h"

#include "dxil/module/globals.h"
#include "run/exec/shader.h"
#include "run/trace/source_model.h"

#include <set>

namespace dxilc::trace {
namespace {

const dxil::Instruction& instructionAt(const exec::Origin& origin) {
  return origin.function->instructions[origin.instruction];
}

/// A debug intrinsic, or one of the loads that give a debugger a place to stop.
bool isForDebugger(const dxil::Module& module, const exec::Origin& origin) {
  const dxil::Instruction& instruction = instructionAt(origin);
  if (instruction.opcode == dxil::Opcode::Call)
    return module.function(instruction.callee()).name.starts_with("llvm.dbg.");
  return instruction.opcode == dxil::Opcode::Load && isDebuggerStop(module, origin.function->operands(instruction)[0]);
}

/// The origins that a program has with and without debug information.
std::vector<u32> codeOf(const exec::Program& program) {
  std::vector<u32> code;
  for (u32 i = 0; i < program.origins.size(); ++i)
    if (!isForDebugger(program.shader->module, program.origins[i]))
      code.push_back(i);
  return code;
}

/// Finds the lines of one program in the debug information of its twin.
class LineFinder {
public:
  LineFinder(const exec::Program& program, const exec::Shader& debug)
      : program_(program), twin_(exec::decode(debug)), code_(codeOf(program)), twinCode_(codeOf(twin_)),
        model_(debug.module) {}

  bool areTwins() const {
    return std::ranges::equal(code_, twinCode_, [&](u32 own, u32 other) {
      return instructionAt(program_.origins[own]).opcode == instructionAt(twin_.origins[other]).opcode;
    });
  }

  Place placeOf(u32 origin) {
    const size_t position = std::ranges::lower_bound(code_, origin) - code_.begin();
    return position < twinCode_.size() ? placeInTwin(twinCode_[position]) : Place{};
  }

private:
  /// An instruction that has no line, as one that merges two, takes that of the last before it.
  Place placeInTwin(u32 origin) {
    const auto [function, instruction, call] = twin_.origins[origin];
    const Place caller = call ? placeInTwin(*call) : Place{};
    for (u32 i = instruction + 1; i-- > 0;)
      if (const Place place = model_.placeOf(function->debugLocation(i), caller); place.scope)
        return place;
    return caller;
  }

  const exec::Program& program_;
  exec::Program twin_;
  std::vector<u32> code_;
  std::vector<u32> twinCode_;
  SourceModel model_;
};

/// Only the debug program has the names of resources.
std::string withResourceName(std::string text, const exec::Slot& slot, const exec::Shader& debug) {
  const size_t at = text.find(slot.name());
  if (slot.table != exec::Table::UnorderedAccess || at == std::string::npos)
    return text;
  for (const dxil::Resource& range : debug.metadata.resourcesOf(ops::ResourceClass::Uav)) {
    const u32 index = slot.index - range.lowerBound;
    if (range.space == slot.space && slot.index >= range.lowerBound && index < range.rangeSize && !range.name.empty())
      return text.replace(at, slot.name().size(),
                          range.rangeSize == 1 ? fmt::format("'{}'", range.name)
                                               : fmt::format("'{}[{}]'", range.name, index));
  }
  return text;
}

} // namespace

std::string describeAtLines(std::span<const exec::Hazard> hazards, const exec::Program& program,
                            const exec::Shader& debug, std::string_view severity) {
  LineFinder finder(program, debug);
  if (!finder.areTwins())
    exec::cannotRun("the debug information is of another program");
  std::string all;
  std::set<std::string> seen;
  for (const exec::Hazard& hazard : hazards) {
    std::string text;
    std::string lines(1, static_cast<char>(hazard.kind));
    const auto add = [&](const Place& place, std::string_view label, std::string_view words) {
      appendFormat(lines, "{}:{}:", place.file, place.line);
      appendFormat(text, "{}:{}: {}: {}\n", place.file, place.line, label, words);
    };
    for (const exec::Hazard::Site& site : hazard.sites) {
      const Place place = finder.placeOf(site.origin);
      if (!place.scope)
        exec::cannotRun("the debug information has none for a hazard");
      add(place,
          !text.empty()   ? "note"
          : hazard.isMild ? "warning"
                          : severity,
          hazard.resource ? withResourceName(site.text, *hazard.resource, debug) : site.text);
      for (const Scope* callee = place.scope->function; callee->call.scope; callee = callee->call.scope->function)
        add(callee->call, "note", fmt::format("in '{}', which is called here", callee->name));
    }
    if (seen.insert(lines).second)
      all += text;
  }
  return all;
}

} // namespace dxilc::trace
