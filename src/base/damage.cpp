#include "base/damage.h"

#include <algorithm>

namespace dxilc {

void Damage::add(SourceRange tokens, Degree degree) {
  const size_t end = indexOfToken(tokens.last) + 1;
  degrees_.resize(std::max(degrees_.size(), end));
  for (size_t index = indexOfToken(tokens.first); index < end; ++index)
    degrees_[index] = std::max(degrees_[index], degree);
}

void Damage::doubtName(Symbol name) {
  names_.resize(std::max<size_t>(names_.size(), indexOf(name) + 1));
  names_[indexOf(name)] = true;
}

void Damage::doubtAllNamesFrom(SourceLoc token) { firstAfterLoss_ = std::min(firstAfterLoss_, indexOfToken(token)); }

bool Damage::touches(SourceRange tokens) const {
  const size_t end = std::min<size_t>(degrees_.size(), indexOfToken(tokens.last) + 1);
  for (size_t index = indexOfToken(tokens.first); index < end; ++index)
    if (degrees_[index] != Degree::None)
      return true;
  return false;
}

bool Damage::doubtsName(Symbol name, SourceLoc token) const {
  return at(token) == Degree::Everything || doubtsAllNamesAt(token) ||
         (indexOf(name) < names_.size() && names_[indexOf(name)]);
}

} // namespace dxilc
