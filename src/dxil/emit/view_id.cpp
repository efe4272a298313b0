#include "dxil/emit/view_id.h"

#include "dxil/emit/usage.h"

#include <algorithm>

namespace dxilc::emit {
namespace {

using ir::Op;
using ops::SignatureKind;

constexpr u32 streamCount = 4, componentsPerStream = 128;

u32 componentOf(const ops::SignatureElement& element, u32 row, u32 column) {
  return (element.startRow + row) * 4 + element.startColumn + column;
}

u32 componentCount(std::span<const ops::SignatureElement> elements, u32 stream = 0) {
  u32 count = 0;
  for (const ops::SignatureElement& element : elements) {
    if (element.isAllocated() && element.stream == stream)
      count = std::max(count, componentOf(element, element.rows - 1, element.columns));
  }
  return count;
}

/// What each output component depends on, among 64 consecutive sources. The view ID is source 0. The input
/// components follow it, and then a domain shader's patch constants.
struct OutputSources {
  std::array<u64, streamCount * componentsPerStream> output{};
  std::array<u64, componentsPerStream> patchOrPrimitive{};
};

/// Passes sets of sources forwards through values, memory and control flow, until nothing grows.
class SourceTracer {
public:
  SourceTracer(const ir::Module& module, const ops::Signatures& signatures, u32 firstSource, OutputSources& outputs)
      : module_(module), signatures_(signatures), firstSource_(firstSource),
        firstPatchSource_(1 + componentCount(signatures.input)), outputs_(outputs), objects_(module.objects.size()) {}

  void trace(const ir::Body& body) {
    body_ = &body;
    sources_.assign(body.size(), 0);
    do {
      mustRepeat_ = false;
      control_ = 0;
      for (u32 index = 0; index < body.size(); ++index)
        visit(index, body.insts[index]);
    } while (mustRepeat_);
  }

private:
  struct OpenRegion {
    u32 opener;
    u64 controlBefore;
    /// What decides whether its End is reached.
    u64 escapes;
    std::vector<u64> results;
  };

  struct ObjectSources {
    u64 stored = 0;
    bool wasRead = false;
  };

  u64 sourcesOf(ir::Value value) const { return value.isInst() ? sources_[value.index()] : 0; }
  u64 setOf(u32 source) const { return source - firstSource_ < 64 ? u64{1} << (source - firstSource_) : 0; }

  /// For a set that has been read already.
  void grow(u64& set, u64 more) {
    mustRepeat_ |= (more & ~set) != 0;
    set |= more;
  }

  void visit(u32 index, const ir::Inst& inst) {
    if (inst.op >= Op::Block)
      return visitControl(index, inst);
    u64 sources = control_;
    for (const ir::Value operand : body_->operandsOf(inst))
      sources |= sourcesOf(operand);
    if (inst.op == Op::ViewID)
      sources |= setOf(0);
    else if (accessesObject(inst.op) && inst.op != Op::Declare)
      sources |= visitMemory(inst, sources);
    else if (const std::optional<SignatureAccess> access = asSignatureAccess(module_, *body_, inst))
      sources |= visitSignature(*access, sources);
    sources_[index] = sources;
  }

  u64 visitMemory(const ir::Inst& inst, u64 sources) {
    ObjectSources& object = objects_[inst.immediate];
    if (inst.op != Op::Load && object.wasRead)
      grow(object.stored, sources);
    else if (inst.op != Op::Load)
      object.stored |= sources;
    object.wasRead |= inst.op != Op::Store;
    return object.stored;
  }

  u64 visitSignature(const SignatureAccess& access, u64 sources) {
    const ops::SignatureElement& element = elementsOf(signatures_, access.signature)[access.element];
    u64 loaded = 0;
    for (u32 row = 0; element.isAllocated() && row < element.rows; ++row) {
      if (access.row && *access.row != row)
        continue;
      const u32 component = componentOf(element, row, access.column);
      if (access.signature == SignatureKind::Output)
        loaded |= outputs_.output[element.stream * componentsPerStream + component] |= access.isStore ? sources : 0;
      else if (access.isStore)
        outputs_.patchOrPrimitive[component] |= sources;
      else
        loaded |= setOf((access.signature == SignatureKind::Input ? 1 : firstPatchSource_) + component);
    }
    return loaded;
  }

