// RUN: -T lib_6_6
template <class A> struct Left {};
template <class A> struct Right {};
template <class A, class B> struct Pair { uint x; };
template <class A> using Twice = Pair<Left<A>, Right<A> >;
template <class A> using Often = Twice<Twice<Twice<Twice<A> > > >;
export uint f(Often<Often<Often<uint> > > v) { return v.x; } // error: the symbol for this name is too large; the limits are 65536 characters and 256 levels of templates
