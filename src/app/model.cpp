#include "app/model.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "encoder/hub.hpp"

namespace decant {

namespace {

std::string how_to_get_a_model() {
  return fmt::format(
      "Run `decant model` where the Hugging Face hub can be reached (HF_ENDPOINT names a mirror), "
      "or pass --model DIR with the config.json, vocab.txt and model.safetensors of "
      "https://huggingface.co/{}",
      kPinnedModel);
}

bool hub_is_offline() {
  const std::string setting = lower(environment("HF_HUB_OFFLINE"));
  return setting == "1" || setting == "true" || setting == "yes" || setting == "on";
}

std::string hub_url(const PinnedFile& file) {
  std::string endpoint = environment("HF_ENDPOINT");
  endpoint.erase(endpoint.find_last_not_of('/') + 1);
  return fmt::format("{}/{}/resolve/{}/{}", endpoint.empty() ? "https://huggingface.co" : endpoint,
                     kPinnedModel, kPinnedRevision, file.name);
}

bool holds_pinned(const Path& path, const PinnedFile& file) {
  const Result<std::string> bytes = read_bytes(path);
  return bytes && sha256(*bytes) == file.sha256;
}

/// In the hub's layout: the content is a blob, and the snapshot holds a link to it.
Result<> fetch_pinned(const Path& snapshot, const PinnedFile& file,
                      const DownloadProgress& progress) {
  const Path blob = snapshot.parent_path().parent_path() / "blobs" / file.blob;
  if (!holds_pinned(blob, file)) {
    if (hub_is_offline()) {
      return Error{"download", "HF_HUB_OFFLINE is set"};
    }
    TRY(download({hub_url(file), blob, file.size, std::string(file.sha256), progress}));
  }
  try {
    const Path link = snapshot / random_id(".link-");
    create_directories(snapshot);
    create_symlink(blob.lexically_relative(snapshot), link);
    rename(link, snapshot / file.name);
  } catch (const std::filesystem::filesystem_error& failure) {
    return Error{"file", failure.what()};
  }
  return {};
}

}  // namespace

Result<Path> find_model(const Path& chosen) {
  const Path named = chosen.empty() ? Path(environment("DECANT_MODEL")) : chosen;
  Path folder = named.empty() ? pinned_snapshot() : named;
  for (const PinnedFile& file : kPinnedFiles) {
    std::error_code missing;
    const uintmax_t size = file_size(folder / file.name, missing);
    if (named.empty() ? size != file.size : static_cast<bool>(missing)) {
      return Error{named.empty() ? "no_model" : "bad_model",
                   fmt::format("no model in {}: {} is {}. {}", folder.string(), file.name,
                               missing ? "missing" : "damaged", how_to_get_a_model())};
    }
  }
  return folder;
}

Result<Path> fetch_model(const DownloadProgress& progress) {
  Path snapshot = pinned_snapshot();
  for (const PinnedFile& file : kPinnedFiles) {
    if (holds_pinned(snapshot / file.name, file)) {
      continue;
    }
    const Result<> fetched =
        fetch_pinned(snapshot, file, file.name == kPinnedWeights.name ? progress : nullptr);
    if (!fetched) {
      return Error{"no_model", fmt::format("cannot fetch the model's {}: {}. {}", file.name,
                                           fetched.error().message, how_to_get_a_model())};
    }
  }
  return snapshot;
}

}  // namespace decant
