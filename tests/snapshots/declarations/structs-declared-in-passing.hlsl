// RUN: -T lib_6_6
void first(struct P p);
void second(P p);
struct P { using T = int; T a; };
void first(P p) { P::T x = p.a; }
