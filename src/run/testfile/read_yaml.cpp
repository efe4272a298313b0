#include "run/exec/error.h"
#include "run/testfile/pipeline.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <functional>
#include <yaml-cpp/yaml.h>

namespace dxilc::testfile {
namespace {

using exec::cannotRun;
using YAML::Node;
using Words = std::initializer_list<std::string_view>;

constexpr u64 maxBufferSize = u64{1} << 30;
constexpr u32 maxArraySize = 1 << 20;
constexpr u32 maxChannels = 65535;
constexpr u32 maxGroupCount = 65535;
constexpr u64 tileSize = 65536;

constexpr Format formats[] = {
    {"Hex8", Notation::Hex, 1},        {"Hex16", Notation::Hex, 2},       {"Hex32", Notation::Hex, 4},
    {"Hex64", Notation::Hex, 8},       {"UInt16", Notation::Unsigned, 2}, {"UInt32", Notation::Unsigned, 4},
    {"UInt64", Notation::Unsigned, 8}, {"Int16", Notation::Signed, 2},    {"Int32", Notation::Signed, 4},
    {"Int64", Notation::Signed, 8},    {"Float16", Notation::Real, 2},    {"Float32", Notation::Real, 4},
    {"Float64", Notation::Real, 8},    {"Depth32", Notation::Real, 4},    {"Bool", Notation::Unsigned, 4},
};

constexpr std::string_view resourceKinds[] = {"ConstantBuffer",
                                              "Sampler",
                                              "Buffer",
                                              "RWBuffer",
                                              "StructuredBuffer",
                                              "RWStructuredBuffer",
                                              "ByteAddressBuffer",
                                              "RWByteAddressBuffer",
                                              "Texture1D",
                                              "RWTexture1D",
                                              "Texture1DArray",
                                              "RWTexture1DArray",
                                              "Texture2D",
                                              "RWTexture2D",
                                              "Texture2DArray",
                                              "RWTexture2DArray",
                                              "Texture3D",
                                              "RWTexture3D",
                                              "TextureCube",
                                              "RWTextureCube",
                                              "TextureCubeArray",
                                              "RWTextureCubeArray"};

int lineOf(const Node& node) { return node.Mark().line + 1; }

/// The position of a word among the choices. `what` says what they are.
template <class Range, class NameOf = std::identity>
size_t choose(const Node& word, std::string_view what, const Range& choices, NameOf nameOf = {}) {
  const auto found = std::ranges::find(choices, word.Scalar(), nameOf);
  if (found != std::end(choices))
    return found - std::begin(choices);
  std::string list;
  for (const auto& choice : choices)
    appendFormat(list, "{}{}", list.empty() ? "the choices are " : ", ", std::invoke(nameOf, choice));
  cannotRun("line {}: {} '{}'; {}", lineOf(word), what, word.Scalar(), list.empty() ? "there are none" : list);
}

/// A misspelt key would otherwise switch a check off unnoticed.
void rejectOtherKeys(const Node& map, Words known) {
  if (!map.IsMap() && !map.IsNull())
    cannotRun("line {}: expected keys and values, such as '{}:'", lineOf(map), *known.begin());
  for (const auto& entry : map)
    choose(entry.first, "unsupported key", known);
}

Node required(const Node& map, const char* key) {
  if (!map[key])
    cannotRun("line {}: missing key '{}'", lineOf(map), key);
  return map[key];
}

template <class T> void readIfPresent(const Node& map, const char* key, T& value) {
  if (const Node node = map[key])
    value = node.as<T>();
}

template <class Enum> Enum positionAmong(const Node& word, Words words) {
  return static_cast<Enum>(choose(word, "unsupported value", words));
}

template <class Enum> void chooseIfPresent(const Node& map, const char* key, Words words, Enum& value) {
  if (const Node node = map[key])
    value = positionAmong<Enum>(node, words);
}

/// Float16 values are written as their bits.
u64 parseValue(const Node& node, const Format& format) {
  const char* text = node.Scalar().c_str();
  const u32 width = format.size * 8;
  char* end = nullptr;
  u64 bits = 0;
  bool fits = true;
  errno = 0;
  if (format.notation == Notation::Real && format.size > 2) {
    bits = format.size == 4 ? exec::bitsOfFloat(std::strtof(text, &end)) : std::bit_cast<u64>(std::strtod(text, &end));
  } else if (format.notation == Notation::Signed) {
    bits = std::strtoll(text, &end, 0);
    fits = errno == 0 && signExtend(bits, width) == static_cast<i64>(bits);
  } else {
    bits = std::strtoull(text, &end, 0);
    fits = errno == 0 && bits <= lowBits(width);
  }
  if (end == text || *end != 0 || !fits)
    cannotRun("line {}: '{}' is not a {}", lineOf(node), text, format.name);
  return bits;
}

void appendValue(std::vector<u8>& bytes, u32 size, u64 bits) {
  bytes.resize(bytes.size() + size);
  exec::storeBits(&bytes[bytes.size() - size], size, bits);
}

std::vector<u8> readValues(const Node& list, const Format& format) {
  std::vector<u8> bytes;
  for (const Node& value : list)
    if (!value.IsNull()) // A doubled comma.
      appendValue(bytes, format.size, parseValue(value, format));
  return bytes;
}

std::vector<u8> filledBytes(const Node& node, const Format& format, u64 size) {
  const u64 bits = node["FillValue"] ? parseValue(node["FillValue"], format) : 0;
  std::vector<u8> bytes;
  while (bytes.size() < size)
    appendValue(bytes, format.size, bits);
  bytes.resize(size);
  return bytes;
}

void readContents(const Node& node, Buffer& buffer) {
  u32 count = 1;
  u32 fillSize = 0;
  readIfPresent(node, "ArraySize", count);
  readIfPresent(node, "FillSize", fillSize);
  if (count > maxArraySize || u64{count} * fillSize > maxBufferSize)
    cannotRun("buffer '{}' has more than {} elements or {} bytes", buffer.name, maxArraySize, maxBufferSize);

  if (fillSize != 0)
    buffer.elements.assign(count, {.bytes = filledBytes(node, buffer.format, fillSize)});
  else if (count == 1)
    buffer.elements.push_back({.bytes = readValues(required(node, "Data"), buffer.format)});
  else
    for (const Node& list : required(node, "Data"))
      buffer.elements.push_back({.bytes = readValues(list, buffer.format)});

  const auto fits = [&](const exec::Resource& element) {
    return !element.bytes.empty() && element.bytes.size() == buffer.elements[0].bytes.size();
  };
  if (count == 0 || buffer.elements.size() != count || !std::ranges::all_of(buffer.elements, fits))
    cannotRun("buffer '{}' needs ArraySize lists of data, all of one size", buffer.name);
}

exec::TexelFormat texelFormatOf(const Buffer& buffer) {
  const Format& format = buffer.format;
  if (format.size == 8) // DXIL moves a 64-bit channel as two 32-bit ones.
    return {exec::Encoding::Unsigned, 4, buffer.channels * 2};
  const exec::Encoding encoding = format.notation == Notation::Real     ? exec::Encoding::Float
                                  : format.notation == Notation::Signed ? exec::Encoding::Signed
                                                                        : exec::Encoding::Unsigned;
  return {encoding, format.size, buffer.channels};
}

Buffer readBuffer(const Node& node) {
  rejectOtherKeys(
      node, {"Name", "Format", "Channels", "Stride", "ArraySize", "Data", "FillSize", "FillValue", "OutputProps"});
  Buffer buffer{required(node, "Name").Scalar(),
                formats[choose(required(node, "Format"), "unknown format", formats, &Format::name)]};
  readIfPresent(node, "Channels", buffer.channels);
  readIfPresent(node, "Stride", buffer.stride);
  if (buffer.channels == 0 || buffer.channels > maxChannels)
    cannotRun("buffer '{}' cannot have {} channels", buffer.name, buffer.channels);
  if (const Node properties = node["OutputProps"]) {
    rejectOtherKeys(properties, {"Width", "Height", "Depth", "MipLevels"});
    buffer.width = required(properties, "Width").as<u32>();
    buffer.height = required(properties, "Height").as<u32>();
    buffer.depth = required(properties, "Depth").as<u32>();
    readIfPresent(properties, "MipLevels", buffer.mipLevels);
  }
  readContents(node, buffer);
  for (exec::Resource& element : buffer.elements)
    element.format = texelFormatOf(buffer);
  return buffer;
}

exec::Sampler readSampler(const Node& node) {
  rejectOtherKeys(node, {"Name", "Kind", "MinFilter", "MagFilter", "MipFilter", "Address", "ComparisonOp", "MinLOD",
                         "MaxLOD", "MipLODBias"});
  exec::Sampler sampler;
  chooseIfPresent(node, "MinFilter", {"Nearest", "Linear"}, sampler.linearMin);
  chooseIfPresent(node, "MagFilter", {"Nearest", "Linear"}, sampler.linearMag);
  chooseIfPresent(node, "MipFilter", {"Nearest", "Linear"}, sampler.linearMip);
  chooseIfPresent(node, "Address", {"Repeat", "Mirror", "Clamp", "Border", "MirrorOnce"}, sampler.address[0]);
  sampler.address[1] = sampler.address[2] = sampler.address[0];
  chooseIfPresent(node, "ComparisonOp",
                  {"Never", "Less", "Equal", "LessEqual", "Greater", "NotEqual", "GreaterEqual", "Always"},
                  sampler.comparison);
  readIfPresent(node, "MinLOD", sampler.minLod);
  readIfPresent(node, "MaxLOD", sampler.maxLod);
  readIfPresent(node, "MipLODBias", sampler.lodBias);
  return sampler;
}

/// Gives a buffer's elements the dimensions of its OutputProps. Depth counts the layers of all but a 3D texture.
void shapeAsTexture(Buffer& buffer, std::string_view kind) {
  const bool volume = kind == "Texture3D";
  const u32 depth = std::max(buffer.depth, 1U);
  const exec::Extent extent{buffer.width, std::max(buffer.height, 1U), volume ? depth : 1, volume ? 1 : depth,
                            buffer.mipLevels};
  const exec::Resource& first = buffer.elements[0];
  if (!extent.isValid() || extent.firstTexelOf(extent.levels) * first.format.size() != first.bytes.size())
    cannotRun("the size of '{}' does not match its OutputProps", buffer.name);
  for (exec::Resource& element : buffer.elements)
    element.extent = extent;
}

class YamlReader {
public:
  YamlReader(const Node& root, Pipeline& pipeline) : root_(root), pipeline_(pipeline) {}

