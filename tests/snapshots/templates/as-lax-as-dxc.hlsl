// RUN: -T lib_6_3
// Template libraries rely on each of these.
template <class A, class B> static const bool same = false;
template <uint N> struct NeverUsed { static const bool value = same<N, 1>; };

template <class T> using Marked [[vk::ext_decorate(1)]] = T;

// A template with no definition lets a specialisation deduce a number of another type.
template <int N> struct Count {};
template <class T> struct Length;
template <uint N> struct Length<Count<N> > { static const uint value = N; };
_Static_assert(Length<Count<3> >::value == 3, "");

export int stamped() {
  const int table[2] = {1, 2};
  int sum = 0;
  do {
    if (0 >= 2) break;
    sum += table[0];
    if (2 >= 2) break;
    sum += table[2];
  } while (false);
  return sum;
}
