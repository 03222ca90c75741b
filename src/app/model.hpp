// Where a model's files come from: a chosen folder, or the Hugging Face hub's cache.
#pragma once

#include "base/files.hpp"
#include "base/result.hpp"
#include "encoder/hub.hpp"
#include "net/download.hpp"

namespace decant {

/// The folder to load: `chosen`, else the one in its variable, else the pinned model in the
/// hub's cache. Never uses the network. The error is `no_model` when `fetch_model` would mend it
/// and `bad_model` when a named folder lacks a file; both say how to get a model.
Result<Path> find_model(const PinnedModel& model, const Path& chosen);

/// The pinned model's folder, after downloading whatever of it the hub's cache lacks or holds
/// damaged. `progress` follows the weights, which are nearly all of it. The error is `no_model`.
Result<Path> fetch_model(const PinnedModel& model, const DownloadProgress& progress);

}  // namespace decant
