#include "dxil/container/features.h"
#include "dxil/container/function_flags.h"
#include "dxil/container/parts.h"
#include "dxil/container/runtime_stages.h"
#include "dxil/container/runtime_tables.h"
#include "dxil/module/data_layout.h"
#include "dxil/module/globals.h"
#include "dxil/module/names.h"

#include <algorithm>

namespace dxilc::container {
namespace {

using dxil::ValueId;
using dxil::ValueKind;
using Section = RuntimeSection;

enum class NodeAttribute : u32 {
  Id = 1,
  Threads,
  SharesInputOf,
  DispatchGrid,
  MaxRecursionDepth,
  LocalRootArgumentsTableIndex,
  MaxDispatchGrid
};
enum class PortAttribute : u32 {
  Target = 1,
  MaxRecords,
  MaxRecordsSharedWith,
  RecordSize,
  DispatchGrid,
  ArraySize,
  AllowSparseNodes,
  RecordAlignment
};

/// The globals that a function's instructions name, in order.
std::vector<ValueId> globalsUsedBy(const dxil::Module& module, const dxil::Function& function) {
  std::vector<ValueId> globals;
  for (const ValueId operand : function.operandPool) {
    if (const ValueId variable = variableBehind(module, operand); variable != ValueId::None)
      globals.push_back(variable);
  }
  for (const dxil::Instruction& instruction : function.instructions) {
    const ValueId callee = instruction.callee();
    if (instruction.opcode == dxil::Opcode::Call && kindOf(callee) == ValueKind::Function &&
        !module.function(callee).isDxilOp)
      globals.push_back(callee);
  }
  std::ranges::sort(globals);
  globals.erase(std::unique(globals.begin(), globals.end()), globals.end());
  return globals;
}

/// Validators compare the part byte for byte, so the order in which things are added is fixed.
class RuntimeDataWriter {
public:
  RuntimeDataWriter(const dxil::Module& module, const dxil::Shader& shader)
      : module_(module), shader_(shader), tables_(validatorAtLeast(shader, 7)),
        resourcesOfVariable_(module.variables.size()) {
    for (const dxil::Function& function : module.functions)
      globalsUsed_.push_back(globalsUsedBy(module, function));
  }

  std::vector<u8> write() {
    addResources();
    addDependencyNames();
    const std::vector<FunctionNeeds> needs = needsOfFunctions(module_, shader_);
    for (u32 function = 0; function < needs.size(); ++function) {
      if (!module_.functions[function].isDeclaration())
        addFunction(function, needs[function]);
    }
    if (validatorAtLeast(shader_, 4)) {
      for (const ops::Subobject& subobject : shader_.subobjects)
        addSubobject(subobject);
    }
    return tables_.write();
  }

private:
  void addResources() {
    for (const ops::ResourceClass resourceClass : bindingOrder) {
      for (const dxil::Resource& resource : shader_.resourcesOf(resourceClass)) {
        const u32 flags = u32{resource.globallyCoherent} | u32{resource.hasCounter} << 1 |
                          u32{resource.rasterizerOrdered} << 2 | u32{resource.usedByAtomic64} << 4 |
                          u32{resource.reorderCoherent} << 5;
        const u32 row =
            tables_.addRecord(Section::Resources, {static_cast<u32>(resourceClass), static_cast<u32>(resource.kind),
                                                   resource.id, resource.space, resource.lowerBound,
                                                   upperBoundOf(resource), tables_.addString(resource.name), flags});
        if (const ValueId variable = variableBehind(module_, resource.symbol); variable != ValueId::None)
          resourcesOfVariable_[indexOf(variable)].push_back(row);
      }
    }
  }

  bool isDependency(ValueId global) const {
    return kindOf(global) == ValueKind::Function && module_.function(global).isDeclaration() &&
           !module_.function(global).name.starts_with("llvm.");
  }

  void addDependencyNames() {
    std::vector<ValueId> dependencies;
    for (const std::vector<ValueId>& globals : globalsUsed_)
      std::ranges::copy_if(globals, std::back_inserter(dependencies),
                           [&](ValueId global) { return isDependency(global); });
    std::ranges::sort(dependencies);
    for (const ValueId function : dependencies)
      tables_.addString(module_.function(function).name);
  }

