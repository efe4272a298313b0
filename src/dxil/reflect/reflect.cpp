#include "dxil/reflect/reflect.h"

#include "dxil/container/bytes.h"
#include "dxil/container/features.h"
#include "dxil/container/part_layouts.h"
#include "dxil/container/parts.h"
#include "dxil/container/pdb.h"
#include "dxil/reflect/decoded.h"
#include "dxil/reflect/resources.h"

#include <algorithm>

namespace dxilc::reflect {
namespace {

using container::Part;
using container::PartKind;
using ops::ResourceClass;

container::Container partsOf(container::Bytes file) {
  if (container::isContainer(file))
    return container::readContainer(file);
  const container::ByteReader reader(file, 0);
  if (reader.read<PartKind>(0, "the header") != PartKind::Statistics)
    return {.parts = {{PartKind::Program, file}}};
  container::Container bare;
  for (u64 at = 0; at < file.size();) {
    const auto [kind, size] = reader.read<std::array<u32, 2>>(at, "a part's header");
    at += 2 * sizeof(u32);
    bare.parts.push_back({PartKind{kind}, reader.slice(at, size, "a part"), at});
    at += size;
  }
  return bare;
}

dxil::Module fullestModuleOf(const container::Container& file) {
  for (const PartKind kind : {PartKind::Statistics, PartKind::DebugProgram, PartKind::Program})
    if (const Part* part = file.find(kind))
      return readModule(readProgram(*part));
  throw dxil::FormatError{0, "there is no program"};
}

u32 versionOf(Stage stage, Version model) { return static_cast<u32>(stage) << 16 | model.major << 4 | model.minor; }

/// D3D_SHADER_REQUIRES_*, which gives one of the feature bits another meaning.
u64 requirementsOf(u64 features, bool earlyDepthStencil) {
  constexpr u64 earlyDepthStencilBit = 2;
  return (features & ~earlyDepthStencilBit) | (earlyDepthStencil ? earlyDepthStencilBit : 0);
}

/// D3D_REGISTER_COMPONENT_TYPE and D3D_MIN_PRECISION. Native 16-bit types count as minimum precision here.
std::pair<u32, u32> precisionOf(ops::ComponentType type) {
  enum : u32 { UInt = 1, Int, Float };
  switch (type) {
  case ops::ComponentType::I1:
  case ops::ComponentType::U32: return {UInt, 0};
  case ops::ComponentType::I32: return {Int, 0};
  case ops::ComponentType::F32: return {Float, 0};
  case ops::ComponentType::F16: return {Float, 1};
  case ops::ComponentType::I16: return {Int, 4};
  case ops::ComponentType::U16: return {UInt, 5};
  default: return {};
  }
}

class Reflector {
public:
  Reflector(const container::Container& file, Reflection& out)
      : file_(file), module_(out.decoded->module), shader_(out.decoded->shader), out_(out) {}

  void run(Dialect dialect) {
    addResources(dialect);
    out_.requiredFeatures =
        requirementsOf(container::featureBitsOf(shader_.flags), shader_.has(dxil::ShaderFlag::ForceEarlyDepthStencil));
    out_.isLibrary = shader_.isLibrary();
    if (out_.isLibrary)
      return addFunctions();
    if (shader_.entryPoints.empty())
      throw dxil::MetadataError{"there is no entry point"};
    for (const ops::SignatureKind kind : ops::signatureKinds)
      addSignature(kind);
    addSummary();
    addCounts();
    addStageProperties(shader_.entryPoints.front());
  }

private:
  void addResources(Dialect dialect) {
    ResourceReflector resources(module_, shader_, dialect, out_.strings);
    std::array<size_t, 4> firstBinding{};
    for (const ResourceClass kind : container::bindingOrder) {
      firstBinding[static_cast<u8>(kind)] = out_.bindings.size();
      for (const dxil::Resource& resource : shader_.resourcesOf(kind))
        out_.bindings.push_back(resources.bindingOf(resource));
    }
    out_.bufferOfBinding.resize(out_.bindings.size(), Reflection::noBuffer);
    for (const ResourceClass kind : {ResourceClass::CBuffer, ResourceClass::Uav, ResourceClass::Srv})
      for (size_t binding = firstBinding[static_cast<u8>(kind)];
           const dxil::Resource& resource : shader_.resourcesOf(kind)) {
        if (std::optional<Buffer> buffer = resources.bufferOf(resource)) {
          out_.bufferOfBinding[binding] = out_.buffers.size();
          out_.buffers.push_back(std::move(*buffer));
        }
        ++binding;
      }
  }

  void addFunctions() {
    const Part* runtimeData = file_.find(PartKind::RuntimeData);
    if (!runtimeData)
      throw dxil::FormatError{0, "a library has no RDAT part"};
    std::vector<container::RuntimeFunction> functions = container::readFunctions(*runtimeData);
    std::ranges::stable_sort(functions, {}, &container::RuntimeFunction::name);
    for (container::RuntimeFunction& function : functions)
      out_.functions.push_back(functionOf(std::move(function)));
  }

  Function functionOf(container::RuntimeFunction source) {
    constexpr u64 usesDerivatives = u64{1} << 40;
    Function function{.bindings = std::move(source.resources)};
    for (const u32 binding : function.bindings) {
      if (binding >= out_.bufferOfBinding.size())
        throw dxil::MetadataError{"a function uses a resource that the module lacks"};
      if (out_.bufferOfBinding[binding] != Reflection::noBuffer)
        function.buffers.push_back(out_.bufferOfBinding[binding]);
    }
    const bool earlyDepthStencil =
        source.stage == Stage::Pixel && std::ranges::any_of(shader_.entryPoints, [&](const dxil::EntryPoint& entry) {
          return entry.earlyDepthStencil && entry.name == source.name;
        });
    function.record = {.version = versionOf(source.stage, shader_.shaderModel),
                       .buffers = static_cast<u32>(function.buffers.size()),
                       .bindings = static_cast<u32>(function.bindings.size()),
                       .requiredFeatures = requirementsOf(source.features & ~usesDerivatives, earlyDepthStencil),
                       .name = out_.strings.save(source.name)};
    return function;
  }

