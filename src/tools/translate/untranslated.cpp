#include "tools/translate/untranslated.hpp"

#include <fmt/core.h>

#include <set>

#include "base/json.hpp"
#include "base/text.hpp"
#include "html/templates.hpp"
#include "language/messages.hpp"
#include "language/phrasebook/phrasebook.hpp"
#include "rows/row_texts.hpp"
#include "rows/site.hpp"
#include "spec/json_text.hpp"
#include "spec/translation/texts.hpp"

namespace decant {

namespace {

constexpr size_t kMostListed = 25;
constexpr size_t kLongestListed = 80;

/// By their texts.
std::map<std::string, std::string> files_of(const Spec& spec) {
  std::map<std::string, std::string> files;
  for (const auto& [name, text] : spec.mails) {
    files.emplace(trim(text), "mail/" + name + ".txt");
  }
  for (const std::vector<Shape>* shapes : {&spec.shapes, &spec.pages}) {
    for (const Shape& shape : *shapes) {
      if (shape.page) {
        files.emplace(trim(shape.page->source), shape.page->file);
      }
    }
  }
  return files;
}

/// Whether Decant itself brings the text, which is then English already.
bool is_decants_own(const std::string& text) {
  static const Value own = [] {
    const auto file = std::ranges::find(language_files(), "es/texts.json", &EmbeddedFile::path);
    return file == language_files().end() ? Value() : *parse_json(file->bytes);
  }();
  return own.record().contains(text) ||
         std::ranges::any_of(english_messages(),
                             [&](const auto& one) { return one.second == text; });
}

Strings all_texts_of(const Spec& spec) {
  Strings texts = texts_of(spec);
  if (const auto templates = Templates::load(spec)) {
    texts.insert(texts.end(), templates->texts().begin(), templates->texts().end());
  }
  return texts;
}

Untranslated lacking_in(const Spec& spec, const Language& language, const Strings& texts,
                        const Strings& rows) {
  const Translations& known = language.locale.translations();
  const bool is_english = language.phrasebook->language() == "en";
  // What the author wrote is in the first language, and what Decant brings is in English.
  const bool is_first = &language == spec.languages.data();
  const auto files = files_of(spec);
  const auto lacks = [&](const std::string& text) {
    return !known.texts.contains(text) && !is_english_already(spec, language, text) &&
           !(is_decants_own(text) ? is_english : is_first);
  };
  Untranslated missing{language.code};
  for (const std::string& text : texts) {
    if (lacks(text) && files.contains(text)) {
      missing.files[files.at(text)] = text;
    } else if (lacks(text) && !has(missing.texts, text)) {
      missing.texts.push_back(text);
    }
  }
  std::ranges::copy_if(rows, std::back_inserter(missing.rows), [&](const std::string& text) {
    return !is_first && !known.texts.contains(text) && !is_english_already(spec, language, text);
  });
  for (const auto& [name, text] : english_messages()) {
    missing.messages.insert(missing.messages.end(),
                            is_english || known.messages.contains(name) ? 0 : 1, name);
  }
  return missing;
}

Result<size_t> add_blanks_to(const Path& file, const Strings& texts) {
  if (texts.empty()) {
    return 0;
  }
  JsonText tree = TRY(JsonText::parse(exists(file) ? TRY(read_text(file)) : "{}\n"));
  const Record there = tree.value().record();
  Record all = there;
  for (const std::string& text : texts) {
    if (!there.contains(text)) {
      all.set(text, "");
      tree.append(text, "");
    }
  }
  TRY(write_file(file, there.empty() ? to_json(all, 2) + "\n" : tree.print()));
  return texts.size();
}

}  // namespace

Result<std::vector<Untranslated>> find_untranslated(std::shared_ptr<const Spec> spec,
                                                    Store& store) {
  std::vector<Untranslated> all;
  if (spec->languages.empty()) {
    return all;
  }
  Strings rows;
  TRY(store.read([&](Connection& connection) -> Result<> {
    spec = with_site_edits(spec, TRY(read_site_edits(connection, *spec)));
    rows = TRY(texts_in_rows(connection, *spec));
    return {};
  }));
  const Strings texts = all_texts_of(*spec);
  for (const Language& language : spec->languages) {
    Untranslated missing = lacking_in(*spec, language, texts, rows);
    if (missing.texts.size() + missing.rows.size() + missing.files.size() +
            missing.messages.size() >
        0) {
      all.push_back(std::move(missing));
    }
  }
  return all;
}

Result<std::string> describe_unused(const Spec& spec) {
  std::set<std::string> texts;
  for (const std::string& text : spec.languages.empty() ? Strings() : all_texts_of(spec)) {
    texts.insert(lower(text));
  }
  std::string report;
  for (const Language& language : spec.languages) {
    const Path file = spec.folder / "languages" / language.code / "texts.json";
    const Value own = exists(file) ? TRY(JsonText::parse(TRY(read_text(file)))).value() : Value();
    size_t unused = 0;
    for (const auto& [source, text] : own.record()) {
      if (!texts.contains(lower(trim(source))) && !is_decants_own(source) &&
          ++unused <= kMostListed) {
        report += fmt::format("{}: \"{}\" matches no text\n", file.string(),
                              printable(shorten(source, kLongestListed)));
      }
    }
    report += unused > kMostListed ? fmt::format("  and {} more\n", unused - kMostListed) : "";
  }
  return report;
}

std::string describe(const std::vector<Untranslated>& all, const Path& folder) {
  std::string report;
  for (const Untranslated& missing : all) {
    Strings files;
    std::ranges::transform(missing.files, std::back_inserter(files),
                           [](const auto& file) { return file.first; });
    for (const auto& [kind, texts] :
         {std::pair<const char*, const Strings*>{"texts", &missing.texts},
          {"values of rows", &missing.rows},
          {"pages and mail", &files},
          {"of Decant's messages", &missing.messages}}) {
      report += texts->empty() ? ""
                               : fmt::format("untranslated in {}: {} {}\n", missing.language,
                                             texts->size(), kind);
      for (size_t at = 0; at < std::min(texts->size(), kMostListed); ++at) {
        report += fmt::format("  {}\n", printable(shorten((*texts)[at], kLongestListed)));
      }
      report += texts->size() > kMostListed
                    ? fmt::format("  and {} more\n", texts->size() - kMostListed)
                    : "";
    }
  }
  return all.empty() ? ""
                     : report + fmt::format(
                                    "these show in the first language; `decant translate {}` "
                                    "writes them out to fill in\n",
                                    folder.string());
}

Result<std::string> add_blanks(const Spec& spec, const Untranslated& missing) {
  const Path folder = spec.folder / "languages" / missing.language;
  std::string report;
  for (const auto& [name, texts] :
       {std::pair{"texts.json", &missing.texts}, {"rows.json", &missing.rows}}) {
    if (const size_t blanks = TRY(add_blanks_to(folder / name, *texts)); blanks > 0) {
      report += fmt::format("{}: {} to fill in\n", (folder / name).string(), blanks);
    }
  }
  for (const auto& [file, text] : missing.files) {
    const bool is_own = exists(spec.folder / file) || file.starts_with("pages/");
    report += fmt::format(
        "{}: to write{}\n", (folder / file).string(),
        is_own ? ", from " + (spec.folder / file).string() : ", from this:\n" + text + "\n");
  }
  if (!missing.messages.empty() && !exists(folder / "messages.txt")) {
    std::string blank;
    for (const std::string& line : split(language_file("messages.txt"), '\n')) {
      blank += (line.empty() || line[0] == '[' || line[0] == '#' ? "" : "# ") + line + "\n";
    }
    TRY(write_file(folder / "messages.txt", blank));
  }
  return report + (missing.messages.empty()
                       ? ""
                       : fmt::format("{}: {} to translate, without their \"# \"\n",
                                     (folder / "messages.txt").string(), missing.messages.size()));
}

}  // namespace decant
