// DXIL's operations on textures, typed buffers and counters, whose operands families.def lists.

#include "spirv/emit/instructions.h"

#include <algorithm>

namespace dxilc::spirv {
namespace {

using Operand = spv::ImageOperandsMask;

constexpr u32 statusField = 4, countField = 3;

/// The optional operands of an image instruction. They must be added in the order of their bits.
struct ImageOperands {
  void add(Operand kind, std::initializer_list<Id> values) {
    mask |= wordOf(kind);
    ids.insert(ids.end(), values);
  }
  void appendTo(Operands& operands) const {
    if (mask != 0)
      operands.push_back(mask);
    operands.insert(operands.end(), ids.begin(), ids.end());
  }

  u32 mask = 0;
  Operands ids;
};

class ImageAccess {
public:
  ImageAccess(Code& code, u32 at)
      : code_(code), writer_(code.writer), values_(code.values), declarations_(code.declarations), at_(at),
        inst_(code.body.insts[at]), operands_(code.body.operandsOf(inst_)), resource_(resourceOf(code, operands_[0])),
        imageType_(imageTypeOf(resource_)), image_(declarations_[imageType_]) {}

  void sample() {
    using enum spv::Op;
    const Op op = inst_.op;
    const bool compares = op == Op::SampleCmp || op == Op::SampleCmpLevelZero || op >= Op::SampleCmpLevel;
    Values rest = operands_.subspan(9);
    const auto take = [&](u32 count, u32 padded) {
      return values_.any(std::exchange(rest, rest.subspan(padded)).first(count));
    };
    Operands operands{0, values_.any(operands_.subspan(2, image_.coordinates()))};
    if (compares)
      operands.push_back(take(1, 1));
    ImageOperands optional;
    if (op == Op::SampleBias || op == Op::SampleCmpBias)
      optional.add(Operand::Bias, {take(1, 1)});
    else if (op == Op::SampleLevel || op == Op::SampleCmpLevel)
      optional.add(Operand::Lod, {take(1, 1)});
    else if (op == Op::SampleCmpLevelZero)
      optional.add(Operand::Lod, {values_.any(writer_.module.constants.ofFloat(ir::Scalar::F32, 0))});
    else if (op == Op::SampleGrad || op == Op::SampleCmpGrad)
      optional.add(Operand::Grad, {take(image_.axes(), 3), take(image_.axes(), 3)});
    const bool isExplicit = (optional.mask & ~wordOf(Operand::Bias)) != 0;
    if (!addConstantOffset(optional, operands_.subspan(6)))
      writer_.fail("in Vulkan only a gather can take an offset that is not constant");
    if (!rest.empty() && !writer_.module.constants.isUndef(rest[0])) {
      writer_.require(Capability::MinLod);
      optional.add(Operand::MinLod, {take(1, 1)});
    }
    optional.appendTo(operands);
    operands[0] = sampledImage();
    const auto variant = [&](spv::Op first) { return static_cast<spv::Op>(wordOf(first) + 2 * compares + isExplicit); };
    readTexel(variant(OpImageSampleImplicitLod), variant(OpImageSparseSampleImplicitLod), operands, compares ? 1 : 4);
  }

  void gather() {
    using enum spv::Op;
    const bool compares = inst_.op == Op::TextureGatherCmp;
    if (compares && code_.bitsOf(operands_[8]) != u64{0})
      writer_.fail("in Vulkan a gather can compare only the red channel");
    Operands operands{0, values_.any(operands_.subspan(2, image_.coordinates())), values_.any(operands_[8 + compares])};
    ImageOperands optional;
    if (!addConstantOffset(optional, operands_.subspan(6))) {
      writer_.require(Capability::ImageGatherExtended);
      optional.add(Operand::Offset, {signedVector(operands_.subspan(6, 2))});
    }
    optional.appendTo(operands);
    operands[0] = sampledImage();
    readTexel(compares ? OpImageDrefGather : OpImageGather, compares ? OpImageSparseDrefGather : OpImageSparseGather,
              operands, 4);
  }

  void levelOfDetail() {
    const Id location = values_.any(operands_.subspan(2, image_.axes()));
    const Id image = sampledImage();
    const Id levels = writer_.compute(spv::Op::OpImageQueryLod, declarations_.typeOf(inst_.type, 2), {image, location});
    const Declared type = declarations_.typeOf(inst_.type);
    const u32 lane = code_.bitsOf(operands_[5]) == u64{0};
    values_.define(at_, {writer_.compute(spv::Op::OpCompositeExtract, type, {levels, lane}), type});
  }

