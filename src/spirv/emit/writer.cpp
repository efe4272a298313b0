#include "spirv/emit/writer.h"

namespace dxilc::spirv {

using ir::Declaration;
using ir::Word;

void appendText(Operands& operands, std::string_view text) {
  for (const Word word : ir::wordsOf(text))
    operands.push_back(word.value);
}

Writer::Writer(ir::Module& source, const ops::VulkanOptions& vulkan, Diagnostics& diagnostics)
    : module(source), declarations(*source.declarations), options(vulkan), diagnostics_(diagnostics) {
  if (options.usesVulkanMemoryModel)
    require(Capability::VulkanMemoryModel);
}

void Writer::append(Section section, spv::Op op, const Operands& operands) {
  if (operands.size() >= spv::OpCodeMask)
    fail("a type, a table or a switch here has more than the {} parts that SPIR-V allows", spv::OpCodeMask - 1);
  std::vector<u32>& words = sections_[section];
  words.push_back(static_cast<u32>(operands.size() + 1) << spv::WordCountShift | wordOf(op));
  words.insert(words.end(), operands.begin(), operands.end());
}

void Writer::perform(spv::Op op, const Operands& operands) {
  const bool isPartitioned = capabilityOf(op) == Capability::GroupNonUniformArithmetic && operands.size() == 6 &&
                             operands[3] >= wordOf(spv::GroupOperation::PartitionedReduceNV);
  require(isPartitioned ? Capability::GroupNonUniformPartitionedNV : capabilityOf(op));
  append(Code, op, operands);
}

Id Writer::compute(spv::Op op, Declared type, const Operands& operands) {
  Operands all{idOf(type), newId()};
  all.insert(all.end(), operands.begin(), operands.end());
  perform(op, all);
  return all[1];
}

Id Writer::idOf(Declared declared) {
  const auto index = static_cast<u32>(declared);
  if (index >= states_.size())
    states_.resize(declarations.size() + 256);
  const Declaration& declaration = declarations[declared];
  requireStage(declaration);
  if (states_[index].id == 0 && declaration.op == spv::Op::OpCopyObject) {
    const Id id = idOf(declaration.words[0].id());
    writeNotes(states_[index].id = id, declaration.notes);
  } else if (states_[index].id == 0) {
    const Id id = states_[index].id = newId();
    const bool isType = declaration.type == Declared::None;
    typeDepth_ += isType;
    if (declaration.op == spv::Op::OpTypeForwardPointer) {
      append(Globals, declaration.op, {id, declaration.words[0].value});
      forwardPointers_.push_back(declared);
    } else {
      declare(declared, id);
    }
    while (typeDepth_ == 1 && !forwardPointers_.empty()) {
      const Declared pointer = forwardPointers_.back();
      forwardPointers_.pop_back();
      declare(pointer, idOf(pointer));
    }
    typeDepth_ -= isType;
  }
  State& state = states_[index];
  if (declaration.op == spv::Op::OpVariable && std::exchange(state.listedIn, function_) != function_) {
    using enum spv::StorageClass;
    const spv::StorageClass storage = declaration.storage();
    if (storage == Input || storage == Output || (targets(4) && storage != Function))
      interface_.push_back(state.id);
  }
  return state.id;
}

void Writer::appendWords(Operands& operands, std::span<const Word> words) {
  for (const Word word : words)
    operands.push_back(word.kind == Word::Id ? idOf(word.id()) : word.value);
}

void Writer::declare(Declared declared, Id id) {
  using enum spv::Op;
  const Declaration& declaration = declarations[declared];
  const spv::Op op = declaration.op == OpTypeForwardPointer ? OpTypePointer : declaration.op;
  const SourceLoc userLoc = loc;
  if (declaration.loc != SourceLoc::None)
    loc = declaration.loc;
  Operands operands;
  if (declaration.type != Declared::None)
    operands.push_back(
        idOf(op == OpVariable ? declarations.pointer(declaration.storage(), declaration.type) : declaration.type));
  operands.push_back(id);
  appendWords(operands, asSpan(declaration.words));
  const bool isLocal = op == OpVariable && declaration.storage() == spv::StorageClass::Function;
  append(isLocal ? Locals : op == OpString ? Sources : op == OpExtInstImport ? Imports : Globals, op, operands);
  op == OpVariable ? requireForVariable(declaration) : requireForType(declaration);
  writeNotes(id, declaration.notes);
  loc = userLoc;
}

void Writer::decorate(Id target, spv::Decoration decoration) {
  require(capabilityOf(decoration));
  append(Decorations, spv::Op::OpDecorate, {target, wordOf(decoration)});
}

void Writer::writeNotes(Id target, std::span<const Word> notes) {
  for (auto start = notes.begin(), end = start; start != notes.end(); start = end) {
    end = std::ranges::find(start + 1, notes.end(), Word::Note, &Word::kind);
    writeNote(target, static_cast<spv::Op>(start->value), {start + 1, end});
  }
}

void Writer::writeNote(Id target, spv::Op op, std::span<const Word> words) {
  using enum spv::Op;
  Operands operands;
  if (op != OpExtension)
    operands.push_back(target);
  appendWords(operands, words);
  switch (op) {
  // These two are taken as they are given.
  case OpCapability: return addCapability(static_cast<Capability>(words[0].value));
  case OpExtension: return addExtension(operands);
  case OpName:
  case OpMemberName: return append(Names, op, operands);
  case OpExecutionMode:
  case OpExecutionModeId:
    require(capabilityOf(static_cast<spv::ExecutionMode>(words[0].value)));
    return append(Modes, op, operands);
  default:
    requireForDecoration(words.subspan(op == OpMemberDecorate || op == OpMemberDecorateString));
    return append(Decorations, op, operands);
  }
}

void Writer::beginEntryPoint(const ir::EntryPoint& entry) {
  loc = entry.loc;
  stage_ = entry.properties.stage;
  function_ = newId();
  const Id block = newId();
  interface_.clear();
  const Declared result = declarations.typeOf(ir::Scalar::Void);
  append(Functions, spv::Op::OpFunction,
         {idOf(result), function_, 0, idOf(declarations.intern({spv::Op::OpTypeFunction, {}, {result}}))});
  append(Functions, spv::Op::OpLabel, {block});
  if (stage_ == Stage::Geometry || stage_ == Stage::Hull || stage_ == Stage::Domain)
    require(stage_ == Stage::Geometry ? Capability::Geometry : Capability::Tessellation);
  else if (stage_ == Stage::Mesh || stage_ == Stage::Amplification)
    require(Capability::MeshShadingEXT);
  else if (stage_ >= Stage::RayGeneration)
    require(options.allows("SPV_NV_ray_tracing") ? Capability::RayTracingNV : Capability::RayTracingKHR);
  else
    addCapability(Capability::Shader); // Each of the others implies it.
  writeNotes(function_, declarations[entry.declaration].notes);
  for (const Declared variable : entry.keptVariables)
    idOf(variable);
}

void Writer::endEntryPoint(const ir::EntryPoint& entry) {
  for (const Section part : {Locals, Code}) {
    sections_[Functions].insert(sections_[Functions].end(), sections_[part].begin(), sections_[part].end());
    sections_[part].clear();
  }
  append(Functions, spv::Op::OpFunctionEnd, {});
  Operands operands{declarations[entry.declaration].words[0].value, function_};
  appendText(operands, entry.name);
  operands.insert(operands.end(), interface_.begin(), interface_.end());
  append(EntryPoints, spv::Op::OpEntryPoint, operands);
}

std::vector<u32> Writer::finish() {
  loc = SourceLoc::None;
  if (bound_ > options.idLimit)
    fail("the module needs {} ids, and -fspv-max-id allows {}", bound_, options.idLimit);
  if (usesAccelerationStructure_ && !has(Capability::RayTracingKHR) && !has(Capability::RayTracingNV))
    require(Capability::RayQueryKHR);
  append(MemoryModel, spv::Op::OpMemoryModel,
         {wordOf(has(Capability::PhysicalStorageBufferAddresses) ? spv::AddressingModel::PhysicalStorageBuffer64
                                                                 : spv::AddressingModel::Logical),
          wordOf(has(Capability::VulkanMemoryModel) ? spv::MemoryModel::Vulkan : spv::MemoryModel::GLSL450)});
  constexpr u32 unregisteredGenerator = 0;
  const Version version = module.target.spirv;
  std::vector<u32> words{spv::MagicNumber, u32{version.major} << 16 | u32{version.minor} << 8, unregisteredGenerator,
                         bound_, 0};
  for (const std::vector<u32>& section : sections_)
    words.insert(words.end(), section.begin(), section.end());
  return words;
}

} // namespace dxilc::spirv