  void read() {
    const Words rootKeys = {"Shaders", "DispatchParameters", "RuntimeSettings", "Buffers", "Samplers",
                            "Results", "DescriptorSets"};
    if (!root_.IsMap() || !root_["Shaders"])
      rejectOtherKeys(root_, rootKeys);
    const Node shaders = required(root_, "Shaders");
    if (shaders.size() != 1 || required(shaders[0], "Stage").Scalar() != "Compute")
      cannotRun("line {}: only a pipeline of one compute shader, with 'Stage: Compute', is supported", lineOf(shaders));
    rejectOtherKeys(root_, rootKeys);
    if (const Node dispatch = root_["DispatchParameters"]) {
      rejectOtherKeys(dispatch, {"DispatchGroupCount"});
      readIfPresent(dispatch, "DispatchGroupCount", pipeline_.groupCount);
    }
    if (std::ranges::max(pipeline_.groupCount) > maxGroupCount)
      cannotRun("a dispatch has at most {} groups along each axis", maxGroupCount);

    for (const Node& node : root_["Buffers"])
      pipeline_.buffers.push_back(readBuffer(node));
    for (const Node& node : root_["Samplers"]) {
      pipeline_.samplers.push_back({.sampler = readSampler(node)});
      samplerNames_.push_back(required(node, "Name").Scalar());
    }
    for (const Node& node : root_["Results"])
      pipeline_.expectations.push_back(readExpectation(node));
    for (const Node& set : root_["DescriptorSets"])
      readTable(set);
    if (const Node settings = root_["RuntimeSettings"])
      for (const Node& node : required(settings, "DirectX")["RootParameters"])
        pipeline_.rootArguments.push_back(readRootArgument(node));
  }

private:
  Buffer& bufferNamed(const Node& name) {
    return pipeline_.buffers[choose(name, "no buffer named", pipeline_.buffers, &Buffer::name)];
  }

