#include "dxil/container/bytes.h"
#include "dxil/container/part_layouts.h"
#include "dxil/listing/sections.h"

#include <utility>

namespace dxilc::listing {
namespace {

using container::ByteReader;
using container::RuntimeInfo;
using container::SignatureRow;

// clang-format off
constexpr std::string_view featureNames[] = {
    "Double-precision floating point", "Raw and Structured buffers", "UAVs at every shader stage", "64 UAV slots",
    "Minimum-precision data types", "Double-precision extensions for 11.1", "Shader extensions for 11.1",
    "Comparison filtering for feature level 9", "Tiled resources", "PS Output Stencil Ref", "PS Inner Coverage",
    "Typed UAV Load Additional Formats", "Raster Ordered UAVs",
    "SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer", "Wave level operations",
    "64-Bit integer", "View Instancing", "Barycentrics", "Use native low precision", "Shading Rate",
    "Raytracing tier 1.1 features", "Sampler feedback", "64-bit Atomics on Typed Resources",
    "64-bit Atomics on Group Shared", "Derivatives in mesh and amplification shaders",
    "Resource descriptor heap indexing", "Sampler descriptor heap indexing", "Wave Matrix",
    "64-bit Atomics on Heap Resources", "Advanced Texture Ops", "Writeable MSAA Textures",
    "SampleCmp with gradient or bias", "Extended command info"};
constexpr std::string_view optionalFeatureNames[] = {"Function uses derivatives", "Function requires visible group"};

/// Indexed by D3D_NAME, which resumes at 64 with the outputs of a pixel shader.
constexpr std::string_view systemValueNames[] = {
    "", "POS", "CLIPDST", "CULLDST", "RTINDEX", "VPINDEX", "VERTID", "PRIMID", "INSTID", "FFACE", "SAMPLE", "QUADEDGE",
    "QUADINT", "TRIEDGE", "TRIINT", "LINEDET", "LINEDEN", "", "", "", "", "", "", "BARYCEN", "SHDINGRATE", "CULLPRIM"};
constexpr std::string_view pixelValueNames[] = {
    "TARGET", "DEPTH", "COVERAGE", "DEPTHGE", "DEPTHLE", "STENCILREF", "INNERCOV"};
constexpr std::string_view pixelRegisterNames[] = {"", "oDepth", "oMask", "oDepthGE", "oDepthLE", "    oStencilRef"};
constexpr std::string_view registerTypeNames[] = {
    "", "uint", "int", "float", "uint16", "int16", "fp16", "uint64", "int64", "double"};

constexpr std::string_view domainNames[] = {"", "isoline", "tri", "quad"};
constexpr std::string_view tessellatorOutputNames[] = {"", "point", "line", "triangle_cw", "triangle_ccw"};
constexpr std::string_view inputPrimitiveNames[] = {"", "point", "line", "triangle", "", "", "lineadj", "triangleadj"};
constexpr std::string_view streamTopologyNames[] = {"", "point", "", "line", "", "triangle"};
constexpr std::string_view meshTopologyNames[] = {"undefined", "line", "triangle"};
// clang-format on

constexpr u32 firstOptionalFeature = 40;
constexpr u32 firstPixelValue = 64, primitiveIdValue = 7;

void listFeatureBits(std::string& out, u64 bits, std::span<const std::string_view> names) {
  for (size_t bit = 0; bit < names.size(); ++bit)
    if (bits >> bit & 1)
      comment(out, "       {}", names[bit]);
  comment(out, "");
}

void listRow(std::string& out, const SignatureRow& row, std::string_view name, bool isInput) {
  const u32 used = static_cast<u8>(isInput ? row.accessMask : ~row.accessMask);
  const u32 pixelValue = row.systemValue - firstPixelValue;
  const std::string_view systemValue =
      nameIn(systemValueNames, row.systemValue, nameIn(pixelValueNames, pixelValue, "NONE"));
  const std::string_view format = nameIn(registerTypeNames, row.componentType, "unknown");
  if (row.registerIndex != ~0U)
    return comment(out, " {} {:5}   {} {:8}{:>9}{:>8}   {}", name, row.semanticIndex, componentLetters(row.mask, " "),
                   row.registerIndex, systemValue, format, componentLetters(used, " "));
  const std::string_view special =
      nameIn(pixelRegisterNames, pixelValue, row.systemValue == primitiveIdValue ? "primID" : "special");
  comment(out, " {} {:5}    N/A{:>9}{:>9}{:>8}{:>7}", name, row.semanticIndex, special, systemValue, format,
          used ? "YES" : "NO");
}

/// The start of PSV0, in whichever version the part has.
class PipelineStateLister {
public:
  PipelineStateLister(std::string& out, const container::Part& part)
      : out_(out), reader_(part), size_(reader_.read<u32>(0, what)) {
    std::memcpy(&info_, reader_.slice(sizeof size_, size_, what).data(), std::min<size_t>(size_, sizeof info_));
  }

  void list(Stage stage) {
    out_ += ";\n; Pipeline Runtime Information: \n;\n;PSVRuntimeInfo:\n";
    listStage(hasVersion(1) ? static_cast<Stage>(info_.stage) : stage);
    if (info_.minWaveSize == info_.maxWaveSize) {
      comment(out_, " WaveSize={}", info_.minWaveSize);
    } else {
      comment(out_, " MinimumExpectedWaveLaneCount: {}", info_.minWaveSize);
      comment(out_, " MaximumExpectedWaveLaneCount: {}", info_.maxWaveSize);
    }
    if (hasVersion(1))
      listSignatureSizes();
    if (hasVersion(3))
      comment(out_, " EntryFunctionName: {}", entryName());
    comment(out_, "");
  }

private:
  static constexpr std::string_view what = "the pipeline state";

