#include "run/exec/error.h"
#include "run/exec/handlers.h"
#include "run/exec/texture.h"
#include "run/exec/wave.h"

#include <cmath>

namespace dxilc::exec {
namespace {

/// Where an operation has each of its operands, or 0. All start with a texture, a sampler and the coordinates.
struct SampleForm {
  enum class Result : u8 { Filtered, Gathered, GatheredRaw, Level };

  Result result = Result::Filtered;
  /// The level of detail comes from the quad.
  bool isImplicit = false;
  u8 coordinateCount = 4;
  u8 offsetCount = 3;
  u8 channel = 0;
  u8 reference = 0;
  u8 level = 0;
  u8 bias = 0;
  u8 gradients = 0;
  u8 clamp = 0;
};

/// One lane's part in a sampling operation.
class SampleRequest {
public:
  SampleRequest(Wave& wave, const Step& step, const SampleForm& form, u32 lane)
      : wave_(wave), step_(step), form_(form), lane_(lane), sampler_(wave.device.open(operand(1)).resource->sampler),
        filter_(makeFilter()) {}

  Texel run() const {
    switch (form_.result) {
    case SampleForm::Result::Gathered: return filter_.gather(operand(form_.channel) % 4, step_.type);
    case SampleForm::Result::GatheredRaw: return filter_.gatherRaw(step_.type);
    case SampleForm::Result::Level: return {bitsOfFloat(operand(form_.clamp) ? filter_.clampLevel(level()) : level())};
    default: return filter_.sample(form_.clamp ? std::fmax(level(), real(form_.clamp)) : level(), step_.type);
    }
  }

private:
  static constexpr u32 firstCoordinate = 2, firstOffset = 6;

  u64 operand(u32 index) const { return wave_[step_.in[index]][lane_]; }
  double real(u32 index) const { return asFloat(operand(index)); }
  double realOrZero(u32 index) const { return index != 0 ? real(index) : 0; }

  TextureFilter makeFilter() const {
    const View& texture = wave_.device.open(operand(0));
    if (!ops::isTexture(texture.properties.kind))
      refuse("the shader samples {}, which it does not declare as a texture", texture.slot.name());
    std::array<double, 4> coordinates{};
    for (u32 i = 0; i < form_.coordinateCount; ++i)
      coordinates[i] = real(firstCoordinate + i);
    std::array<i32, 3> offsets{};
    for (u32 i = 0; i < form_.offsetCount; ++i)
      offsets[i] = static_cast<i32>(operand(firstOffset + i));
    const auto reference = form_.reference ? std::optional(real(form_.reference)) : std::nullopt;
    return {*texture.resource, sampler_, texture.properties.kind, coordinates, offsets, reference};
  }

  double level() const {
    if (!form_.isImplicit && !form_.gradients)
      return realOrZero(form_.level) + sampler_.lodBias;
    Point x;
    Point y;
    for (u32 axis = 0; axis < 3; ++axis) {
      const std::array<double, 2> gradient =
          form_.isImplicit ? quadGradient(wave_, step_.in[firstCoordinate + axis], lane_)
                           : std::array{real(form_.gradients + axis), real(form_.gradients + 3 + axis)};
      x[axis] = gradient[0];
      y[axis] = gradient[1];
    }
    return filter_.levelFor(x, y) + realOrZero(form_.bias) + sampler_.lodBias;
  }

  Wave& wave_;
  const Step& step_;
  const SampleForm& form_;
  u32 lane_;
  const Sampler& sampler_;
  TextureFilter filter_;
};

/// A GPU may choose any level where a quad is divided. A plain run takes the first, and a jittered one keeps no value.
void forgetDividedQuads(Wave& wave, const Step& step) {
  LaneMask divided = 0;
  for (const u32 lane : wave.lanes())
    divided |= (wave.active() >> (lane & ~3U) & 15) == 15 ? 0 : laneBit(lane);
  for (const Register target : step.out)
    wave.setUndefined(target, wave.undefinedIn(target) | divided);
}

void sampleLanes(Wave& wave, const Step& step, const SampleForm& form) {
  for (const u32 lane : wave.lanes()) {
    const Texel texel = SampleRequest(wave, step, form, lane).run();
    wave.setResults(step, lane, std::array{texel[0], texel[1], texel[2], texel[3], u64{1}});
  }
  wave.propagateUndefined(step);
  if (form.isImplicit && wave.device.options.jitterSeed != 0)
    forgetDividedQuads(wave, step);
}

template <SampleForm Form> void sampleAs(Wave& wave, const Step& step) { sampleLanes(wave, step, Form); }

} // namespace

Handler sampleHandler(ops::Opcode opcode) {
  using enum ops::Opcode;
  using Form = SampleForm;
  using enum Form::Result;
  switch (opcode) {
  case Sample: return sampleAs<Form{.isImplicit = true, .clamp = 9}>;
  case SampleBias: return sampleAs<Form{.isImplicit = true, .bias = 9, .clamp = 10}>;
  case SampleLevel: return sampleAs<Form{.level = 9}>;
  case SampleGrad: return sampleAs<Form{.gradients = 9, .clamp = 15}>;
  case SampleCmp: return sampleAs<Form{.isImplicit = true, .reference = 9, .clamp = 10}>;
  case SampleCmpLevelZero: return sampleAs<Form{.reference = 9}>;
  case SampleCmpLevel: return sampleAs<Form{.reference = 9, .level = 10}>;
  case SampleCmpGrad: return sampleAs<Form{.reference = 9, .gradients = 10, .clamp = 16}>;
  case SampleCmpBias: return sampleAs<Form{.isImplicit = true, .reference = 9, .bias = 10, .clamp = 11}>;
  case TextureGather: return sampleAs<Form{.result = Gathered, .offsetCount = 2, .channel = 8}>;
  case TextureGatherCmp: return sampleAs<Form{.result = Gathered, .offsetCount = 2, .channel = 8, .reference = 9}>;
  case TextureGatherRaw: return sampleAs<Form{.result = GatheredRaw, .offsetCount = 2}>;
  case CalculateLOD:
    return sampleAs<Form{.result = Level, .isImplicit = true, .coordinateCount = 3, .offsetCount = 0, .clamp = 5}>;
  default: return nullptr;
  }
}

} // namespace dxilc::exec
