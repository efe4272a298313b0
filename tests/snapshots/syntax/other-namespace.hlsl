// RUN: -T lib_6_9
namespace lighting {
namespace detail { float falloff(float x) { return x; } }
struct Light { float range; };
}
namespace shadows {}
enum class Mode { Soft };

float f() {
  Light light; // error: there is no type named 'Light'; did you mean 'lighting::Light'?
  HitObject hit; // error: there is no type named 'HitObject'; did you mean 'dx::HitObject'?
  Mode mode = Soft; // error: 'Soft' is not declared; did you mean 'Mode::Soft'?
  return falloff(1) + shadows::falloff(2); // error: 'falloff' is not declared; did you mean 'lighting::detail::falloff'? // error: 'falloff' is not a member of 'shadows'; did you mean 'lighting::detail::falloff'?
}