  void load() {
    using enum spv::Op;
    const bool isBuffer = inst_.op == Op::BufferLoad;
    Operands operands{image(), values_.any(operands_.subspan(isBuffer ? 1 : 2, image_.coordinates()))};
    ImageOperands optional;
    if (!isBuffer && !image_.isStorage && !image_.isMultisampled)
      optional.add(Operand::Lod, {values_.any(operands_[1])});
    if (!isBuffer && !image_.isStorage && !addConstantOffset(optional, operands_.subspan(5)))
      operands[1] = displaced(operands[1], operands_.subspan(5, image_.axes()));
    if (image_.isMultisampled)
      optional.add(Operand::Sample, {values_.any(operands_[1])});
    addCoherence(optional, Operand::MakeTexelVisible);
    optional.appendTo(operands);
    if (!image_.isStorage)
      return readTexel(OpImageFetch, OpImageSparseFetch, operands, 4);
    if (image_.format == spv::ImageFormat::Unknown && image_.dim != spv::Dim::SubpassData)
      writer_.require(Capability::StorageImageReadWithoutFormat);
    readTexel(OpImageRead, OpImageSparseRead, operands, 4);
  }

  void store() {
    const u32 count = resource_.properties.componentCount();
    const Values channels = operands_.subspan(inst_.op == Op::BufferStore ? 3 : 4, count);
    const Declared type = declarations_.typeOf(channelType(), count, image_.isSigned(declarations_));
    const Id texel =
        inst_.overload() == channelType() ? values_.gather(channels, type) : converted(values_.any(channels), type);
    Operands operands{image(), values_.any(operands_.subspan(1, image_.coordinates())), texel};
    ImageOperands optional;
    if (image_.isMultisampled)
      optional.add(Operand::Sample, {values_.any(operands_.back())});
    addCoherence(optional, Operand::MakeTexelAvailable);
    optional.appendTo(operands);
    if (image_.format == spv::ImageFormat::Unknown)
      writer_.require(Capability::StorageImageWriteWithoutFormat);
    writer_.perform(spv::Op::OpImageWrite, operands);
  }

  void atomic() {
    const bool compares = inst_.op == Op::AtomicCompareExchange;
    const spv::Op op = compares
                           ? spv::Op::OpAtomicCompareExchange
                           : ops::atomicOpcodeOf(static_cast<ops::AtomicOp>(code_.bitsOf(operands_[1]).value_or(0)));
    if (image_.format == spv::ImageFormat::Unknown)
      writer_.fail("in Vulkan an atomic operation needs an image whose format is known");
    if (compares && channelType().isFloat())
      writer_.fail("SPIR-V cannot compare and exchange a float in an image");
    const Address address = addressOf(code_, operands_[0], {});
    const Id location = values_.any(operands_.subspan(compares ? 1 : 2, image_.coordinates()));
    const Declared pointer = declarations_.pointer(spv::StorageClass::Image, image_.channel);
    const Id texel = writer_.compute(spv::Op::OpImageTexelPointer, pointer, {address.id, location, writer_.uint32(0)});
    if (address.isNonUniform)
      writer_.decorate(texel, spv::Decoration::NonUniform);
    const Id relaxed = writer_.uint32(0);
    Operands operands{texel, writer_.uint32(wordOf(writer_.deviceScope())), relaxed};
    if (compares)
      operands.push_back(relaxed);
    operands.push_back(values_.exact(operands_[5], image_.channel));
    if (compares)
      operands.push_back(values_.exact(operands_[4], image_.channel));
    if (inst_.type == ir::Scalar::I64)
      writer_.require(Capability::Int64Atomics);
    Typed old{writer_.compute(op, image_.channel, operands), image_.channel};
    if (const Declared bits = declarations_.typeOf(inst_.type); channelType().isFloat())
      old = {writer_.compute(spv::Op::OpBitcast, bits, {old.id}), bits};
    values_.define(at_, old);
  }

