// RUN: -T lib_6_6 -ferror-limit=0
struct Light { float3 color; float range; };
float attenuate(float distance, float range);

float unfinished(Light light) { // note: tried 'float unfinished(Light)', which takes fewer arguments
  float range = light. // error: expected the name of a member after this
  float scale = attenuate(range, ; // error: expected an expression, but found ';'
  light.color. // error: expected the name of a member after this
  if (range > scale { // error: expected ')', but found '{'
    return light.rnage; // error: 'rnage' is not a member of 'Light'; did you mean 'range'?
  }
  for (int i = 0; i < ; ++i) { // error: expected an expression, but found ';'
    scale += i.z; // error: 'z' is not a swizzle of 'int': a component is out of range
  }
  sca // error: the expression needs a ';' at its end
  float last = scale * range // error: the declaration needs a ';' at its end
  return last + missing; // error: 'missing' is not declared
}

float badHead(float a, float b c, float d) { // error: expected ')', but found 'c'
  return a + d + alsoMissing; // error: 'alsoMissing' is not declared
}

float openHead(float a // error: expected ')' after this
{
  a // error: the expression needs a ';' at its end
  a = 2;
  return a.y; // error: 'y' is not a swizzle of 'float': a component is out of range
}

float lostSize 4]; // error: the declaration needs a ';' at its end
enum Mode { Off, On Auto }; // error: expected '}', but found 'Auto'
static const float3 axis = { 1, 0 0 }; // error: expected '}', but found '0'
static const string name = "no end; // error: this literal has no closing "

float usesThem() {
  return badHead(1, 2, 3) + lostSize[1] + Auto + axis.x + unfinished(1, 2, 3, 4).y.z + axis.w; // error: no overload of 'unfinished' takes (literal int, literal int, literal int, literal int) // error: 'w' is not a swizzle of 'float3': a component is out of range
}
