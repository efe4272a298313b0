#pragma once

#include "host/lsp/workspace.h"

#include <set>
#include <tuple>

namespace dxilc::lsp {

struct Place {
  FileKey file;
  u32 offset = 0;

  bool operator==(const Place&) const = default;
  bool operator<(const Place& other) const { return std::tie(file, offset) < std::tie(other.file, other.offset); }
};

/// Finds one thing in every shader that shares a file with it.
///
/// Each shader is checked apart, so two of them mean the same thing if they name it at the same place.
class Search {
public:
  struct Sighting {
    /// Its file is empty in a text that the compiler made.
    Place place;
    SourceLoc identity;
    bool declares;
    bool isPasted;
    /// Whether this place has several meanings in this shader.
    bool isShared;
  };
  /// What one shader does with the name.
  struct Reading {
    std::shared_ptr<const Shader> shader;
    size_t hashOfBindings;
    std::vector<FileKey> files;
    std::vector<Sighting> sightings;
    /// Which of its things are the one that is sought.
    std::set<SourceLoc> identities;
  };

  /// Starts with the document's own shader. It also notes where `otherName` means something.
  Search(Workspace& workspace, Document& document, std::span<const index::Occurrence> start,
         std::string_view otherName = {});
  void extendToOtherShaders();

  std::string name;
  /// With whether each is a declaration.
  std::map<Place, bool> places;
  std::vector<Reading> readings;
  /// Where some shader has given either name a meaning.
  std::set<Place> understood;

private:
  void read(std::shared_ptr<const Shader> shader, const index::Index& index);
  bool spread(Reading& reading);

  Workspace& workspace_;
  std::string otherName_;
  std::set<FileKey> searchedFiles_;
};

} // namespace dxilc::lsp
