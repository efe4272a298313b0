#include "host/driver/inspection.h"

#include "dxil/container/pdb.h"
#include "dxil/module/bitcode.h"
#include "host/driver/compilation.h"
#include "spirv/listing/listing.h"

namespace dxilc::driver {
namespace {

class Inspection final : public Compilation {
public:
  Inspection(const Options& options, preprocess::FileSystem& files) : Compilation(options), files_(files) {}

private:
  void runPhases() override {
    editInputs_ = readEditInputs(options_.edits, files_, diagnostics_);
    std::vector<u8> file = readBinary(options_.input, files_, diagnostics_);
    if (file.empty())
      throw dxil::FormatError{0, "the file is empty"};
    if (options_.edits != ContainerEdits{} || options_.debug.strips)
      return edit(file);
    if (container::isPdb(file))
      takeApart(container::readPdb(file));
    else if (container::isContainer(file))
      takeApart(file);
    else if (!spirv::isModule(file))
      dxil::readBitcode(container::readLoneProgram(file).bitcode); // Only to refuse any other file.
    result_.container = std::move(file);
  }

  void takeApart(container::Bytes file) {
    finishContainer(container::PartList(container::readContainer(file)), editInputs_, options_, result_, diagnostics_);
  }

  /// A signature says that the program was validated, so the result has one only if the original does.
  void edit(container::Bytes file) {
    takeApart(file);
    if (container::readContainer(file).digest == container::computeDigest(file))
      container::sign(result_.container);
  }

  preprocess::FileSystem& files_;
};

} // namespace

Result inspect(const Options& options, preprocess::FileSystem& files) { return Inspection(options, files).run(); }

} // namespace dxilc::driver
