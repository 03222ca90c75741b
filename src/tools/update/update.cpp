#include "tools/update/update.hpp"

#include <fmt/core.h>

#include <set>

#include "app/application.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "tools/scaffold/archetypes.hpp"
#include "tools/update/area_files.hpp"
#include "tools/update/new_pages.hpp"

namespace decant {

namespace {

Result<Value> read_base(const Path& folder) {
  const Path file = folder / kBaseFile;
  if (!exists(file)) {
    return Error{"no_base", fmt::format("there is no {}: only an application that `decant new` "
                                        "made can be updated",
                                        file.string())};
  }
  Result<Value> base = parse_json(TRY(read_text(file)));
  const auto inside = [](const Record::Entry& entry) {
    const Path path = Path(entry.first).lexically_normal();
    return !path.empty() && path.is_relative() && *path.begin() != "..";
  };
  if (!base || !(*base)["files"].is<Record>() ||
      !std::ranges::all_of((*base)["files"].record(), inside)) {
    return Error{"no_base",
                 fmt::format("{} is damaged: restore it from version control", file.string())};
  }
  return base;
}

/// Text loses its byte-order mark and carriage returns, so that an editor's habits are no edit.
Value comparable(const Value& recorded) {
  if (!recorded.is<std::string>()) {
    return recorded;
  }
  std::string text = recorded.text().substr(recorded.text().starts_with("\xEF\xBB\xBF") ? 3 : 0);
  std::erase(text, '\r');
  return text;
}

/// With the line ends that the owner's file has.
std::string saved_like(const std::string& mine, const std::string& text) {
  std::string saved = mine.starts_with("\xEF\xBB\xBF") ? "\xEF\xBB\xBF" : "";
  const bool returns = mine.find("\r\n") != std::string::npos;
  for (const char c : text) {
    saved += c == '\n' && returns ? "\r\n" : std::string(1, c);
  }
  return saved;
}

std::string whole_file(const Value& recorded) {
  return recorded.is_null() || recorded.is<std::string>() ? recorded.text()
                                                          : "a file that is not text";
}

Result<> update_file(const Path& folder, const std::string& path, const Value& recorded,
                     const Value& newer, Update& update) {
  const bool present = exists(folder / path);
  const std::string bytes = present ? TRY(read_bytes(folder / path)) : "";
  const Result<std::string> text = read_text(folder / path);
  const Value base = comparable(recorded);
  const Value mine = present ? comparable(recorded_file(text ? *text : bytes)) : Value();
  const Value theirs = newer.is_null() ? newer : comparable(recorded_file(newer.text()));
  Merging& merging = update.merging;
  const auto take_theirs = [&] {
    update.edits[path] = newer.is_null() ? std::nullopt
                         : theirs.is<std::string>()
                             ? std::optional(saved_like(bytes, theirs.text()))
                             : std::optional(newer.text());
  };
  if (theirs == base || theirs == mine) {
    return {};
  }
  if (mine == base) {
    take_theirs();
  } else if (!present) {
    merging.left_out.push_back(path);
  } else if (mine.is<std::string>() && theirs.is<std::string>()) {
    const Versions<std::string> texts{base.text(), mine.text(), theirs.text()};
    const bool is_spec =
        base.truthy() && (path == "spec.json" || path.ends_with("/connector.json"));
    const std::string merged = TRY((is_spec ? merge_specs : merge_lines)(texts, path, merging));
    if (merged != texts.mine) {
      update.edits[path] = saved_like(bytes, merged);
    }
  } else {
    merging.conflicts.push_back({path, whole_file(mine), whole_file(theirs)});
    if (merging.prefer == Side::archetype) {
      take_theirs();
    }
  }
  return {};
}

/// The owner's spec.json and area files, without their editor's habits.
Result<FileTexts> own_spec_files(const Path& folder) {
  FileTexts files;
  for (const std::string& path : application_files(folder)) {
    if (path == "spec.json" || path.ends_with("/area.json")) {
      files.set(path, comparable(TRY(read_text(folder / path))));
    }
  }
  return files;
}

/// Merges a spec that is laid out by area as one, and gives the paths that this has dealt with.
Result<Strings> update_area_files(const Path& folder, const WholeSpec& base, const Record& newer,
                                  Update& update) {
  const FileTexts own = TRY(own_spec_files(folder));
  const WholeSpec mine = TRY(WholeSpec::join(own));
  const WholeSpec theirs = TRY(WholeSpec::join(newer));
  Strings paths = base.paths();
  std::ranges::copy(theirs.paths(), back_inserter(paths));
  if (theirs.text() == base.text()) {
    return paths;
  }
  const std::string merged =
      TRY(merge_specs({base.text(), mine.text(), theirs.text()}, "spec.json", update.merging));
  const FileTexts files = TRY(mine.split(merged, theirs));
  for (const auto& [path, text] : files) {
    if (text != own[path]) {
      update.edits[path] =
          saved_like(own.contains(path) ? TRY(read_bytes(folder / path)) : "", text.text());
    }
  }
  for (const std::string& path : mine.paths()) {
    if (!files.contains(path)) {
      update.edits[path] = std::nullopt;
    }
  }
  return paths;
}

std::string side_text(const char* whose, const std::string& text) {
  constexpr size_t kMostLines = 40;
  Strings lines = trim(text).empty() ? Strings{"(deleted)"} : split(text, '\n');
  if (lines.back().empty()) {
    lines.pop_back();
  }
  if (lines.size() > kMostLines) {
    lines[kMostLines] = fmt::format("(and {} more lines)", lines.size() - kMostLines);
    lines.resize(kMostLines + 1);
  }
  std::ranges::transform(lines, lines.begin(), printable);
  return fmt::format("  {:<11}{}\n", whose, join(lines, "\n" + std::string(13, ' ')));
}

}  // namespace

Result<Update> plan_update(const Path& folder, const Path& from, Side prefer) {
  const Value base = TRY(read_base(folder));
  const std::string& archetype = base["archetype"].text();
  Record newer = TRY(from.empty() ? archetype_files(archetype) : archetype_in(from));
  // An application keeps the layout that it began with.
  FileTexts began = base["files"].record();
  if (!TRY(WholeSpec::join(began)).has_area_files() &&
      TRY(WholeSpec::join(newer)).has_area_files()) {
    newer = TRY(in_one_spec(newer));
  }
  std::set<std::string> paths;
  for (const Record* files : {&base["files"].record(), &std::as_const(newer)}) {
    for (const auto& [path, bytes] : *files) {
      paths.insert(path);
    }
  }
  NewPages pages = TRY(move_says_into_pages(began, TRY(own_spec_files(folder)), newer));
  std::erase_if(paths, [&](const std::string& path) {
    return has(pages.paths, path) && !exists(folder / path);
  });
  std::erase_if(pages.edits, [&](const auto& edit) { return exists(folder / edit.first); });
  const WholeSpec recorded_spec = TRY(WholeSpec::join(began));
  Update update{.edits = std::move(pages.edits), .merging = {prefer}};
  if (recorded_spec.has_area_files()) {
    for (const std::string& path : TRY(update_area_files(folder, recorded_spec, newer, update))) {
      paths.erase(path);
    }
  }
  for (const std::string& path : paths) {
    TRY(update_file(folder, path, began[path], newer[path], update));
  }
  if (const Value recorded = record_base(archetype, newer); recorded != base) {
    update.edits[std::string(kBaseFile)] = to_json(recorded, 1);
    const Rehearsal rehearsal;
    TRY(rehearsal.show(folder, update.edits));
    if (const auto spec = load_application(rehearsal.path()); !spec) {
      update.faults = spec.error();
    }
  }
  return update;
}

std::string describe(const Conflict& conflict) {
  return fmt::format("conflict in {}\n{}{}", printable(conflict.where),
                     side_text("mine:", conflict.mine),
                     side_text("archetype:", conflict.archetype));
}

}  // namespace decant
