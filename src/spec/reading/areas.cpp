// An application that is laid out by area: each one's area.json and examples.txt.
#include <fmt/core.h>

#include "base/text.hpp"
#include "spec/examples_file.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

namespace {

/// `area` is empty for the application's own file, which may also list what is `unsupported`.
/// With a `language`, the sentences go to it.
void add_examples(const std::string& area, const Path& folder, Loading& loading,
                  Language* language = nullptr) {
  Spec& spec = loading.spec;
  const std::string file = folder / kExamplesFile;
  if (!exists(spec.folder / file)) {
    return;
  }
  const Result<std::string> text = read_text(spec.folder / file);
  if (!text) {
    loading.faults.push_back(
        {file, 1, text.error().code, text.error().message, "save it as UTF-8"});
    return;
  }
  std::map<std::string, Shape*> shapes;
  const auto add = [&](Shape& shape) {
    if (area.empty() || spec.inside(shape, area)) {
      shapes[shape.name] = &shape;
    }
  };
  std::ranges::for_each(spec.shapes, add);
  std::ranges::for_each(spec.areas, add);
  for (const JsonText& tree : read_examples(*text).children) {
    const Node section = Node::of(tree, file, loading.faults);
    if (const auto shape = shapes.find(section.name()); shape != shapes.end()) {
      for (const Node& sentence : section.items()) {
        Shape& taught = *shape->second;
        (language ? language->examples[taught.name] : taught.examples)
            .push_back(read_example(sentence, taught));
        taught.classify |= taught.managed && !language;
      }
    } else if (section.name() == "unsupported" && language) {
      for (const std::string& text : section.texts()) {
        language->examples[section.name()].push_back({text});
      }
    } else if (section.name() == "unsupported") {
      std::ranges::move(section.texts(), back_inserter(spec.unsupported));
    } else if (section.name().empty()) {
      section.fault("missing_key", "this sentence stands under no heading",
                    "put \"# shapeName\" above it");
    } else {
      Strings names;
      std::ranges::transform(shapes, back_inserter(names),
                             [](const auto& one) { return one.first; });
      section.fault("unknown_name", fmt::format("there is no shape \"{}\" here", section.name()),
                    suggest_among(section.name(), names));
    }
  }
}

}  // namespace

std::optional<Node> read_area_file(const Node& line, Loading& loading) {
  if (!line["from"]) {
    return line;
  }
  line.expect_keys({"from"});
  const Path file = (Path(line["from"].text()) / "area.json").lexically_normal();
  const auto is_that_file = [&](const auto& other) { return other.second.file() == file; };
  if (file.is_absolute() || *file.begin() == ".." || !exists(loading.spec.folder / file)) {
    line["from"].fault("file", fmt::format("there is no {} in the application", file.string()),
                       "name the area's folder, as \"areas/purchase\"");
    return std::nullopt;
  }
  if (loading.area_files.contains(line.name()) ||
      std::ranges::any_of(loading.area_files, is_that_file)) {
    line.fault("duplicate_name",
               fmt::format("the area \"{}\", or {}, is named twice", line.name(), file.string()),
               "give each area a name and a folder of its own");
    return std::nullopt;
  }
  auto root = Node::read(loading.spec.folder, file, loading.faults, line.name());
  if (root) {
    loading.area_files.emplace(line.name(), *root);
  }
  return root;
}

void read_example_files(Loading& loading) {
  add_examples("", "", loading);
  for (const auto& [area, root] : loading.area_files) {
    add_examples(area, root.folder(), loading);
  }
}

void read_examples_in(Language& language, Loading& loading) {
  add_examples("", Path("languages") / language.code, loading, &language);
}

}  // namespace decant