  u32 addOptionalArray(std::span<const u32> values) {
    return values.empty() ? RuntimeTables::nothing : tables_.addArray(values);
  }

  void addFunction(u32 function, const FunctionNeeds& needs) {
    std::vector<u32> resources, dependencies;
    for (const ValueId global : globalsUsed_[function]) {
      if (kindOf(global) == ValueKind::Variable)
        std::ranges::copy(resourcesOfVariable_[indexOf(global)], std::back_inserter(resources));
      else if (isDependency(global))
        dependencies.push_back(tables_.addString(module_.function(global).name));
    }
    std::ranges::sort(resources);
    const std::string_view name = module_.functions[function].name;
    const dxil::EntryPoint* entry = entryPointOf(shader_, function);
    const Stage stage = entry ? entry->stage : Stage::Library;
    const bool hasPayload = stage >= Stage::AnyHit && stage <= Stage::Callable;
    const bool hasAttributes = stage == Stage::AnyHit || stage == Stage::ClosestHit;
    const u64 features = featureBitsOf(needs.flags);
    std::vector<u32> record{tables_.addString(name),
                            tables_.addString(dxil::unmangledName(name)),
                            addOptionalArray(resources),
                            addOptionalArray(dependencies),
                            static_cast<u32>(stage),
                            hasPayload ? entry->payloadSize : 0,
                            hasAttributes ? entry->attributeSize : 0,
                            static_cast<u32>(features),
                            static_cast<u32>(features >> 32),
                            needs.stages,
                            static_cast<u32>(stage) << 16 | needs.shaderModel.major << 4 | needs.shaderModel.minor};
    if (validatorAtLeast(shader_, 8)) {
      const ops::WaveSize waves = entry ? entry->waveSize : ops::WaveSize{};
      const bool describesStage = entry && stage != Stage::Node && shader_.shaderModel == previewShaderModel;
      const u32 flags = describesStage ? stageFlagsOf(*entry, needs.flags & maskOf(dxil::ShaderFlag::ViewID))
                                       : entry && entry->node.isProgramEntry;
      record.push_back((waves.min & 0xff) | ((waves.max ? waves.max : waves.min) & 0xff) << 8 | flags << 16);
      if (describesStage)
        record.push_back(addStageRecord(tables_, *entry, groupSharedBytesReachedFrom(entry->function)));
      else
        record.push_back(stage == Stage::Node ? addNode(*entry) : RuntimeTables::nothing);
    }
    tables_.addRecord(Section::Functions, record);
  }

  u32 groupSharedBytesReachedFrom(ValueId function) const {
    HashMap<ValueId, bool> seen;
    u64 total = 0;
    for (std::vector<ValueId> work{function}; !work.empty();) {
      const ValueId global = work.back();
      work.pop_back();
      if (!seen.emplace(global, true).second)
        continue;
      if (kindOf(global) == ValueKind::Function)
        std::ranges::copy(globalsUsed_[indexOf(global)], std::back_inserter(work));
      else if (module_.variable(global).addressSpace == dxil::address_space::groupShared)
        total += dxil::DataLayout(module_).allocSize(module_.variable(global).valueType);
    }
    return static_cast<u32>(total);
  }

  u32 addNodeId(const ops::NodeId& id) {
    return tables_.addRecord(Section::NodeIds, {tables_.addString(id.name), id.index});
  }

