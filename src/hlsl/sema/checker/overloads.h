#pragma once

// Choosing among a user's functions of one name.

#include "hlsl/sema/checker/dependent.h"
#include "hlsl/sema/conversion.h"

namespace dxilc::sema {

struct CallSite {
  const syntax::Name& name;
  Exprs arguments;
  /// Null if none is written.
  const Expr* object = nullptr;
};

/// HLSL adds up the costs of the arguments, and the cheapest function wins. Ties are broken as in C++.
class OverloadChoice {
public:
  OverloadChoice(Context& cx, const CallSite& site) : cx_(cx), site_(site) {}

  /// False after an error in the template arguments, or if they are dependent.
  bool start();
  void consider(const Link<Overload>* overloads, bool isLastResort = false);
  /// Adds the functions of the namespaces that the arguments' types belong to, as far as the horizon.
  void considerAssociated(u32 horizon);
  bool hasCandidates() const { return !tried_.empty(); }
  /// Null after an error.
  FunctionInfo* finish();

private:
  struct Candidate {
    FunctionInfo* function;
    /// Found only through a built-in type. It must be cheaper than the others to win.
    bool isLastResort;
  };

  FunctionInfo* signatureOf(const Overload& overload);
  bool countFits(const FunctionInfo& function) const;
  ConversionCost costOf(const FunctionInfo& function, size_t position) const;
  void rank(Candidate candidate);
  bool canWriteArguments(const FunctionInfo& function) const;
  bool isBetter(const Candidate& first, const Candidate& second) const;
  std::string spellArgumentTypes() const;
  void explain(const Overload& overload);
  void reportNoMatch();

  Context& cx_;
  const CallSite& site_;
  TemplateValueList explicitValues_;
  SmallVector<const Link<Overload>*, 2> tried_;
  SmallVector<Candidate, 2> cheapest_;
  ConversionCost cost_ = noConversion;
};

bool isGroupShared(const Expr* place);

} // namespace dxilc::sema
