// `business.languages`, and each one's folder: the application's own over Decant's.
#include <fmt/core.h>

#include <deque>
#include <set>

#include "base/json.hpp"
#include "base/pattern.hpp"
#include "base/text.hpp"
#include "language/messages.hpp"
#include "language/phrasebook/phrasebook.hpp"
#include "spec/reading/reading.hpp"
#include "spec/translation/texts.hpp"

namespace decant {

namespace {

/// In the order in which their lines count.
const Strings kPhrasebookFiles{"language.txt", "values.txt", "phrases.txt", "things.txt"};

std::string base_language(const std::string& tag) {
  return lower(tag.substr(0, tag.find('-')));
}

Path folder_of(const Language& language) {
  return Path("languages") / language.code;
}

/// Empty if Decant does not bring it.
std::string_view built_in_file(const Language& language, const std::string& name) {
  const std::string base = base_language(language.code);
  const auto found = std::ranges::find(language_files(), base + "/" + name, &EmbeddedFile::path);
  return base == "en" || found == language_files().end() ? "" : found->bytes;
}

/// Empty if the application has none.
std::string own_file(const Path& file, Loading& loading) {
  if (std::error_code absent; !exists(loading.spec.folder / file, absent)) {
    return {};
  }
  const Result<std::string> text = read_text(loading.spec.folder / file);
  if (!text) {
    // The message of a bad encoding starts with the path and the line.
    const std::string& said = text.error().message;
    const std::string path = (loading.spec.folder / file).string() + ":";
    const auto line = said.starts_with(path)
                          ? parse_integer(split(said.substr(path.size()), ':')[0])
                          : std::nullopt;
    loading.faults.push_back({file, static_cast<int>(line.value_or(1)), text.error().code,
                              line ? "this is not UTF-8 text" : said, "save it as UTF-8"});
  }
  return text ? *text : "";
}

void read_phrasebook(Language& language, Loading& loading) {
  std::deque<std::string> own;
  std::vector<Phrasebook::File> files;
  for (const std::string& name : kPhrasebookFiles) {
    const Path file = folder_of(language) / name;
    files.push_back({file, own.emplace_back(own_file(file, loading))});
  }
  for (const std::string& name : kPhrasebookFiles) {
    files.push_back({"(built in)" / folder_of(language) / name, built_in_file(language, name)});
  }
  // Every file's habits hold for every other's words.
  std::ranges::stable_partition(
      files, [](const auto& file) { return file.path.ends_with("/language.txt"); });
  std::vector<Phrasebook::Flaw> flaws;
  language.phrasebook =
      std::make_shared<const Phrasebook>(base_language(language.code), files, flaws);
  for (const Phrasebook::Flaw& flaw : flaws) {
    loading.faults.push_back(
        {flaw.path, flaw.line, "bad_phrase", flaw.message, "see docs/phrasebooks.md"});
  }
}

void add_messages(std::string_view text, const Path& file, Translations& into, Faults& faults) {
  for (const ListLine& line : list_lines(text)) {
    if (line.entries.empty()) {
      continue;
    }
    const std::string name = line.list + "." + line.entries[0];
    const auto english = english_messages().find(name);
    if (english == english_messages().end() || !line.value) {
      faults.push_back({file, line.number, "unknown_name",
                        fmt::format("\"{}\" gives no message a text", name),
                        "write `key = text`, with a key of Decant's languages/en/messages.txt"});
      continue;
    }
    const Strings allowed = *names_in_message(english->second);
    if (const Result<Strings> used = names_in_message(*line.value);
        !used || !std::ranges::includes(allowed, *used)) {
      faults.push_back(
          {file, line.number, "bad_translation",
           used ? "this message uses a name that it is not given" : used.error().message,
           "the English is: " + english->second});
    } else {
      into.messages[name] = *line.value;
    }
  }
}

void add_text(const std::string& source, std::string text, const Fault& at, Translations& into,
              Faults& faults) {
  replace_each(text, "\r\n", "\n");
  if (trim(text).empty()) {
    return;
  }
  if (!keeps_names(source, text)) {
    faults.push_back(
        {at.file, at.line, "bad_translation",
         fmt::format("the translation of \"{}\" differs in its placeholders",
                     shorten(one_line(source), 50)),
         "keep each of these, and add no others: " + join(placeholders_in(source), " ")});
  }
  into.texts[std::string(trim(source))] = trim(text);
}

void add_own_texts(const Language& language, Translations& into, Loading& loading) {
  const Spec& spec = loading.spec;
  const Path folder = folder_of(language);
  for (const char* name : {"texts.json", "rows.json"}) {
    const auto root = exists(spec.folder / folder / name)
                          ? Node::read(spec.folder, folder / name, loading.faults)
                          : std::nullopt;
    for (const Node& entry : root ? root->members() : std::vector<Node>()) {
      add_text(entry.name(), entry.text(), {entry.file(), entry.line()}, into, loading.faults);
    }
  }
  for (const auto& [name, text] : spec.mails) {
    const Path file = folder / "mail" / (name + ".txt");
    add_text(text, own_file(file, loading), {file, 1}, into, loading.faults);
  }
  for (const std::vector<Shape>* shapes : {&spec.shapes, &spec.pages}) {
    for (const Shape& shape : *shapes) {
      const Path file = shape.page ? folder / shape.page->file : Path();
      const std::string text = shape.page ? own_file(file, loading) : "";
      if (const auto page = text.empty()
                                ? std::nullopt
                                : std::optional(parse_page(text, file, shape.address->path))) {
        if (*page) {
          into.texts[std::string(trim(shape.page->source))] = trim(text);
          into.texts.emplace(shape.page->title, (*page)->title);
        } else {
          loading.faults.push_back(page->error());
        }
      }
    }
  }
}

Translations translations_of(const Language& language, Loading& loading) {
  Translations all;
  const Path file = folder_of(language) / "messages.txt";
  add_messages(built_in_file(language, "messages.txt"), "(built in)" / file, all, loading.faults);
  add_messages(own_file(file, loading), file, all, loading.faults);
  // What Decant adds to a spec is written there in English.
  for (const auto& [name, text] : all.messages) {
    if (!has(text, '{')) {
      all.texts.emplace(english_messages().at(name), text);
    }
  }
  if (const std::string_view texts = built_in_file(language, "texts.json"); !texts.empty()) {
    const Value known = *parse_json(texts);
    for (const auto& [source, text] : known.record()) {
      all.texts[source] = text.text();
    }
  }
  add_own_texts(language, all, loading);
  return all;
}

}  // namespace

void read_languages(const Node& listed, Loading& loading) {
  Spec& spec = loading.spec;
  const Locale& first = spec.business.locale;
  spec.languages = {{base_language(first.tag()), first}};
  for (const Node& node : listed.items()) {
    const std::string code = node.text();
    const Result<bool> plain = matches_pattern(code, "[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}");
    const Result<Locale> locale = first.in_language(code);
    if (!plain || !*plain || !locale) {
      node.fault("bad_language", fmt::format("\"{}\" is not a known language", code),
                 R"(give its code, such as "es" or "pt-BR")");
    } else if (!spec.language_coded(code) && code != first.tag()) {
      spec.languages.push_back({code, *locale});
    }
  }
  if (spec.languages.size() == 1 && spec.languages[0].code == "en") {
    spec.languages.clear();
  }
}

void read_translations(Loading& loading) {
  Spec& spec = loading.spec;
  for (Language& language : spec.languages) {
    if (const Area* area = spec.area(lower(language.code));
        area && area->area.empty() && spec.languages.size() > 1) {
      loading.sources.at(area->name)
          .fault("bad_address", fmt::format("/{} is the address of a language", area->name),
                 "rename this area");
    }
    read_phrasebook(language, loading);
    read_examples_in(language, loading);
    language.locale = language.locale.with_translations(translations_of(language, loading));
  }
  fall_back_on_first(spec.languages);
}

}  // namespace decant
