#pragma once

// The functions of <cmath> whose last bit differs between C libraries. Constants fold with these, so that every host
// writes the same bytes. A normal result is the nearest double, unless the true one is all but halfway between two.

namespace dxilc::elementary {

double exp(double x);
double exp2(double x);
double log(double x);
double log2(double x);
double log10(double x);
double pow(double x, double y);

double sinh(double x);
double cosh(double x);
double tanh(double x);

double sin(double x);
double cos(double x);
double tan(double x);

double asin(double x);
double acos(double x);
double atan(double x);
double atan2(double y, double x);

} // namespace dxilc::elementary
