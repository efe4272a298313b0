// The attributes of an entry point.

#include "base/text.h"
#include "hlsl/sema/checker/stages/stages.h"

#include <bit>

namespace dxilc::sema::stages {
namespace {

template <class... Stages> constexpr u16 stageSet(Stages... stages) {
  return static_cast<u16>((0U | ... | (1U << static_cast<u32>(stages))));
}

struct AttributeRule {
  constexpr AttributeRule(AttributeKind attribute, u16 allowed, u16 required = 0, bool harmless = false)
      : kind(attribute), isHarmless(harmless), allowedIn(allowed), requiredIn(required) {}

  AttributeKind kind;
  /// Where it is not allowed, it draws a warning, and no error.
  bool isHarmless;
  u16 allowedIn;
  u16 requiredIn;
};

constexpr u16 onlyHull = stageSet(Stage::Hull), onlyGeometry = stageSet(Stage::Geometry);
constexpr u16 onlyNode = stageSet(Stage::Node), withTopology = stageSet(Stage::Hull, Stage::Mesh);
constexpr u16 withThreadGroups = stageSet(Stage::Compute, Stage::Mesh, Stage::Amplification);

constexpr AttributeRule attributeRules[] = {
    {AttributeKind::NumThreads, withThreadGroups | onlyNode, withThreadGroups},
    {AttributeKind::GroupSharedLimit, withThreadGroups | onlyNode},
    {AttributeKind::WaveSize, stageSet(Stage::Compute, Stage::Node)},
    {AttributeKind::ClipPlanes, stageSet(Stage::Vertex)},
    {AttributeKind::EarlyDepthStencil, stageSet(Stage::Pixel)},
    {AttributeKind::MaxVertexCount, onlyGeometry, onlyGeometry},
    {AttributeKind::Instance, onlyGeometry},
    {AttributeKind::Domain, stageSet(Stage::Hull, Stage::Domain)},
    {AttributeKind::PatchConstantFunc, onlyHull, onlyHull},
    {AttributeKind::OutputControlPoints, onlyHull, onlyHull},
    {AttributeKind::MaxTessFactor, onlyHull},
    {AttributeKind::Partitioning, onlyHull, 0, true},
    {AttributeKind::OutputTopology, withTopology, withTopology, true},
    {AttributeKind::NodeDispatchGrid, onlyNode},
    {AttributeKind::NodeId, onlyNode},
    {AttributeKind::NodeIsProgramEntry, onlyNode},
    {AttributeKind::NodeLaunch, onlyNode},
    {AttributeKind::NodeLocalRootArgumentsTableIndex, onlyNode},
    {AttributeKind::NodeMaxDispatchGrid, onlyNode},
    {AttributeKind::NodeMaxRecursionDepth, onlyNode},
    {AttributeKind::NodeShareInputOf, onlyNode},
};

class AttributeReader {
public:
  AttributeReader(const Context& cx, const Function& function, Stage stage)
      : diagnostics_(cx.userDiagnostics), target_(cx.options.target), function_(function), stage_(stage) {}

  const Attribute* find(AttributeKind kind) const { return sema::find(function_.attributes, kind); }

  void checkPresence() const {
    if (function_.stage && function_.stage != stage_)
      diagnostics_.fatal(find(AttributeKind::Shader)->loc, "'{}' is a {} shader, but the target is a {} shader",
                         function_.name, stageName(*function_.stage), stageName(stage_));
    for (const AttributeRule& rule : attributeRules) {
      if ((rule.requiredIn & stageSet(stage_)) && !find(rule.kind))
        diagnostics_.fatal(function_.loc, "{} shaders need the attribute [{}]", stageName(stage_),
                           spellingOf(rule.kind));
    }
    for (const AttributeRule& rule : attributeRules) {
      if (const Attribute* attribute = find(rule.kind); attribute && !(rule.allowedIn & stageSet(stage_)))
        refuse(*attribute, rule);
    }
  }

