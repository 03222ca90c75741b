#include "html/sources.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "html/assets.hpp"

namespace decant {

namespace {

std::string unindented(std::string_view text) {
  std::vector<std::string> lines = split(trim(text), '\n');
  for (std::string& line : lines) {
    line.erase(0, line.find_first_not_of(' '));
  }
  return join(lines, "\n");
}

}  // namespace

int TemplateSource::line_at(size_t offset) const {
  return 1 + static_cast<int>(std::ranges::count(std::string_view(text).substr(0, offset), '\n'));
}

const TemplateLayer& built_in_templates() {
  static const TemplateLayer layer = [] {
    TemplateLayer found;
    for (const auto& [path, bytes] : web_files()) {
      if (path.ends_with(".mustache")) {
        found[Path(path).stem()] = {fmt::format("web/{}", path), unindented(bytes)};
      }
    }
    return found;
  }();
  return layer;
}

TemplateLayer read_templates(const Path& application, const Path& folder, Faults& faults) {
  TemplateLayer layer;
  std::error_code absent;
  for (const Path& path : std::filesystem::directory_iterator(application / folder, absent)) {
    if (path.extension() != ".mustache" || path.filename().string().starts_with('.')) {
      continue;
    }
    const std::string file = folder / path.filename();
    if (const Result<std::string> text = read_text(path)) {
      layer[path.stem()] = {file, *text};
    } else {
      faults.push_back({file, 1, "bad_template", text.error().message, "Save it as UTF-8 text."});
    }
  }
  return layer;
}

std::string Inclusion::expand(const std::string& name) {
  return expand_from(name, layer_with(name, static_cast<int>(layers_.size())));
}

int Inclusion::layer_with(const std::string& name, int above) const {
  int layer = above - 1;
  while (layer >= 0 && !layers_[layer]->contains(name)) {
    --layer;
  }
  return layer;
}

std::string Inclusion::expand_from(const std::string& name, int layer) {
  const TemplateSource& source = layers_[layer]->at(name);
  const std::string_view text = source.text;
  used_.insert(name);
  open_.push_back(&source);
  std::string whole;
  size_t done = 0;
  for (size_t tag = text.find("{{>"); tag != text.npos; tag = text.find("{{>", done)) {
    const size_t end = std::min(text.find("}}", tag), text.size());
    const std::string wanted(trim(text.substr(tag + 3, end - tag - 3)));
    whole += text.substr(done, tag - done);
    done = std::min(end + 2, text.size());

    const int from = layer_with(wanted, wanted == name ? layer : static_cast<int>(layers_.size()));
    if (from < 0) {
      faults_.push_back({source.file, source.line_at(tag), "unknown_template",
                         fmt::format("there is no template \"{}\" to include", wanted),
                         fmt::format("Add vessels/{}.mustache, or mend the name.", wanted)});
    } else if (has(open_, &layers_[from]->at(wanted))) {
      faults_.push_back({source.file, source.line_at(tag), "template_cycle",
                         fmt::format("\"{}\" and \"{}\" include each other", name, wanted),
                         "Take out one of the two tags."});
    } else {
      whole += expand_from(wanted, from);
    }
  }
  open_.pop_back();
  return whole.append(text.substr(done));
}

}  // namespace decant
