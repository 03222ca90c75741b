#include "encoder/hub.hpp"

#include <string>

namespace decant {

namespace {

/// Hugging Face's tools expand a leading `~` themselves, so settings that have one are common.
Path folder_setting(const std::string& name, const Path& otherwise) {
  const std::string value = environment(name);
  if (value.starts_with("~/")) {
    return Path(environment("HOME")) / value.substr(2);
  }
  return value.empty() ? otherwise : Path(value);
}

}  // namespace

Path PinnedModel::snapshot() const {
  const Path caches = folder_setting("XDG_CACHE_HOME", Path(environment("HOME")) / ".cache");
  const Path home = folder_setting("HF_HOME", caches / "huggingface");
  std::string repository(name);
  repository.replace(repository.find('/'), 1, "--");
  return folder_setting("HF_HUB_CACHE", home / "hub") / ("models--" + repository) / "snapshots" /
         revision;
}

}  // namespace decant