  bool hasVersion(u32 version) const { return size_ >= container::runtimeInfoSizes[version]; }

  /// The strings follow the resources.
  std::string_view entryName() const {
    u64 at = sizeof size_ + size_;
    const auto take = [&] { return reader_.read<u32>(std::exchange(at, at + sizeof(u32)), what); };
    if (const u64 resourceCount = take(); resourceCount != 0) {
      const u64 recordSize = take();
      at += resourceCount * recordSize;
    }
    take();
    return reader_.string(at + info_.entryName, "the entry point's name");
  }

  void listFlag(std::string_view name, u32 word) { comment(out_, " {}={:d}", name, (word & 0xff) != 0); }

  void listStage(Stage stage) {
    const std::array<u32, 4>& words = info_.stageInfo;
    switch (stage) {
    case Stage::Vertex: comment(out_, " Vertex Shader"); return listFlag("OutputPositionPresent", words[0]);
    case Stage::Pixel:
      comment(out_, " Pixel Shader");
      listFlag("DepthOutput", words[0]);
      return listFlag("SampleFrequency", words[0] >> 8);
    case Stage::Hull:
      comment(out_, " Hull Shader");
      comment(out_, " InputControlPointCount={}", words[0]);
      comment(out_, " OutputControlPointCount={}", words[1]);
      comment(out_, " Domain={}", nameIn(domainNames, words[2]));
      return comment(out_, " OutputPrimitive={}", nameIn(tessellatorOutputNames, words[3]));
    case Stage::Domain:
      comment(out_, " Domain Shader");
      comment(out_, " InputControlPointCount={}", words[0]);
      return listFlag("OutputPositionPresent", words[1]);
    case Stage::Geometry: return listGeometry(words);
    case Stage::Compute: comment(out_, " Compute Shader"); return listGroup();
    case Stage::Amplification: comment(out_, " Amplification Shader"); return listGroup();
    case Stage::Mesh:
      comment(out_, " Mesh Shader");
      if (hasVersion(1))
        comment(out_, " MeshOutputTopology={}", nameIn(meshTopologyNames, info_.stageDetail >> 8));
      return listGroup();
    default: return;
    }
  }

  void listGeometry(const std::array<u32, 4>& words) {
    constexpr auto firstPatch = static_cast<u32>(ops::InputPrimitive::Patch1);
    comment(out_, " Geometry Shader");
    if (words[0] >= firstPatch && words[0] <= static_cast<u32>(ops::InputPrimitive::Patch32))
      comment(out_, " InputPrimitive=patch{}", words[0] - firstPatch + 1);
    else
      comment(out_, " InputPrimitive={}", nameIn(inputPrimitiveNames, words[0]));
    comment(out_, " OutputTopology={}", nameIn(streamTopologyNames, words[1]));
    comment(out_, " OutputStreamMask={}", words[2]);
    listFlag("OutputPositionPresent", words[3]);
  }

  void listGroup() {
    if (hasVersion(2))
      comment(out_, " NumThreads=({},{},{})", info_.threads[0], info_.threads[1], info_.threads[2]);
    if (hasVersion(4))
      comment(out_, " NumBytesGroupSharedMemory: {}", info_.groupSharedBytes);
  }

  void listSignatureSizes() {
    comment(out_, " UsesViewID: {}", info_.usesViewId != 0);
    comment(out_, " SigInputElements: {}", info_.elementCounts[0]);
    comment(out_, " SigOutputElements: {}", info_.elementCounts[1]);
    comment(out_, " SigPatchConstOrPrimElements: {}", info_.elementCounts[2]);
    comment(out_, " SigInputVectors: {}", info_.inputRegisters);
    for (size_t stream = 0; stream < info_.outputRegisters.size(); ++stream)
      comment(out_, " SigOutputVectors[{}]: {}", stream, info_.outputRegisters[stream]);
  }

  std::string& out_;
  ByteReader reader_;
  u32 size_;
  RuntimeInfo info_{};
};

} // namespace

void listFeatures(std::string& out, const container::Part& part) {
  const auto bits = ByteReader(part).read<u64>(0, "the feature flags");
  if (bits == 0)
    return;
  out += ";\n; Note: shader requires additional functionality:\n";
  listFeatureBits(out, bits, featureNames);
  if (bits >> firstOptionalFeature == 0)
    return;
  out += "; Note: shader has optional feature flags set:\n";
  listFeatureBits(out, bits >> firstOptionalFeature, optionalFeatureNames);
}

void listSignaturePart(std::string& out, std::string_view title, const container::Part& part) {
  const ByteReader reader(part);
  const auto [count, offset] = reader.read<std::array<u32, 2>>(0, "the signature's header");
  const std::vector<SignatureRow> rows = reader.readArray<SignatureRow>(offset, count, "the signature");
  appendFormat(out, ";\n; {} signature:\n;\n", title);
  out += "; Name                 Index   Mask Register SysValue  Format   Used\n"
         "; -------------------- ----- ------ -------- -------- ------- ------\n";
  const bool hasStreams =
      std::any_of(rows.begin(), rows.end(), [](const SignatureRow& row) { return row.stream != 0; });
  for (const SignatureRow& row : rows) {
    const std::string_view name = reader.string(row.nameOffset, "a semantic's name");
    listRow(out, row, hasStreams ? fmt::format("m{}:{:17}", row.stream, name) : fmt::format("{:20}", name),
            part.kind == container::PartKind::InputSignature);
  }
  out += rows.empty() ? "; no parameters\n" : ";\n";
}

void listPipelineState(std::string& out, const container::Part& part, Stage stage) {
  PipelineStateLister(out, part).list(stage);
}

} // namespace dxilc::listing
