// RUN: -T lib_6_6
struct Unrelated { int other; void method() {} };
struct S {
  int count;
  void method() {}
  static void shared_() { method(); } // error: the method 'method' needs an object of type 'S'
};
void f(S s, float4 v, Texture2D image) {
  s.Unrelated::other = 1; // error: 'Unrelated' is not a base of 'S'
  s.missing = 1; // error: 'missing' is not a member of 'S'
  S::count = 1; // error: 'count' is a field of 'S', and needs an object
  S::method(); // error: the method 'method' needs an object of type 'S'
  v.length(); // error: 'float4' has no method named 'length'
  image.width = 1; // error: 'Texture2D<float4>' has no field named 'width'
  dx::HitObject::IsHit(); // error: the method 'IsHit' needs an object
}
