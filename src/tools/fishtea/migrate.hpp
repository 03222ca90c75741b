// Bringing an application in FishTea's flat format forward to areas.
#pragma once

#include <functional>
#include <vector>

#include "tools/conversion.hpp"
#include "tools/file_edits.hpp"

namespace decant {

struct Migration {
  Record areas;  ///< The names of each one's shapes.
  std::vector<Leftover> leftovers;
  FileEdits edits;  ///< They lose nothing: `x.json` is kept as `x.fishtea.json`.
};

/// Whether the folder's spec is in the flat format.
bool is_flat(const Path& folder);

/// The vector of each text, at unit length.
using EmbedTexts = std::function<Result<std::vector<std::vector<float>>>(const Strings&)>;

/// Works out the edits and makes none. The application that they make is known to load. `areas`
/// gives each area's shapes; if it is null they are proposed, which is all that `embed` is for.
Result<Migration> plan_migration(const Path& folder, const Value& areas, const EmbedTexts& embed);

/// The areas and the leftovers, in Markdown.
std::string describe(const Migration& migration);

}  // namespace decant
