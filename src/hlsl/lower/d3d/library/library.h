#pragma once

#include "hlsl/lower/d3d/record_memory.h"

namespace dxilc::lower::d3d {

/// What the functions of a library share.
class Library {
public:
  /// A local or a parameter whose shape other shaders and libraries see. Objects of one type have one LLVM type.
  ir::Object describeRecord(const Unit& unit, const Type* type, ir::Storage storage, SourceLoc loc);
  /// A matrix of bools that passes as a value has rows of i1, where one in memory has i32.
  const ir::RecordType* shapeOfBoolMatrixValue(const Unit& unit, const Type* type);
  /// Declares such a local.
  ir::ObjectId makeTemporary(Context& context, const Type* type);
  /// The one object that stands for all node records of a type.
  ir::ObjectId nodeRecord(Context& context, const Type* type);
  /// The one range that stands for all resources of a type that other libraries give.
  Value passedRange(Context& context, const Type* resource);

  /// Records the payload qualifiers of a struct that is used as a ray's payload, if it has any.
  void notePayload(const Unit& unit, const Type* type);

  /// What a call of the function refers to, or None.
  ir::FunctionId& callTarget(const sema::Function& function) {
    return callTargets_.emplace(&function, ir::FunctionId::None).first->second;
  }

private:
  const ir::RecordType* shapeOf(const Unit& unit, const Type* type);
  void notePayload(const Unit& unit, const Type* type, const ir::RecordType* shape);

  HashMap<const Type*, const ir::RecordType*> shapes_, boolMatrixValues_;
  HashMap<const Type*, ir::ObjectId> nodeRecords_;
  HashMap<const Type*, u32> passedRanges_;
  HashMap<const Type*, bool> payloads_;
  HashMap<const sema::Function*, ir::FunctionId> callTargets_;
};

/// The whole of an object that `describeRecord` made.
inline Place* placeOfPassed(Context& context, const Type* type, ir::ObjectId object) {
  return placeOfRecord(context, type, object, {}, VectorForm::Native);
}

/// Adds to the module the exports, what they call, and the subobjects.
void lowerLibrary(const Unit& unit);

} // namespace dxilc::lower::d3d