  exec::Resource& samplerNamed(const Node& name) {
    return pipeline_.samplers[choose(name, "no sampler named", samplerNames_)];
  }

  Descriptor readBufferView(const Node& node, std::string_view kind) {
    Buffer& buffer = bufferNamed(required(node, "Name"));
    if (kind == "ConstantBuffer")
      return {{exec::Table::ConstantBuffer}, buffer.elements};

    const bool writable = kind.starts_with("RW");
    kind.remove_prefix(writable ? 2 : 0);
    if (kind.starts_with("Texture"))
      shapeAsTexture(buffer, kind);

    readIfPresent(node, "HasCounter", buffer.hasCounter);
    if (const Node tiles = node["TilesMapped"])
      for (exec::Resource& element : buffer.elements)
        element.mappedSize = tiles.as<u32>() * tileSize;
    return {{writable ? exec::Table::UnorderedAccess : exec::Table::ShaderResource}, buffer.elements};
  }

  Descriptor readDescriptor(const Node& node) {
    rejectOtherKeys(node, {"Name", "Kind", "HasCounter", "DirectXBinding", "VulkanBinding", "HeapIndex", "TilesMapped",
                           "IsReserved"});
    const std::string_view kind = resourceKinds[choose(required(node, "Kind"), "unsupported value", resourceKinds)];
    const bool isSampler = kind == "Sampler";
    Descriptor descriptor = isSampler ? Descriptor{{exec::Table::Sampler}, {&samplerNamed(required(node, "Name")), 1}}
                                      : readBufferView(node, kind);
    if (const Node index = node["HeapIndex"]) {
      descriptor.slot = {isSampler ? exec::Table::SamplerHeap : exec::Table::ResourceHeap, 0, index.as<u32>()};
    } else if (const Node binding = node["DirectXBinding"]) {
      descriptor.slot.space = required(binding, "Space").as<u32>();
      descriptor.slot.index = required(binding, "Register").as<u32>();
    }
    return descriptor;
  }

