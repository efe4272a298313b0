#include "dxil/container/part_layouts.h"
#include "dxil/container/parts.h"
#include "dxil/listing/sections.h"

namespace dxilc::listing {
namespace {

using ops::ResourceClass;
using ops::ResourceKind;

// clang-format off
constexpr std::string_view interpolationNames[] = {
    " ", "nointerpolation", "linear", "centroid", "noperspective", "noperspective centroid", "sample",
    "noperspective sample"};

struct ClassSpelling {
  std::string_view name, idPrefix, registerPrefix;
};
constexpr ClassSpelling classSpellings[] = {
    {"texture", "T", "t"}, {"UAV", "U", "u"}, {"cbuffer", "CB", "cb"}, {"sampler", "S", "s"}};
constexpr std::string_view formatNames[] = {
    "", "i1", "i16", "u16", "i32", "u32", "i64", "u64", "f16", "f32", "f64", "snorm_f16", "unorm_f16", "snorm_f32",
    "unorm_f32", "snorm_f64", "unorm_f64", "p32i8", "p32u8"};
constexpr std::string_view dimensionNames[] = {
    "", "1d", "2d", "2dMS", "3d", "cube", "1darray", "2darray", "2darrayMS", "cubearray", "buf", "", "", "cbuffer",
    "sampler", "tbuffer", "ras", "fbtex2d", "fbtex2darray"};

constexpr std::string_view subobjectNames[] = {
    "StateObjectConfig", "GlobalRootSignature", "LocalRootSignature", "", "", "", "", "",
    "SubobjectToExportsAssociation", "RaytracingShaderConfig", "RaytracingPipelineConfig", "HitGroup",
    "RaytracingPipelineConfig1"};
/// Both are indexed by bit.
constexpr std::string_view stateObjectFlagNames[] = {
    "ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS", "ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS",
    "ALLOW_STATE_OBJECT_ADDITIONS"};
constexpr std::string_view pipelineFlagNames[] = {
    "", "", "", "", "", "", "", "", "SKIP_TRIANGLES", "SKIP_PROCEDURAL_PRIMITIVES", "ALLOW_OPACITY_MICROMAPS"};
constexpr std::string_view hitGroupTypeNames[] = {"Triangle", "ProceduralPrimitive"};
// clang-format on

void listSignature(std::string& out, std::string_view title, std::span<const ops::SignatureElement> elements) {
  if (elements.empty())
    return;
  appendFormat(out, ";\n; {} signature:\n;\n", title);
  out += "; Name                 Index             InterpMode DynIdx\n"
         "; -------------------- ----- ---------------------- ------\n";
  for (const ops::SignatureElement& element : elements)
    comment(out, " {:20} {:5} {:>22}   {:>4}", element.name,
            element.semanticIndices.empty() ? 0 : element.semanticIndices[0],
            nameIn(interpolationNames, element.interpolation), componentLetters(element.dynamicIndexMask, ""));
}

struct FormatAndDimension {
  std::string_view format;
  std::string dimension;
};

FormatAndDimension describeShape(const dxil::Resource& resource) {
  if (resource.resourceClass > ResourceClass::Uav)
    return {"NA", "NA"};
  if (resource.kind == ResourceKind::RawBuffer || resource.kind == ResourceKind::StructuredBuffer)
    return {resource.kind == ResourceKind::RawBuffer ? "byte" : "struct", resource.resourceClass == ResourceClass::Srv
                                                                              ? "r/o"
                                                                          : resource.hasCounter ? "r/w+cnt"
                                                                                                : "r/w"};
  FormatAndDimension shape{nameIn(formatNames, resource.componentType),
                           std::string(nameIn(dimensionNames, resource.kind))};
  if (isMultisampled(resource.kind) && resource.sampleCount != 0)
    shape.dimension += std::to_string(resource.sampleCount);
  return shape;
}

void listBinding(std::string& out, const dxil::Resource& resource) {
  const ClassSpelling& spelling = classSpellings[static_cast<u8>(resource.resourceClass)];
  const FormatAndDimension shape = describeShape(resource);
  std::string binding = fmt::format("{}{}", spelling.registerPrefix, resource.lowerBound);
  if (resource.space != 0)
    appendFormat(binding, ",space{}", resource.space);
  comment(out, " {:31}{:>10}{:>8}{:>12}{:>8}{:>15}{:>6}", resource.name, spelling.name, shape.format, shape.dimension,
          fmt::format("{}{}", spelling.idPrefix, resource.id), binding,
          resource.rangeSize == dxil::unboundedRange ? "unbounded" : std::to_string(resource.rangeSize));
}

/// One of the tables in dx.viewIdState. Counts are of components.
struct DependencyTable {
  std::string_view inputsName;
  std::string outputsName;
  u32 inputs;
  u32 outputs;
  container::Dependencies words;
};

/// The numbers of those of `count` bits that are set, where bit `i` is at `first + i * stride`.
std::string numbersOfSetBits(std::span<const u32> words, u32 count, u64 first, u64 stride) {
  std::string numbers;
  for (u64 i = 0, bit = first; i < count && bit / 32 < words.size(); ++i, bit += stride)
    if (words[bit / 32] >> bit % 32 & 1)
      appendFormat(numbers, "{}{}", numbers.empty() ? "" : ", ", i);
  return numbers;
}

void listContributions(std::string& out, const DependencyTable& table) {
  comment(out, " {} contributing to computation of {}:", table.inputsName, table.outputsName);
  const std::span<const u32> words = table.words.onInputs;
  for (u64 output = 0; output < table.outputs && output / 32 < words.size(); ++output) {
    const std::string inputs = numbersOfSetBits(words, table.inputs, output, alignUp<u64>(table.outputs, 32));
    if (!inputs.empty())
      comment(out, "   output {} depends on inputs: {{ {} }}", output, inputs);
  }
}

/// Returns the tables, and lists their sizes.
std::vector<DependencyTable> readDependencyTables(std::string& out, const dxil::Shader& shader) {
  container::ViewIdStateReader state(shader.viewIdState);
  std::vector<DependencyTable> tables;
  const u32 inputs = state.count();
  const auto readOutputs = [&](std::string name) {
    const u32 outputs = state.count();
    tables.push_back({"Inputs", std::move(name), inputs, outputs,
                      state.dependencies(inputs, outputs, shader.has(dxil::ShaderFlag::ViewID))});
    return outputs;
  };

  appendFormat(out, "; Number of inputs: {}", inputs);
  if (shader.stage == Stage::Geometry) {
    out += ", outputs per stream: { ";
    for (u32 stream = 0; stream < 4; ++stream)
      appendFormat(out, "{}{}", readOutputs(fmt::format("Outputs for Stream {}", stream)), stream < 3 ? ", " : " }");
    std::erase_if(tables, [](const DependencyTable& table) { return table.outputs == 0; });
  } else {
    appendFormat(out, ", outputs: {}", readOutputs("Outputs"));
  }
  if (shader.stage == Stage::Hull) {
    appendFormat(out, ", patchconst: {}", readOutputs("PCOutputs"));
  } else if (shader.stage == Stage::Mesh) {
    appendFormat(out, ", primitive outputs: {}", readOutputs("Primitive Outputs"));
  } else if (shader.stage == Stage::Domain) {
    const u32 constants = state.count(), outputs = tables[0].outputs;
    tables.push_back({"PCInputs", "Outputs", constants, outputs, state.dependencies(constants, outputs, false)});
    appendFormat(out, ", patchconst: {}", constants);
  }
  out += '\n';
  return tables;
}

std::string flagsText(u32 flags, std::string_view prefix, std::span<const std::string_view> names) {
  std::string text;
  for (u32 bit = 0; bit < 32; ++bit)
    if (flags >> bit & 1)
      appendFormat(text, "{}{}{}", text.empty() ? "" : " | ", prefix, nameIn(names, bit));
  return text.empty() ? "0" : text;
}

std::string initializerOf(const ops::Subobject& subobject) {
  using enum ops::SubobjectKind;
  const auto [first, second] = subobject.numbers;
  const auto string = [&](size_t index) { return nameIn(subobject.strings, index, ""); };
  switch (subobject.kind) {
  case StateObjectConfig: return flagsText(first, "STATE_OBJECT_FLAG_", stateObjectFlagNames);
  case GlobalRootSignature:
  case LocalRootSignature:
    return fmt::format("<{} bytes>", subobject.rootSignature.size()) +
           (string(0).empty() ? "" : fmt::format(", \"{}\"", string(0)));
  case ExportsAssociation: {
    std::string exports;
    for (size_t i = 1; i < subobject.strings.size(); ++i)
      appendFormat(exports, "{}\"{}\"", i == 1 ? "" : ", ", string(i));
    return fmt::format("\"{}\", {{ {} }} ", string(0), exports);
  }
  case RaytracingShaderConfig:
    return fmt::format("MaxPayloadSizeInBytes = {}, MaxAttributeSizeInBytes = {}", first, second);
  case RaytracingPipelineConfig: return fmt::format("MaxTraceRecursionDepth = {}", first);
  case RaytracingPipelineConfig1:
    return fmt::format("MaxTraceRecursionDepth = {}, Flags = {}", first,
                       flagsText(second, "RAYTRACING_PIPELINE_FLAG_", pipelineFlagNames));
  case HitGroup:
    return fmt::format(R"(HitGroupType = {}, Anyhit = "{}", Closesthit = "{}", Intersection = "{}")",
                       nameIn(hitGroupTypeNames, first), string(0), string(1), string(2));
  }
  return {};
}

} // namespace

void listSignatures(std::string& out, const dxil::Shader& shader) {
  if (shader.isLibrary())
    return;
  const ops::Signatures& signatures = shader.entryPoints.front().signatures;
  const bool isMesh = shader.stage == Stage::Mesh;
  listSignature(out, "Input", signatures.input);
  listSignature(out, isMesh ? "Vertex Output" : "Output", signatures.output);
  listSignature(out, isMesh ? "Primitive Output" : "Patch Constant", signatures.patchOrPrimitive);
}

void listBindings(std::string& out, const dxil::Shader& shader) {
  out += ";\n; Resource Bindings:\n;\n"
         "; Name                                 Type  Format         Dim      ID      HLSL Bind  Count\n"
         "; ------------------------------ ---------- ------- ----------- ------- -------------- ------\n";
  for (const ResourceClass resourceClass : container::bindingOrder)
    for (const dxil::Resource& resource : shader.resourcesOf(resourceClass))
      listBinding(out, resource);
  out += ";\n";
}

void listViewIdState(std::string& out, const dxil::Shader& shader) {
  if (shader.viewIdState.empty())
    return;
  out += ";\n; ViewId state:\n;\n";
  const std::vector<DependencyTable> tables = readDependencyTables(out, shader);
  for (const DependencyTable& table : tables)
    if (table.inputsName == "Inputs")
      comment(out, " {} dependent on ViewId: {{ {} }}", table.outputsName,
              numbersOfSetBits(table.words.onViewId, table.outputs, 0, 1));
  for (const DependencyTable& table : tables)
    listContributions(out, table);
  out += ";\n";
}

void listSubobjects(std::string& out, std::span<const ops::Subobject> subobjects) {
  if (subobjects.empty())
    return;
  out += ";\n; Subobjects:\n;\n";
  for (const ops::Subobject& subobject : subobjects)
    comment(out, "  {} {} = {{ {} }};", nameIn(subobjectNames, subobject.kind), subobject.name,
            initializerOf(subobject));
  out += ";\n";
}

} // namespace dxilc::listing