  ops::StageProperties properties() const {
    ops::StageProperties properties{.stage = stage_};
    if (stageSet(stage_) & (withThreadGroups | onlyNode))
      properties.threads = threads();
    properties.waveSize = waveSize();
    if (find(AttributeKind::GroupSharedLimit))
      properties.groupSharedLimit = integers(AttributeKind::GroupSharedLimit)[0];
    properties.earlyDepthStencil = find(AttributeKind::EarlyDepthStencil) != nullptr;
    properties.geometry.maxVertexCount = integers(AttributeKind::MaxVertexCount)[0];
    if (find(AttributeKind::Instance))
      properties.geometry.instanceCount = integers(AttributeKind::Instance)[0];
    properties.tessellation.domain = choice<ops::TessDomain>(AttributeKind::Domain, {"isoline", "tri", "quad"});
    if (stage_ == Stage::Hull)
      readHull(properties.tessellation);
    if (stage_ == Stage::Mesh)
      properties.mesh.topology = choice<ops::MeshTopology>(AttributeKind::OutputTopology, {"line", "triangle"});
    return properties;
  }

private:
  void refuse(const Attribute& attribute, const AttributeRule& rule) const {
    const bool inLibrary = target_.stage == Stage::Library;
    if ((inLibrary || target_.isVulkan()) && (rule.isHarmless || rule.kind == AttributeKind::NumThreads))
      return;
    if (!rule.isHarmless)
      diagnostics_.fatal(attribute.loc, "[{}] does not apply to {} shaders", spellingOf(rule.kind), stageName(stage_));
    diagnostics_.warning(Warning::IgnoredAttributes, attribute.loc, "[{}] is ignored in {} shaders",
                         spellingOf(rule.kind), stageName(stage_));
  }

  /// Zero for what is not given.
  std::array<u32, 3> integers(AttributeKind kind) const {
    std::array<u32, 3> values{};
    const Attribute* attribute = find(kind);
    for (size_t i = 0; attribute && i < attribute->arguments.size(); ++i)
      values[i] = static_cast<u32>(attribute->arguments[i].integer);
    return values;
  }

  /// The words name the enumerators from 1 on. Any other word is left for the validator to judge.
  template <class Enum> Enum choice(AttributeKind kind, std::initializer_list<std::string_view> words) const {
    const Attribute* attribute = find(kind);
    if (!attribute)
      return Enum::Undefined;
    const std::string_view word = attribute->arguments[0].text;
    const auto* found = std::ranges::find_if(words, [&](auto other) { return equalsIgnoringCase(word, other); });
    return found == words.end() ? Enum::Undefined : static_cast<Enum>(found - words.begin() + 1);
  }

  std::array<u32, 3> threads() const {
    constexpr u32 maxThreads = 1024;
    if (!find(AttributeKind::NumThreads))
      return {1, 1, 1};
    const std::array<u32, 3> size = integers(AttributeKind::NumThreads);
    if (std::ranges::min(size) == 0 || std::ranges::max(size) > maxThreads || size[0] * size[1] * size[2] > maxThreads)
      diagnostics_.fatal(function_.loc, "[numthreads({}, {}, {})] must give a group 1 to {} threads", size[0], size[1],
                         size[2], maxThreads);
    return size;
  }

  ops::WaveSize waveSize() const {
    const Attribute* attribute = find(AttributeKind::WaveSize);
    if (!attribute)
      return {};
    for (const AttributeArgument& size : attribute->arguments) {
      if (size.integer < 4 || size.integer > 128 || !std::has_single_bit(static_cast<u64>(size.integer)))
        diagnostics_.fatal(attribute->loc, "a wave size must be a power of two from 4 to 128");
    }
    const auto [min, max, preferred] = integers(AttributeKind::WaveSize);
    if (const u8 minor = max == 0 ? 6 : 8; !target_.shaderModel.atLeast(6, minor))
      diagnostics_.fatal(attribute->loc, "this form of [wavesize] needs shader model 6.{}", minor);
    if ((max != 0 && max < min) || (preferred != 0 && (preferred < min || preferred > max)))
      diagnostics_.fatal(attribute->loc, "wave sizes must be the least, the greatest, and one between them");
    return min == max ? ops::WaveSize{min} : ops::WaveSize{min, max, preferred};
  }

  void readHull(ops::TessellationProperties& hull) const {
    constexpr u32 maxControlPoints = 32;
    hull.inputControlPoints = 1;
    hull.outputControlPoints = integers(AttributeKind::OutputControlPoints)[0];
    if (hull.outputControlPoints == 0 || hull.outputControlPoints > maxControlPoints)
      diagnostics_.fatal(find(AttributeKind::OutputControlPoints)->loc, "a patch must have 1 to {} control points",
                         maxControlPoints);
    hull.partitioning = choice<ops::TessPartitioning>(AttributeKind::Partitioning,
                                                      {"integer", "pow2", "fractional_odd", "fractional_even"});
    hull.output =
        choice<ops::TessOutput>(AttributeKind::OutputTopology, {"point", "line", "triangle_cw", "triangle_ccw"});
    if (const Attribute* factor = find(AttributeKind::MaxTessFactor))
      hull.maxTessFactor = static_cast<float>(factor->arguments[0].real);
  }

  Diagnostics& diagnostics_;
  const Target& target_;
  const Function& function_;
  Stage stage_;
};

} // namespace

ops::StageProperties readAttributes(const Context& cx, const Function& function, Stage stage) {
  const AttributeReader attributes(cx, function, stage);
  attributes.checkPresence();
  return attributes.properties();
}

} // namespace dxilc::sema::stages