  void addSignature(ops::SignatureKind kind) {
    const dxil::EntryPoint& entry = shader_.entryPoints.front();
    for (const ops::SignatureElement& element : elementsOf(entry.signatures, kind)) {
      std::string semantic(element.name);
      if (element.kind != ops::SemanticKind::Arbitrary)
        for (char& c : semantic)
          c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
      const char* const name = out_.strings.save(semantic);
      const auto [componentType, minPrecision] = precisionOf(element.type);
      for (const container::SignatureRow& row : container::signatureRowsOf(element, shader_, kind)) {
        // DXC gives a domain shader's patch constants as it does outputs.
        const bool isInverted = kind == ops::SignatureKind::PatchOrPrimitive && shader_.stage == Stage::Domain;
        const u8 accessMask = isInverted ? ~row.accessMask & 15 : row.accessMask;
        out_.signatures[static_cast<u8>(kind)].push_back({name, row.semanticIndex, row.registerIndex, row.systemValue,
                                                          componentType, row.mask, accessMask, row.stream,
                                                          minPrecision});
      }
    }
  }

  const char* creator() {
    const dxil::NamedMetadata* ident = module_.findNamedMetadata("llvm.ident");
    if (!ident || ident->operands.empty() || module_[ident->operands[0]].operands.empty())
      return nullptr;
    return out_.strings.save(module_[module_[ident->operands[0]].operands[0]].text);
  }

  void addSummary() {
    ShaderRecord& record = out_.shader;
    record.version = versionOf(shader_.stage, shader_.shaderModel);
    record.creator = creator();
    record.buffers = out_.buffers.size();
    record.bindings = out_.bindings.size();
    record.inputs = out_.signatures[0].size();
    record.outputs = out_.signatures[1].size();
    record.patchConstants = out_.signatures[2].size();
  }

  void addCounts() {
    ShaderRecord& record = out_.shader;
    InstructionCounts& counts = record.instructions;
    const std::pair<std::string_view, u32*> totals[] = {{"insts", &counts.all},
                                                        {"branches", &counts.branches},
                                                        {"floats", &counts.floats},
                                                        {"ints", &counts.ints},
                                                        {"uints", &counts.uints},
                                                        {"tex_norm", &counts.samples},
                                                        {"tex_load", &counts.loads},
                                                        {"tex_cmp", &counts.comparisons},
                                                        {"tex_bias", &counts.biasedSamples},
                                                        {"tex_grad", &counts.gradientSamples},
                                                        {"tex_store", &record.stores},
                                                        {"gs_cut", &record.cuts},
                                                        {"gs_emit", &record.emits},
                                                        {"barrier", &record.barriers},
                                                        {"atomic", &record.atomics}};
    for (const dxil::Counter& counter : shader_.counters) {
      if (counter.name.starts_with("array_"))
        (counter.name.ends_with("_bytes") ? counts.arrayBytes : counts.arrayAccesses) += counter.value;
      for (const auto& [name, total] : totals)
        if (name == counter.name)
          *total = counter.value;
    }
  }

  void addStageProperties(const dxil::EntryPoint& entry) {
    /// D3D_PRIMITIVE_1_CONTROL_POINT_PATCH, less one.
    constexpr u32 patchPrimitives = 7;
    ShaderRecord& record = out_.shader;
    const ops::TessellationProperties& tessellation = entry.tessellation;
    out_.threads = entry.threads;
    record.domain = static_cast<u32>(tessellation.domain);
    if (shader_.stage == Stage::Geometry) {
      record.inputPrimitive = out_.inputPrimitive = static_cast<u32>(entry.geometry.input);
      record.outputTopology = static_cast<u32>(entry.geometry.topology);
      record.maxOutputVertices = entry.geometry.maxVertexCount;
      record.instances = entry.geometry.instanceCount;
    } else if (shader_.stage == Stage::Hull) {
      record.inputPrimitive = patchPrimitives + tessellation.inputControlPoints;
      record.controlPoints = tessellation.outputControlPoints;
      record.tessellatorOutput = static_cast<u32>(tessellation.output);
      record.partitioning = static_cast<u32>(tessellation.partitioning);
    } else if (shader_.stage == Stage::Domain) {
      record.controlPoints = tessellation.inputControlPoints;
    }
  }

  const container::Container& file_;
  const dxil::Module& module_;
  const dxil::Shader& shader_;
  Reflection& out_;
};

} // namespace

std::unique_ptr<Reflection> reflect(std::span<const u8> file, Dialect dialect) {
  std::vector<u8> contentsOfPdb;
  if (container::isPdb(file))
    file = contentsOfPdb = container::readPdb(file);
  const container::Container parts = partsOf(file);
  auto reflection = std::make_unique<Reflection>();
  reflection->decoded = std::make_shared<Decoded>(fullestModuleOf(parts));
  Reflector(parts, *reflection).run(dialect);
  return reflection;
}

std::optional<Statistics> statisticsOf(std::span<const u8> file) {
  if (container::isPdb(file))
    return std::nullopt;
  const container::Container parts = partsOf(file);
  const Part* code = parts.find(PartKind::Program);
  return code ? std::optional(measure(readModule(readProgram(*code)))) : std::nullopt;
}

} // namespace dxilc::reflect
