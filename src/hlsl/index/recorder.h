#pragma once

#include "base/hash_map.h"
#include "hlsl/index/meaning.h"
#include "hlsl/sema/observer.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace dxilc::index {

struct Mention {
  SourceLoc loc;
  bool declares;
  Meaning meaning;
};

/// The components of each constant, by the name in its declaration.
using ConstantValues = HashMap<SourceLoc, std::span<const sema::Number>>;

/// Writes down what the checker says of each name.
class Recorder final : public sema::Observer {
public:
  /// A name that a call resolved stands for that one function, and any other for all of its overloads.
  std::vector<Mention> takeMentions();

  /// Pairs of declarations of one thing.
  std::vector<std::pair<SourceLoc, SourceLoc>> redeclarations;
  ConstantValues constants;

private:
  struct Lookup {
    SourceLoc loc;
    Symbol name;
    bool declares;
    sema::Entity entity;
  };

  void declared(Symbol name, const sema::Entity& entity) override;
  void redeclared(SourceLoc earlier, SourceLoc later) override { redeclarations.emplace_back(earlier, later); }
  void lookedUp(sema::Context& cx, const syntax::Name& name, const sema::Entity& entity, sema::Scope* scope) override;
  void selected(sema::Context& cx, const sema::Type* object, const syntax::Name& member) override;
  void called(const syntax::CallExpr& written, const sema::Expr& call) override;
  void finished(sema::Context& cx) override;

  /// These become mentions last, when the checker knows all about their entities.
  std::vector<Lookup> lookups_;
  std::vector<Mention> mentions_;
  boost::unordered_flat_set<SourceLoc> resolvedCalls_;
};

} // namespace dxilc::index