  void dimensions() {
    using enum spv::Op;
    const u32 used = code_.usedFields[at_];
    if ((used & lowBits(countField)) != 0) {
      const Declared type =
          declarations_.typeOf(ir::Scalar::I32, image_.coordinates() - (image_.dim == spv::Dim::Cube));
      const bool hasLevels = !image_.isStorage && !image_.isMultisampled && image_.dim != spv::Dim::Buffer;
      values_.define(at_, {hasLevels ? writer_.compute(OpImageQuerySizeLod, type, {image(), values_.any(operands_[1])})
                                     : writer_.compute(OpImageQuerySize, type, {image()}),
                           type});
    }
    if ((used >> countField & 1) != 0) {
      const Declared type = declarations_.typeOf(ir::Scalar::I32);
      values_.defineField(
          at_, countField,
          {writer_.compute(image_.isMultisampled ? OpImageQuerySamples : OpImageQueryLevels, type, {image()}), type});
    }
  }

private:
  Declared imageTypeOf(const ir::Resource& resource) const {
    Declared type = declarations_[resource.variable].type;
    while (declarations_[type].op != spv::Op::OpTypeImage)
      type = declarations_.partOf(type, 0);
    return type;
  }

  ir::Type channelType() const { return declarations_.valueType(image_.channel); }

  Id inheritNonUniformity(Id id, Values handles) const {
    if (std::ranges::any_of(handles, [&](Value handle) { return code_.body[handle].nonUniform; }))
      writer_.decorate(id, spv::Decoration::NonUniform);
    return id;
  }

  Id image() const {
    const Typed loaded = loadDescriptor(code_, operands_[0]);
    if (loaded.type == imageType_)
      return loaded.id;
    return inheritNonUniformity(writer_.compute(spv::Op::OpImage, imageType_, {loaded.id}), operands_.first(1));
  }

  Id sampledImage() const {
    const ir::Resource& sampler = resourceOf(code_, operands_[1]);
    if (sampler.variable == resource_.variable)
      return loadDescriptor(code_, operands_[0]).id;
    const Typed state = loadDescriptor(code_, operands_[1]);
    if (declarations_[state.type].op != spv::Op::OpTypeSampler)
      writer_.fail("the sampler '{}' is combined with a texture, and so cannot sample another", sampler.name);
    const Declared type = declarations_.intern({spv::Op::OpTypeSampledImage, {}, {imageType_}});
    return inheritNonUniformity(writer_.compute(spv::Op::OpSampledImage, type, {image(), state.id}),
                                operands_.first(2));
  }

  Id signedVector(Values lanes) const {
    return values_.gather(lanes, declarations_.typeOf(ir::Scalar::I32, static_cast<u32>(lanes.size()), true));
  }

  /// False if the offset is not constant.
  bool addConstantOffset(ImageOperands& optional, Values padded) const {
    const Values offset = padded.first(image_.dim == spv::Dim::Cube ? 0 : image_.axes());
    if (!std::ranges::all_of(offset, &Value::isConstant))
      return false;
    if (std::ranges::any_of(offset, [&](Value lane) { return code_.bitsOf(lane).value_or(0) != 0; }))
      optional.add(Operand::ConstOffset, {signedVector(offset)});
    return true;
  }

  Id displaced(Id location, Values offset) const {
    SmallVector<Value, 4> lanes(offset.begin(), offset.end());
    lanes.resize(image_.coordinates(), writer_.module.constants.ofBits(ir::Scalar::I32, 0));
    const Id step = values_.any(asSpan(lanes));
    return writer_.compute(spv::Op::OpIAdd, values_.typeOf(lanes[0], image_.coordinates()), {location, step});
  }

  void addCoherence(ImageOperands& optional, Operand direction) const {
    if (!writer_.options.usesVulkanMemoryModel || !resource_.properties.globallyCoherent)
      return;
    optional.add(direction, {writer_.uint32(wordOf(writer_.deviceScope()))});
    optional.add(Operand::NonPrivateTexel, {});
  }

  /// Vulkan's images have no 16-bit channels.
  Id converted(Id value, Declared type) const {
    using enum spv::Op;
    return writer_.compute(channelType().isFloat()          ? OpFConvert
                           : image_.isSigned(declarations_) ? OpSConvert
                                                            : OpUConvert,
                           type, {value});
  }

