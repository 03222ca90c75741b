#include "encoder/model.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "encoder/encoder.hpp"

namespace decant::bert {
namespace {

Result<const Kernel*> choose_kernel(std::string_view asked) {
  const std::string name = asked.empty() ? environment("DECANT_KERNEL") : std::string(asked);
  for (const Kernel* kernel : kernels_here()) {
    if (name.empty() || name == kernel->name) {
      return kernel;
    }
  }
  return Error{"bad_kernel",
               fmt::format("this processor has no kernel \"{}\"; DECANT_KERNEL may be one of {}",
                           printable(name), join(runnable_kernels(), ", "))};
}

}  // namespace

Result<Model> Model::load(const Path& folder, const Path& cache_dir, std::string_view kernel) {
  const Kernel* chosen = TRY(choose_kernel(kernel));
  const Config config = TRY(read_config(folder));
  Tokenizer tokenizer = TRY(Tokenizer::load(folder, config));
  Weights weights = TRY(Weights::load(folder / "model.safetensors", config, cache_dir));
  return Model{config, std::move(tokenizer), std::move(weights), chosen};
}

}  // namespace decant::bert
