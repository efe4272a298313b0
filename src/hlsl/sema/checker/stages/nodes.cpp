// The nodes of work graphs.

#include "base/text.h"
#include "hlsl/sema/checker/stages/stages.h"
#include "hlsl/sema/layout.h"

namespace dxilc::sema::stages {
namespace {

using ops::NodeIoFlag;
using ops::NodeLaunch;

constexpr std::string_view launchNames[] = {"", "broadcasting", "coalescing", "thread"};

u32 numberOf(const Attribute* attribute, u32 position = 0, u32 otherwise = 0) {
  return attribute && position < attribute->arguments.size() ? static_cast<u32>(attribute->arguments[position].integer)
                                                             : otherwise;
}

ops::NodeId nodeIdOf(const Attribute* attribute, std::string_view otherwise) {
  return {attribute ? attribute->arguments[0].text : otherwise, numberOf(attribute, 1)};
}

/// Reads what is particular to nodes from a function's attributes and parameters, and reports what conflicts.
class NodeReader {
public:
  NodeReader(const Context& cx, const Function& function)
      : cx_(cx), function_(function), layouts_(cx.program, LayoutRule::Packed) {}

  ops::NodeProperties read() && {
    readLaunch();
    checkNoSelfSharing();
    node_.isProgramEntry = find(AttributeKind::NodeIsProgramEntry) != nullptr;
    node_.id = nodeIdOf(find(AttributeKind::NodeId), function_.name);
    node_.sharesInputOf = nodeIdOf(find(AttributeKind::NodeShareInputOf), {});
    node_.localRootArgumentsTableIndex =
        static_cast<i32>(numberOf(find(AttributeKind::NodeLocalRootArgumentsTableIndex), 0, ~0U));
    readRecursionDepth();
    node_.dispatchGrid = readGrid(AttributeKind::NodeDispatchGrid);
    node_.maxDispatchGrid = readGrid(AttributeKind::NodeMaxDispatchGrid);
    checkThreads();
    if (node_.launch == NodeLaunch::Broadcasting)
      checkGridSource();
    if (!function_.returnType->is(TypeKind::Void))
      fail(function_.loc, "node shaders must return 'void'");
    for (const Variable* parameter : function_.parameters)
      readParameter(*parameter);
    return std::move(node_);
  }

private:
  const Attribute* find(AttributeKind kind) const { return sema::find(function_.attributes, kind); }
  std::string_view launchName() const { return launchNames[static_cast<u32>(node_.launch)]; }

  template <class... Args>
  [[noreturn]] void fail(SourceLoc loc, fmt::format_string<Args...> pattern, Args&&... args) const {
    cx_.userDiagnostics.fatal(loc, pattern, std::forward<Args>(args)...);
  }

  void readLaunch() {
    const Attribute* attribute = find(AttributeKind::NodeLaunch);
    node_.launch = NodeLaunch::Broadcasting;
    if (!attribute)
      return;
    const auto* found = std::ranges::find_if(
        launchNames, [&](std::string_view name) { return equalsIgnoringCase(name, attribute->arguments[0].text); });
    node_.launch = static_cast<NodeLaunch>(found - launchNames);
  }

  void checkNoSelfSharing() const {
    for (const Variable* parameter : function_.parameters) {
      const Attribute* shared = sema::find(parameter->attributes, AttributeKind::MaxRecordsSharedWith);
      if (shared && shared->arguments[0].text == parameter->name)
        fail(shared->loc, "[MaxRecordsSharedWith] must name another output, and not its own");
    }
  }

  void readRecursionDepth() {
    constexpr u32 maxDepth = 32;
    const Attribute* attribute = find(AttributeKind::NodeMaxRecursionDepth);
    node_.maxRecursionDepth = numberOf(attribute);
    if (node_.maxRecursionDepth > maxDepth)
      fail(attribute->loc, "a node's recursion can be at most {} deep", maxDepth);
  }

  std::array<u32, 3> readGrid(AttributeKind kind) const {
    constexpr u32 maxSide = 0xFFFF, maxGroups = 0xFFFFFF;
    const Attribute* attribute = find(kind);
    if (!attribute)
      return {};
    const std::array grid{numberOf(attribute, 0), numberOf(attribute, 1), numberOf(attribute, 2)};
    if (std::ranges::min(grid) == 0 || std::ranges::max(grid) > maxSide || u64{grid[0]} * grid[1] * grid[2] > maxGroups)
      fail(attribute->loc, "a dispatch grid needs 1 to {} groups a side, and at most {} in all", maxSide, maxGroups);
    if (node_.launch != NodeLaunch::Broadcasting)
      fail(attribute->loc, "a {} node has no dispatch grid", launchName());
    return grid;
  }