  /// The set of a Loop instruction is what decides how often it repeats.
  void visitControl(u32 index, const ir::Inst& inst) {
    const ir::Values operands = body_->operandsOf(inst);
    if (opensRegion(inst.op)) {
      open_.push_back({index, control_, 0});
      if (inst.op == Op::Loop) {
        for (u32 i = 0; i < operands.size(); ++i)
          sources_[index + 1 + i] |= sourcesOf(operands[i]);
      } else if (inst.op != Op::Block) {
        sources_[index] = sourcesOf(operands[0]);
      }
      control_ |= sources_[index];
    } else if (inst.op == Op::Else || inst.op == Op::Case) {
      control_ = open_.back().controlBefore | sources_[inst.immediate];
    } else if (inst.op == Op::End) {
      std::ranges::copy(open_.back().results, sources_.begin() + index + 1);
      control_ = open_.back().controlBefore | open_.back().escapes;
      open_.pop_back();
    } else if (isTerminator(inst.op)) {
      visitTerminator(inst, operands);
    }
  }

  void visitTerminator(const ir::Inst& inst, ir::Values operands) {
    const bool hasTarget = inst.op == Op::Exit || inst.op == Op::Continue;
    for (size_t depth = open_.size(); depth-- > 0;) {
      OpenRegion& region = open_[depth];
      if (body_->insts[region.opener].op == Op::Loop)
        grow(sources_[region.opener], control_);
      if (!hasTarget || region.opener != inst.immediate) {
        region.escapes |= control_;
        continue;
      }
      if (inst.op == Op::Exit)
        region.results.resize(operands.size());
      for (u32 i = 0; i < operands.size(); ++i) {
        if (inst.op == Op::Exit)
          region.results[i] |= sourcesOf(operands[i]) | control_;
        else
          grow(sources_[region.opener + 1 + i], sourcesOf(operands[i]) | control_);
      }
      return;
    }
  }

  const ir::Module& module_;
  const ops::Signatures& signatures_;
  const u32 firstSource_, firstPatchSource_;
  OutputSources& outputs_;
  const ir::Body* body_ = nullptr;
  std::vector<u64> sources_;
  std::vector<ObjectSources> objects_;
  std::vector<OpenRegion> open_;
  /// What decides whether the current instruction runs.
  u64 control_ = 0;
  bool mustRepeat_ = false;
};

/// Appends, for each of some sources, a mask of the outputs that depend on it.
template <class SourcesOf>
void appendMasks(std::vector<u32>& words, u32 firstSource, u32 sourceCount, u32 outputCount, SourcesOf sourcesOf) {
  for (u32 source = firstSource; source < firstSource + sourceCount; ++source) {
    const size_t start = words.size();
    words.resize(start + (outputCount + 31) / 32);
    for (u32 output = 0; output < outputCount; ++output)
      words[start + output / 32] |= static_cast<u32>(sourcesOf(source / 64, output) >> source % 64 & 1) << output % 32;
  }
}

} // namespace

std::vector<u32> computeViewIdState(const ir::Module& module, const ir::EntryPoint& entry,
                                    const ops::Signatures& signatures, bool usesViewId) {
  const Stage stage = entry.properties.stage;
  const u32 inputs = componentCount(signatures.input), patchComponents = componentCount(signatures.patchOrPrimitive);
  std::vector<OutputSources> groups((inputs + (stage == Stage::Domain ? patchComponents : 0)) / 64 + 1);
  for (u32 group = 0; group < groups.size(); ++group) {
    SourceTracer tracer(module, signatures, group * 64, groups[group]);
    tracer.trace(module[entry.function].body);
    if (entry.patchConstantFunction != ir::FunctionId::None)
      tracer.trace(module[entry.patchConstantFunction].body);
  }

  std::vector<u32> words{inputs};
  const auto appendTable = [&](u32 outputs, auto sourcesOf) {
    words.push_back(outputs);
    appendMasks(words, usesViewId ? 0 : 1, inputs + usesViewId, outputs, sourcesOf);
  };
  for (u32 stream = 0; stream < (stage == Stage::Geometry ? streamCount : 1); ++stream)
    appendTable(componentCount(signatures.output, stream),
                [&](u32 group, u32 output) { return groups[group].output[stream * componentsPerStream + output]; });
  if (stage == Stage::Hull || stage == Stage::Mesh)
    appendTable(patchComponents, [&](u32 group, u32 output) { return groups[group].patchOrPrimitive[output]; });
  if (stage == Stage::Domain) {
    words.push_back(patchComponents);
    appendMasks(words, 1 + inputs, patchComponents, componentCount(signatures.output),
                [&](u32 group, u32 output) { return groups[group].output[output]; });
  }
  return words;
}

} // namespace dxilc::emit
