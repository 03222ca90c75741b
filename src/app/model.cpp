#include "app/model.hpp"

#include <fmt/core.h>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "encoder/hub.hpp"

namespace decant {

namespace {

std::string how_to_get(const PinnedModel& model) {
  return fmt::format(
      "Run `decant model` where the Hugging Face hub can be reached (HF_ENDPOINT names a mirror), "
      "or pass {} DIR with the config.json, {} and model.safetensors of "
      "https://huggingface.co/{}",
      model.flag, model.files[1].name, model.name);
}

bool hub_is_offline() {
  const std::string setting = lower(environment("HF_HUB_OFFLINE"));
  return setting == "1" || setting == "true" || setting == "yes" || setting == "on";
}

std::string hub_url(const PinnedModel& model, const PinnedFile& file) {
  std::string endpoint = environment("HF_ENDPOINT");
  endpoint.erase(endpoint.find_last_not_of('/') + 1);
  return fmt::format("{}/{}/resolve/{}/{}", endpoint.empty() ? "https://huggingface.co" : endpoint,
                     model.name, model.revision, file.name);
}

bool holds_pinned(const Path& path, const PinnedFile& file) {
  const Result<std::string> bytes = read_bytes(path);
  return bytes && sha256(*bytes) == file.sha256;
}

/// In the hub's layout: the content is a blob, and the snapshot holds a link to it.
Result<> fetch_pinned(const PinnedModel& model, const PinnedFile& file,
                      const DownloadProgress& progress) {
  const Path snapshot = model.snapshot();
  const Path blob = snapshot.parent_path().parent_path() / "blobs" / file.blob();
  if (!holds_pinned(blob, file)) {
    if (hub_is_offline()) {
      return Error{"download", "HF_HUB_OFFLINE is set"};
    }
    TRY(download({hub_url(model, file), blob, file.size, std::string(file.sha256), progress}));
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

Result<Path> find_model(const PinnedModel& model, const Path& chosen) {
  const Path named = chosen.empty() ? Path(environment(std::string(model.variable))) : chosen;
  Path folder = named.empty() ? model.snapshot() : named;
  for (const PinnedFile& file : model.files) {
    std::error_code missing;
    const uintmax_t size = file_size(folder / file.name, missing);
    if (named.empty() ? size != file.size : static_cast<bool>(missing)) {
      return Error{named.empty() ? "no_model" : "bad_model",
                   fmt::format("no model in {}: {} is {}. {}", folder.string(), file.name,
                               missing ? "missing" : "damaged", how_to_get(model))};
    }
  }
  return folder;
}

Result<Path> fetch_model(const PinnedModel& model, const DownloadProgress& progress) {
  Path snapshot = model.snapshot();
  for (const PinnedFile& file : model.files) {
    if (holds_pinned(snapshot / file.name, file)) {
      continue;
    }
    const Result<> fetched =
        fetch_pinned(model, file, &file == &model.weights() ? progress : nullptr);
    if (!fetched) {
      return Error{"no_model", fmt::format("cannot fetch the model's {}: {}. {}", file.name,
                                           fetched.error().message, how_to_get(model))};
    }
  }
  return snapshot;
}

}  // namespace decant