  void checkThreads() const {
    const Attribute* threads = find(AttributeKind::NumThreads);
    if (node_.launch != NodeLaunch::Thread && !threads)
      fail(function_.loc, "a {} node needs the attribute [numthreads]", launchName());
    for (u32 axis = 0; node_.launch == NodeLaunch::Thread && axis < 3; ++axis)
      if (numberOf(threads, axis, 1) != 1)
        fail(threads->loc, "a thread node can only have [numthreads(1, 1, 1)]");
  }

  void checkGridSource() {
    const Attribute* fixed = find(AttributeKind::NodeDispatchGrid);
    const Attribute* bounded = find(AttributeKind::NodeMaxDispatchGrid);
    if ((fixed == nullptr) == (bounded == nullptr))
      fail(bounded ? bounded->loc : function_.loc,
           "a broadcasting node needs either [NodeDispatchGrid] or [NodeMaxDispatchGrid]");
    const auto hasGrid = [&](const Variable* parameter) {
      return parameter->type->is(ObjectClass::NodeInput) && describePort(parameter->type).dispatchGrid.components != 0;
    };
    if (bounded && std::ranges::none_of(function_.parameters, hasGrid))
      fail(function_.loc, "with [NodeMaxDispatchGrid], the input record needs a field with SV_DispatchGrid");
  }

  void refuseAttributes(const Variable& parameter, std::initializer_list<AttributeKind> kinds,
                        std::string_view subject) const {
    for (const AttributeKind kind : kinds)
      if (const Attribute* attribute = sema::find(parameter.attributes, kind))
        fail(attribute->loc, "this attribute only applies to {}", subject);
  }

  void readParameter(const Variable& parameter) {
    using enum AttributeKind;
    const Type* type = parameter.type;
    if (type->is(TypeKind::Array) &&
        (type->innermost()->is(ObjectClass::NodeInput) || type->innermost()->is(ObjectClass::NodeOutput)))
      fail(parameter.loc, "'{}' cannot be an array; several outputs are a NodeOutputArray", parameter.name);
    if (parameter.direction != Direction::In)
      fail(parameter.loc, "a node cannot have an 'out' parameter");
    if (type->is(ObjectClass::NodeOutput))
      return readOutput(parameter);
    type->is(ObjectClass::NodeInput) ? readInput(parameter) : checkThreadId(parameter);
    refuseAttributes(parameter, {MaxRecordsSharedWith, AllowSparseNodes, NodeArraySize, UnboundedSparseNodes},
                     "outputs");
  }

  void checkThreadId(const Variable& parameter) const {
    refuseAttributes(parameter, {AttributeKind::MaxRecords}, "inputs and outputs");
    const auto is = [&](std::string_view semantic) { return equalsIgnoringCase(parameter.semantic, semantic); };
    const bool isInGroup = is("SV_GroupIndex") || is("SV_GroupThreadID");
    const bool isInGrid = is("SV_GroupID") || is("SV_DispatchThreadID");
    const bool isAvailable =
        isInGroup ? node_.launch != NodeLaunch::Thread : isInGrid && node_.launch == NodeLaunch::Broadcasting;
    if (!parameter.semantic.empty() && !isAvailable)
      fail(parameter.loc, "a {} node has no input '{}'", launchName(), parameter.semantic);
  }

  ops::DispatchGridField describeGridField(const Field& field, u32 offset) const {
    const Type* element = field.type->is(TypeKind::Array) ? field.type->element : field.type;
    const bool hasShape = element->is(TypeKind::Scalar) || field.type->is(TypeKind::Vector);
    if (!hasShape || (element->scalar != Scalar::UInt && element->scalar != Scalar::UInt16) ||
        field.type->leafCount() > 3)
      fail(field.loc, "SV_DispatchGrid needs up to three 'uint' or 'uint16_t' values, not '{}'", spell(field.type));
    return {offset, element->scalar == Scalar::UInt ? ops::ComponentType::U32 : ops::ComponentType::U16,
            static_cast<u32>(field.type->leafCount())};
  }

