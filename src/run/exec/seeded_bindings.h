#pragma once

#include "run/exec/resource.h"

#include <optional>

namespace dxilc::exec {

class Landmarks;
struct Shader;

/// A heap entry that is used as two kinds of resource is two resources.
using ResourceKey = std::pair<Slot, ops::ResourceKind>;

/// The inputs of one trial, which all its runs share. DXIL does not say what a buffer holds, so each word gets its
/// value when it is first read, to suit the type that it is read as.
class SeededInputs {
public:
  /// `trial` chooses the range of the integers, which decide whether bounds checks pass and how long loops are.
  SeededInputs(const Shader& shader, u64 seed, u64 trial, const Landmarks* landmarks = nullptr);

  /// For each word of a resource, what it was first read as.
  using Contents = std::vector<std::optional<Scalar>>;

  Contents& contentsOf(const ResourceKey& key) { return contents_[key]; }
  /// A heap entry may be used with several types of texel. It has the format that suits the first, in every run.
  TexelFormat formatOf(const ResourceKey& key, const ops::ResourceProperties& use);
  u32 wordAt(const ResourceKey& key, u64 index, Scalar content) const;
  u64 randomFor(const ResourceKey& key, u64 index) const;
  /// Some resources are small in some trials, so that threads meet their ends. From 1 to 5 for those, and else 0.
  u32 shrinkageOf(const ResourceKey& key) const;

private:
  /// Where a number is wanted.
  struct Draw {
    u64 random;
    /// Differs between resources.
    u64 resourceRandom;
    u64 word;
    bool isConstant;

    Draw next() const { return {mixBits(random, 1), resourceRandom, word, isConstant}; }
  };

  Draw drawAt(const ResourceKey& key, u64 index) const;
  std::optional<double> landmark(const Draw& draw, bool isReal) const;
  u32 integer(const Draw& draw) const;
  double real(const Draw& draw) const;
  u32 inputWord(const Slot& slot, u64 index, Scalar content) const;

  const Shader& shader_;
  const Landmarks* landmarks_;
  u64 seed_;
  u64 trial_;
  std::map<ResourceKey, Contents> contents_;
  std::map<ResourceKey, TexelFormat> formats_;
};

/// A resource of one run, which remembers how each 32-bit word was written.
class SeededResource final : public Observer {
public:
  struct Word {
    bool isSeeded;
    bool isWritten;
    bool isUndefined;
    /// Of the last write.
    Scalar content;
  };

  SeededResource(SeededInputs& inputs, const ResourceKey& key, const ops::ResourceProperties& use);
  SeededResource(const SeededResource&) = delete;
  SeededResource& operator=(const SeededResource&) = delete;

  void willRead(Resource&, u64 offset, Scalar content) override;
  void willWrite(Resource&, u64 offset, Scalar content, bool undefined) override;
  void loseValue(u64 offset) override { words[offset / 4].isUndefined = true; }

  Resource resource;
  ops::ResourceProperties use;
  std::vector<Word> words;
  /// The indices of the words that were written.
  std::vector<u32> written;
  bool readsUndefined = false;

private:
  void seed(u64 index, Scalar content);

  SeededInputs& inputs_;
  ResourceKey key_;
  SeededInputs::Contents& contents_;
};

/// Binds a resource to every slot that one run asks for.
class SeededBindings final : public Bindings {
public:
  /// Vertex and pixel shaders may have this many invocations.
  static constexpr u32 maxInvocations = 256;

  explicit SeededBindings(SeededInputs& inputs) : inputs_(inputs) {}

  Resource* find(const Slot& slot, const ops::ResourceProperties& use) override;
  /// Makes the resource if the run has not used it.
  SeededResource& at(const ResourceKey& key, const ops::ResourceProperties& use);
  /// Whether the run has read a word that it had left undefined.
  bool readsUndefined() const;

  std::map<ResourceKey, SeededResource> resources;

private:
  SeededInputs& inputs_;
};

} // namespace dxilc::exec
