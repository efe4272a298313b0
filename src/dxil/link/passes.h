#pragma once

// What turns merged code into a library for one shader model. It only makes the code valid: a library is not optimised
// again. A pass may leave globals that nothing uses.

#include "base/diagnostics.h"
#include "base/hash_map.h"
#include "dxil/link/library.h"

namespace dxilc::link {

/// For some variables, the one that is to take its place. That one has no array of arrays.
using Reshapes = HashMap<ValueId, ValueId>;

/// The resource that each variable holds, or null.
class ResourceVariables {
public:
  ResourceVariables(Decoded& library, const Reshapes& standIns);

  dxil::Resource* find(ValueId variable) const {
    const auto found = resources_.find(variable);
    return found != resources_.end() ? found->second : nullptr;
  }

private:
  HashMap<ValueId, dxil::Resource*> resources_;
};

// calls.cpp

/// Gives each argument and result the type of the function that is called, where only the names of structs differ.
void castArguments(dxil::Module& module, ValueId function);
void dropDebugInformation(dxil::Module& module, ValueId function);
/// Expands in place each call of a defined function that is not [noinline], or that takes a resource.
/// Returns whether there was any. Reports recursion.
bool expandCalls(dxil::Module& module, Diagnostics& diagnostics);

// arrays.cpp

/// Adds a flat variable for each that is an array of arrays, but for the resources.
void flattenVariables(dxil::Module& module, const ResourceVariables& resources, Reshapes& reshapes);
/// Turns accesses to the variables, and if asked to local arrays of arrays, into accesses to what takes their place.
void reshapeAccesses(dxil::Module& module, ValueId function, const Reshapes& reshapes, bool flattensLocals);

// stored_handles.cpp

/// Makes each handle from its resource's variable, where lib_6_x passes it through memory, selects or phis.
/// Needs: expanded calls. Returns false if one of several resources may reach an access.
bool resolveStoredHandles(dxil::Module& module, ValueId function, const ResourceVariables& resources, bool isShader);

// models.cpp

/// Gives the making of handles the form of the shader model, and the types of their variables.
void adaptHandles(dxil::Module& module, ValueId function, const ResourceVariables& resources, Version model);
/// Records the counters and 64-bit atomics that a function used through its parameters.
void noteResourceUses(dxil::Module& module, ValueId function, const ResourceVariables& resources);
void dropLifetimeMarkers(dxil::Module& module, ValueId function);

// scalars.cpp

/// Computes lane by lane what only shader model 6.9 computes with vectors.
void scalarize(dxil::Module& module, ValueId function);

} // namespace dxilc::link