  void readTexel(spv::Op plain, spv::Op sparse, const Operands& operands, u32 lanes) {
    Typed texel{0, declarations_.typeOf(channelType(), lanes, image_.isSigned(declarations_))};
    if ((code_.usedFields[at_] >> statusField & 1) != 0) {
      const Declared status = declarations_.typeOf(ir::Scalar::I32);
      const Id both =
          writer_.compute(sparse, declarations_.intern({spv::Op::OpTypeStruct, {}, {status, texel.type}}), operands);
      values_.defineField(at_, statusField, {writer_.compute(spv::Op::OpCompositeExtract, status, {both, 0}), status});
      texel.id = writer_.compute(spv::Op::OpCompositeExtract, texel.type, {both, 1});
    } else {
      texel.id = writer_.compute(plain, texel.type, operands);
    }
    if (declarations_[resource_.variable].findNote(spv::Op::OpDecorate, spv::Decoration::RelaxedPrecision))
      writer_.decorate(texel.id, spv::Decoration::RelaxedPrecision);
    if (inst_.overload() != channelType()) {
      texel.type = declarations_.typeOf(inst_.overload(), lanes);
      texel.id = converted(texel.id, texel.type);
    }
    values_.define(at_, texel);
  }

  Code& code_;
  Writer& writer_;
  ValueTable& values_;
  ir::Declarations& declarations_;
  u32 at_;
  const ir::Inst& inst_;
  Values operands_;
  const ir::Resource& resource_;
  Declared imageType_;
  ir::ImageType image_;
};

/// A byte-address buffer is an array of words.
void writeBufferSize(Code& code, u32 at, Value handle) {
  const Declared type = code.declarations.typeOf(ir::Scalar::I32);
  Id size = code.writer.compute(spv::Op::OpArrayLength, type, {addressOf(code, handle, {}).id, 0});
  if (resourceOf(code, handle).properties.kind == ops::ResourceKind::RawBuffer)
    size = code.writer.compute(spv::Op::OpIMul, type, {size, code.writer.uint32(4)});
  code.values.define(at, {size, type});
}

/// Gives the count before an increment, and after a decrement.
void writeCounterUpdate(Code& code, u32 at, Values operands) {
  Writer& writer = code.writer;
  const ir::Resource& buffer = resourceOf(code, operands[0]);
  if (buffer.counter == Declared::None)
    writer.fail("'{}' cannot have a counter here; use it through its own name", buffer.name);
  const Value member = writer.module.constants.ofBits(ir::Scalar::I32, 0);
  const Address counter = addressOf(code, operands[0], {&member, 1}, buffer.counter);
  const bool increments = code.bitsOf(operands[1]) == u64{1};
  const Id step = writer.idOf(code.declarations.constant(counter.pointee, increments ? 1 : ~0U));
  Id count = writer.compute(spv::Op::OpAtomicIAdd, counter.pointee,
                            {counter.id, writer.uint32(wordOf(writer.deviceScope())), writer.uint32(0), step});
  if (!increments)
    count = writer.compute(spv::Op::OpIAdd, counter.pointee, {count, step});
  code.values.define(at, {count, counter.pointee});
}

} // namespace

bool writeResourceAccess(Code& code, u32 at) {
  const ir::Inst& inst = code.body.insts[at];
  const Values operands = code.body.operandsOf(inst);
  switch (inst.op) {
  case Op::Sample:
  case Op::SampleBias:
  case Op::SampleLevel:
  case Op::SampleGrad:
  case Op::SampleCmp:
  case Op::SampleCmpLevelZero:
  case Op::SampleCmpLevel:
  case Op::SampleCmpGrad:
  case Op::SampleCmpBias: ImageAccess(code, at).sample(); break;
  case Op::TextureGather:
  case Op::TextureGatherCmp: ImageAccess(code, at).gather(); break;
  case Op::CalculateLOD: ImageAccess(code, at).levelOfDetail(); break;
  case Op::TextureLoad:
  case Op::BufferLoad: ImageAccess(code, at).load(); break;
  case Op::TextureStore:
  case Op::TextureStoreSample:
  case Op::BufferStore: ImageAccess(code, at).store(); break;
  case Op::AtomicBinOp:
  case Op::AtomicCompareExchange: ImageAccess(code, at).atomic(); break;
  case Op::GetDimensions:
    ops::isTyped(resourceOf(code, operands[0]).properties.kind) ? ImageAccess(code, at).dimensions()
                                                                : writeBufferSize(code, at, operands[0]);
    break;
  case Op::BufferUpdateCounter: writeCounterUpdate(code, at, operands); break;
  case Op::CheckAccessFullyMapped: {
    const Declared type = code.declarations.typeOf(ir::Scalar::Bool);
    code.values.define(
        at, {code.writer.compute(spv::Op::OpImageSparseTexelsResident, type, {code.values.any(operands[0])}), type});
    break;
  }
  default: return false;
  }
  return true;
}

} // namespace dxilc::spirv
