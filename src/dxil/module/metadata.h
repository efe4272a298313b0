#pragma once

#include "dxil/module/value.h"

#include <vector>

namespace dxilc::dxil {

enum class MetadataId : u32 { Null };

constexpr u32 indexOf(MetadataId node) { return static_cast<u32>(node); }

enum class MetadataKind : u8 { Null, String, Value, Tuple, Debug };

/// The kinds of debug node. The values are their bitcode record codes.
enum class DebugKind : u8 {
  None,
  Location = 7,
  Generic = 12,
  Subrange,
  Enumerator,
  BasicType,
  File,
  DerivedType,
  CompositeType,
  SubroutineType,
  CompileUnit,
  Subprogram,
  LexicalBlock,
  LexicalBlockFile,
  Namespace,
  TemplateType,
  TemplateValue,
  GlobalVariable,
  LocalVariable,
  Expression,
  ObjCProperty,
  ImportedEntity,
  Module
};

struct Metadata {
  MetadataKind kind = MetadataKind::Null;
  DebugKind debugKind = DebugKind::None;
  bool distinct = false;
  /// Of a Value. An instruction or argument belongs to the one function whose calls name this node.
  ValueId value = ValueId::None;
  /// Of a String.
  std::string_view text;
  /// Of a Tuple, or the references of a Debug node in record order. They may be Null and may form cycles.
  std::span<const MetadataId> operands;
  /// The other fields of a Debug node, in record order. debug_info.h gives the layouts.
  std::span<const u64> numbers;
};

struct NamedMetadata {
  std::string_view name;
  std::vector<MetadataId> operands;
};

/// The kind of an instruction's attachment. Every module starts with these; Module::attachmentKind adds others.
enum class AttachmentKind : u32 {
  Debug,
  Tbaa,
  Profile,
  FpMath,
  Range,
  TbaaStruct,
  InvariantLoad,
  AliasScope,
  NoAlias,
  NonTemporal,
  ParallelLoopAccess,
  NonNull,
  Dereferenceable,
  DereferenceableOrNull,
  Precise,          ///< dx.precise, whose node is !{i32 1}
  NonUniform,       ///< dx.nonuniform, whose node is !{i32 1}
  ControlFlowHints, ///< dx.controlflow.hints, whose node is distinct !{self, !"dx.controlflow.hints", i32 hint...}
  Loop              ///< llvm.loop
};

} // namespace dxilc::dxil