  void findGridField(const Type* record, u32 start, ops::DispatchGridField& found) {
    const u32* offsets = layouts_.of(record).offsets.data();
    forEachMember(*record->record, [&](const Type* type, const Field* field) {
      const u32 offset = start + *offsets++;
      if (field && equalsIgnoringCase(field->semantic, "SV_DispatchGrid")) {
        if (found.components != 0)
          fail(field->loc, "a record can have only one field with SV_DispatchGrid");
        found = describeGridField(*field, offset);
      } else if (type->is(TypeKind::Struct)) {
        findGridField(type, offset, found);
      }
    });
  }

  /// What the type of an input or an output says: its flags and its record.
  ops::NodePort describePort(const Type* type) {
    ops::NodePort port{.flags = nodeFlagsOf(type) | trackingFlagOf(type)};
    if (type->element) {
      const Layout layout = layouts_.of(type->element);
      port.recordSize = layout.size;
      port.recordAlignment = layout.alignment;
      findGridField(type->element, 0, port.dispatchGrid);
    }
    return port;
  }

  void readInput(const Variable& parameter) {
    ops::NodePort port = describePort(parameter.type);
    const u32 granularity = port.flags & NodeIoFlag::GranularityMask;
    const NodeLaunch launch = granularity == NodeIoFlag::DispatchRecord ? NodeLaunch::Broadcasting
                              : granularity == NodeIoFlag::ThreadRecord ? NodeLaunch::Thread
                                                                        : NodeLaunch::Coalescing;
    if (launch != node_.launch)
      fail(parameter.loc, "a {} node cannot take '{}'", launchName(), spell(parameter.type));
    if (!node_.inputs.empty())
      fail(parameter.loc, "a node can have only one input");
    if (launch != NodeLaunch::Coalescing)
      refuseAttributes(parameter, {AttributeKind::MaxRecords}, "outputs, and the input of a coalescing node");
    if (trackingFlagOf(parameter.type) && !parameter.type->is(ObjectKind::RWDispatchNodeInputRecord))
      fail(parameter.loc, "a record with [NodeTrackRWInputSharing] can only be a RWDispatchNodeInputRecord");
    port.maxRecords = numberOf(sema::find(parameter.attributes, AttributeKind::MaxRecords));
    node_.inputs.push_back(port);
  }

  void readOutput(const Variable& parameter) {
    using enum AttributeKind;
    const auto own = [&](AttributeKind kind) { return sema::find(parameter.attributes, kind); };
    ops::NodePort port = describePort(parameter.type);
    if (!(port.flags & NodeIoFlag::NodeArray))
      refuseAttributes(parameter, {NodeArraySize, UnboundedSparseNodes}, "arrays of outputs");
    port.target = nodeIdOf(own(NodeId), parameter.name);
    port.maxRecords = numberOf(own(MaxRecords));
    port.arraySize = numberOf(own(NodeArraySize), 0, own(UnboundedSparseNodes) ? ~0U : 0);
    port.allowSparseNodes = own(AllowSparseNodes) || own(UnboundedSparseNodes);
    if (own(UnboundedSparseNodes) && port.arraySize != ~0U)
      fail(own(NodeArraySize)->loc, "an array of outputs with [UnboundedSparseNodes] has no size");
    if (const Attribute* shared = own(MaxRecordsSharedWith)) {
      if (own(MaxRecords))
        fail(shared->loc, "an output cannot have both [MaxRecords] and [MaxRecordsSharedWith]");
      port.maxRecordsSharedWith = positionOfOutput(*shared);
    }
    node_.outputs.push_back(port);
  }

  i32 positionOfOutput(const Attribute& attribute) const {
    i32 position = 0;
    for (const Variable* other : function_.parameters) {
      if (!other->type->is(ObjectClass::NodeOutput))
        continue;
      if (other->name == attribute.arguments[0].text)
        return position;
      ++position;
    }
    fail(attribute.loc, "[MaxRecordsSharedWith] must name another output of the node");
  }

  const Context& cx_;
  const Function& function_;
  Layouts layouts_;
  ops::NodeProperties node_;
};

} // namespace

ops::NodeProperties readNode(const Context& cx, const Function& function) {
  if (!cx.options.target.shaderModel.atLeast(6, 8))
    cx.userDiagnostics.fatal(function.loc, "node shaders need shader model 6.8 or later");
  return NodeReader(cx, function).read();
}

} // namespace dxilc::sema::stages