  u32 addNode(const dxil::EntryPoint& entry) {
    const ops::NodeProperties& node = entry.node;
    std::vector<u32> attributes;
    const auto add = [&](NodeAttribute kind, u32 value) {
      attributes.push_back(tables_.addRecord(Section::NodeAttributes, {static_cast<u32>(kind), value}));
    };
    const auto addTriple = [&](NodeAttribute kind, const std::array<u32, 3>& values) {
      if (values != std::array<u32, 3>{})
        add(kind, tables_.addArray(values));
    };
    if (!node.id.name.empty())
      add(NodeAttribute::Id, addNodeId(node.id));
    addTriple(NodeAttribute::Threads, entry.threads);
    if (node.localRootArgumentsTableIndex >= 0)
      add(NodeAttribute::LocalRootArgumentsTableIndex, node.localRootArgumentsTableIndex);
    if (!node.sharesInputOf.name.empty())
      add(NodeAttribute::SharesInputOf, addNodeId(node.sharesInputOf));
    addTriple(NodeAttribute::DispatchGrid, node.dispatchGrid);
    if (node.maxRecursionDepth)
      add(NodeAttribute::MaxRecursionDepth, node.maxRecursionDepth);
    addTriple(NodeAttribute::MaxDispatchGrid, node.maxDispatchGrid);
    const u32 attributeList = tables_.addArray(attributes);
    const u32 inputs = addPorts(node.inputs);
    const u32 outputs = addPorts(node.outputs);
    return tables_.addRecord(
        Section::Nodes,
        {static_cast<u32>(node.launch), groupSharedBytesReachedFrom(entry.function), attributeList, outputs, inputs});
  }

  u32 addPorts(std::span<const ops::NodePort> ports) {
    std::vector<u32> rows;
    for (const ops::NodePort& port : ports)
      rows.push_back(tables_.addRecord(Section::NodePorts, {port.flags, addPortAttributes(port)}));
    return tables_.addArray(rows);
  }

  u32 addPortAttributes(const ops::NodePort& port) {
    std::vector<u32> attributes;
    const auto add = [&](PortAttribute kind, u32 value) {
      attributes.push_back(tables_.addRecord(Section::NodePortAttributes, {static_cast<u32>(kind), value}));
    };
    const bool isOutput = port.flags & ops::NodeIoFlag::Output;
    if (isOutput) {
      add(PortAttribute::Target, addNodeId(port.target));
      add(PortAttribute::ArraySize, port.arraySize);
    }
    if (port.maxRecords)
      add(PortAttribute::MaxRecords, port.maxRecords);
    else if (isOutput && port.maxRecordsSharedWith >= 0)
      add(PortAttribute::MaxRecordsSharedWith, port.maxRecordsSharedWith);
    if (isOutput && port.allowSparseNodes)
      add(PortAttribute::AllowSparseNodes, 1);
    if (port.recordSize) {
      const ops::DispatchGridField& grid = port.dispatchGrid;
      add(PortAttribute::RecordSize, port.recordSize);
      if (grid.type != ops::ComponentType::Invalid)
        add(PortAttribute::DispatchGrid,
            (grid.offset & 0xffff) | (grid.components & 3) << 16 | static_cast<u32>(grid.type) << 18);
      if (port.recordAlignment)
        add(PortAttribute::RecordAlignment, port.recordAlignment);
    }
    return tables_.addArray(attributes);
  }

  void addSubobject(const ops::Subobject& subobject) {
    using enum ops::SubobjectKind;
    std::array<u32, 6> record{static_cast<u32>(subobject.kind), tables_.addString(subobject.name), subobject.numbers[0],
                              subobject.numbers[1]};
    if (subobject.kind == GlobalRootSignature || subobject.kind == LocalRootSignature) {
      record[2] = tables_.addBytes(subobject.rootSignature);
      record[3] = subobject.rootSignature.size();
    } else {
      std::vector<u32> names;
      for (const std::string_view name : subobject.strings)
        names.push_back(tables_.addString(name));
      if (subobject.kind == HitGroup && names.size() == 3) {
        std::ranges::copy(names, record.begin() + 3);
      } else if (subobject.kind == ExportsAssociation && !names.empty()) {
        record[2] = names.front();
        record[3] = tables_.addArray(std::span(names).subspan(1));
      }
    }
    tables_.addRecord(Section::Subobjects, record);
  }

  const dxil::Module& module_;
  const dxil::Shader& shader_;
  RuntimeTables tables_;
  std::vector<std::vector<u32>> resourcesOfVariable_;
  std::vector<std::vector<ValueId>> globalsUsed_;
};

} // namespace

std::vector<u8> buildRuntimeData(const dxil::Module& module, const dxil::Shader& shader) {
  return RuntimeDataWriter(module, shader).write();
}

} // namespace dxilc::container
