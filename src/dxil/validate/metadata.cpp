#include "dxil/validate/checks.h"

#include <algorithm>

// The rules for the module as a whole: its target, its versions and its named metadata.

namespace dxilc::validate {
namespace {

constexpr u8 newestModel = previewShaderModel.minor, newestValidator = newestModel;

constexpr std::string_view knownNamedMetadata[] = {"llvm.ident",     "llvm.module.flags",       "dx.version",
                                                   "dx.valver",      "dx.shaderModel",          "dx.resources",
                                                   "dx.entryPoints", "dx.viewIdState",          "dx.typeAnnotations",
                                                   "dx.targetTypes", "dx.dxrPayloadAnnotations"};

u8 firstModelOf(Stage stage) {
  if (stage == Stage::Mesh || stage == Stage::Amplification)
    return 5;
  if (stage == Stage::Node)
    return 8;
  if (isRayStage(stage))
    return 3;
  return stage == Stage::Library ? 1 : 0;
}

void checkVersions(Context& context) {
  const dxil::Shader& shader = context.shader;
  const Version model = shader.shaderModel;
  const bool offline = shader.isLibrary() && model.minor == offlineMinorVersion;
  if (model.major != 6 || model.minor < firstModelOf(shader.stage) || (model.minor > newestModel && !offline) ||
      profilePrefixOf(shader.stage).empty())
    context.fail(Rule::SmName, {}, "there is no {} shader model {}.{}", stageName(shader.stage), model.major,
                 model.minor);
  else if (!offline && shader.dxilVersion != Version{1, model.minor})
    context.fail(Rule::SmDxilVersion, {}, "shader model 6.{0} needs DXIL version 1.{0}, not {1}.{2}", model.minor,
                 shader.dxilVersion.major, shader.dxilVersion.minor);
  if (shader.validatorVersion.major != 1 || shader.validatorVersion.minor > newestValidator)
    context.fail(Rule::MetaVersionSupported, {}, "the validator version is {}.{}, but must be from 1.0 to 1.{}",
                 shader.validatorVersion.major, shader.validatorVersion.minor, newestValidator);
}

struct Feature {
  dxil::ShaderFlag flag;
  u8 model;
  std::string_view name;
};

/// The features that no one operation stands for.
constexpr Feature modelFeatures[] = {
    {dxil::ShaderFlag::Barycentrics, 1, "SV_Barycentrics"},
    {dxil::ShaderFlag::ShadingRate, 4, "SV_ShadingRate"},
    {dxil::ShaderFlag::WriteableMSAATextures, 7, "a writable multisampled texture"},
    {dxil::ShaderFlag::SampleCmpGradientOrBias, 8, "a level of detail from a comparison sampler"}};

void checkFeatureModels(Context& context) {
  const dxil::Shader& shader = context.shader;
  for (const dxil::EntryPoint& entry : shader.entryPoints) {
    const auto require = [&](u8 model, std::string_view feature) {
      if (!context.atLeast(model))
        context.fail(Rule::SmIncompatibleShaderModel, {entry.loc}, "{} needs shader model 6.{}", feature, model);
    };
    require(firstModelOf(entry.stage), "this stage");
    // A library's flags do not say which of its functions has the feature.
    if (shader.isLibrary())
      continue;
    if (context.native16Bit() && shader.has(dxil::ShaderFlag::LowPrecisionPresent))
      require(2, "a 16-bit type");
    for (const Feature& feature : modelFeatures)
      if (shader.has(feature.flag))
        require(feature.model, feature.name);
  }
}

} // namespace

void checkMetadata(Context& context) {
  checkVersions(context);
  checkFeatureModels(context);
  if (context.module.triple != dxil::targetTriple)
    context.fail(Rule::MetaTarget, {}, "the target is '{}', but must be '{}'", context.module.triple,
                 dxil::targetTriple);
  for (const dxil::NamedMetadata& list : context.module.namedMetadata)
    if (std::ranges::find(knownNamedMetadata, list.name) == std::end(knownNamedMetadata))
      context.fail(Rule::MetaKnown, {}, "a DXIL program cannot have the metadata !{}", list.name);
  if (context.shader.hasUnknownTags)
    context.fail(Rule::MetaWellFormed, {}, "a list in the metadata has a tag that DXIL does not define");
}

} // namespace dxilc::validate
