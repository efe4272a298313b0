// RUN: -T lib_6_9
interface Shape {};
struct Textured { Texture2D image; };
static int open[]; // error: 'open' cannot be declared as 'int[]': an array needs a size or an initialiser, unless it is a global array of resources
RaytracingShaderConfig config; // error: 'config' cannot be declared as 'RaytracingShaderConfig': a subobject must be a global with an initialiser
static Shape shape; // error: 'shape' cannot be declared as 'Shape': an interface has no values
ConstantBuffer<Textured> materials[2]; // error: 'materials' cannot be declared as 'ConstantBuffer<Textured>[2]': the contents of an array of buffers cannot hold objects
RayQuery<0> uniformQuery; // error: 'uniformQuery' cannot be declared as 'RayQuery<0>': a global that is not static cannot hold such an object
groupshared RayQuery<0> sharedQuery; // error: 'sharedQuery' cannot be declared as 'RayQuery<0>': groupshared memory cannot hold such an object
vector<float, 8> wide; // error: 'wide' cannot be declared as 'vector<float, 8>': a constant buffer cannot hold a vector of more than four components
float ignored = 1; // warning: the initialiser of 'ignored' is ignored, because it is not static
void f() {
  string text = "a"; // error: a string must be declared at the top level
  float depth : SV_Depth; // error: a local variable cannot have a semantic
}