  void readTable(const Node& set) {
    rejectOtherKeys(set, {"Resources"});
    std::vector<Descriptor>& table = pipeline_.tables.emplace_back();
    for (const Node& node : set["Resources"])
      (node["HeapIndex"] ? pipeline_.heap : table).push_back(readDescriptor(node));
  }

  std::optional<Descriptor> readRootArgument(const Node& node) {
    enum class Kind : u8 { Table, Constant, Descriptor };
    const auto kind = positionAmong<Kind>(required(node, "Kind"), {"DescriptorTable", "Constant", "RootDescriptor"});
    if (kind == Kind::Table)
      return std::nullopt;
    const bool isConstant = kind == Kind::Constant;
    const Descriptor descriptor =
        isConstant ? readBufferView(node, "ConstantBuffer") : readDescriptor(required(node, "Resource"));
    if (descriptor.elements.size() != 1) // Tests of the offload suite look for these words.
      cannotRun("Root {} cannot refer to resource arrays.", isConstant ? "constant" : "descriptor");
    return descriptor;
  }

  Expectation readExpectation(const Node& node) {
    using Rule = Expectation::Rule;
    rejectOtherKeys(node, {"Result", "Rule", "Actual", "Expected", "ULPT", "Epsilon", "DenormMode", "ZeroTolerance"});
    Expectation expectation{
        required(node, "Result").Scalar(),
        positionAmong<Rule>(required(node, "Rule"), {"BufferExact", "BufferFloatULP", "BufferFloatEpsilon"}),
        &bufferNamed(required(node, "Actual")), &bufferNamed(required(node, "Expected"))};
    if (expectation.rule == Rule::Exact)
      return expectation;

    const Format& format = expectation.actual->format;
    if (format.notation != Notation::Real || format.name != expectation.expected->format.name)
      cannotRun("result '{}' needs two buffers of one floating-point format", expectation.name);
    if (expectation.rule == Rule::Ulps)
      expectation.ulps = required(node, "ULPT").as<u64>();
    else
      expectation.epsilon = required(node, "Epsilon").as<double>();
    readIfPresent(node, "ZeroTolerance", expectation.zeroTolerance);
    enum class Denormals : u8 { Any, Flush, Preserve };
    Denormals denormals = Denormals::Any;
    chooseIfPresent(node, "DenormMode", {"Any", "FTZ", "Preserve"}, denormals);
    expectation.mayFlushDenormals = denormals == Denormals::Any;
    return expectation;
  }

  const Node& root_;
  Pipeline& pipeline_;
  std::vector<std::string> samplerNames_;
};

} // namespace

Pipeline::Pipeline(std::string yaml) {
  std::ranges::replace(yaml, '\t', ' '); // LLVM's YAML reader, which defines the format, takes tabs as indentation.
  try {
    YamlReader(YAML::Load(yaml), *this).read();
  } catch (const YAML::Exception& error) {
    cannotRun("line {}: {}", error.mark.line + 1, error.msg);
  }
}

} // namespace dxilc::testfile
