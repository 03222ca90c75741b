#include "tools/update/area_files.hpp"

#include <span>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/examples_file.hpp"

namespace decant {

namespace {

/// How far each level of areas is indented in one file.
constexpr int kAreaIndent = 4;

/// Empty unless the node is an area with a file of its own.
Path folder_of(const JsonText& area) {
  const JsonText* from = area.is_object() ? named(area.children, "from") : nullptr;
  return from ? Path(from->value().text()).lexically_normal() : Path();
}

std::span<JsonText> shapes_in(JsonText& area) {
  JsonText* shapes = area.is_object() ? named(area.children, "shapes") : nullptr;
  return shapes ? std::span(shapes->children) : std::span<JsonText>();
}

void swap_contents(JsonText& a, JsonText& b) {
  std::swap(a.children, b.children);
  std::swap(a.closing, b.closing);
}

std::optional<JsonText> take_member(JsonText& node, std::string_view name) {
  const auto found = std::ranges::find(node.children, name, &JsonText::name);
  if (found == node.children.end()) {
    return std::nullopt;
  }
  JsonText taken = std::move(*found);
  node.children.erase(found);
  return taken;
}

Result<JsonText> parse_file(const FileTexts& files, const std::string& path) {
  Result<JsonText> root = JsonText::parse(files[path].text());
  return root ? root : Error{root.error().code, path + ": " + root.error().message};
}

/// Adds a member that is laid out for the node's depth.
void append_at(JsonText& node, const std::string& key, const Value& member) {
  JsonText& added = node.append(key, member);
  const std::string before = added.before;
  added.shift(static_cast<int>(added.indentation().value_or(0)));
  added.before = before;
}

/// Folds a spec's area files and examples into it.
class Folding {
 public:
  explicit Folding(const FileTexts& files) : files_(files) {
    for (const auto& [path, text] : files) {
      if (Path(path).filename() == kExamplesFile) {
        examples_.merge(read_examples(text.text()).value().record());
      }
    }
  }

  Result<std::string> spec() {
    JsonText root = TRY(parse_file(files_, "spec.json"));
    TRY(fold(root, 1));
    if (!named(root.children, "calls") && !calls_.empty()) {
      append_at(root, "calls", Record());
    }
    for (const auto& [name, call] : calls_) {
      append_at(*named(root.children, "calls"), name, call);
    }
    if (examples_.contains("unsupported")) {
      append_at(root, "unsupported", examples_["unsupported"]);
      examples_.erase("unsupported");
    }
    return root.print();
  }

  /// After `spec`: the examples of built-in shapes, which have no place in it.
  std::string other_examples() const {
    std::string text;
    for (const auto& [shape, lines] : examples_) {
      text += "# " + shape + "\n" + join(lines.strings(), "\n") + "\n\n";
    }
    return text;
  }

 private:
  Result<> fold(JsonText& area, int depth) {
    for (JsonText& shape : shapes_in(area)) {
      if (const Path folder = folder_of(shape); !folder.empty()) {
        JsonText file = TRY(parse_file(files_, folder / "area.json"));
        file.shift(kAreaIndent * depth);
        const Value declared = take_member(file, "calls").value_or(JsonText{.token = "{"}).value();
        for (auto [name, call] : declared.record()) {
          if (call["file"].truthy()) {
            call.get<Record>()->set("file", "calls/" + call["file"].text());
          }
          calls_.set(name, call);
        }
        swap_contents(shape, file);
      }
      TRY(fold(shape, depth + 1));
      if (examples_.contains(shape.name)) {
        append_at(shape, "examples", examples_[shape.name]);
        examples_.erase(shape.name);
      }
    }
    return {};
  }

  const FileTexts& files_;
  Record examples_;
  Record calls_;
};

}  // namespace

Result<WholeSpec> WholeSpec::join(const FileTexts& files) {
  WholeSpec whole;
  whole.root_ = TRY(parse_file(files, "spec.json"));
  TRY(whole.graft(whole.root_, files));
  return whole;
}

Result<> WholeSpec::graft(JsonText& area, const FileTexts& files) {
  for (JsonText& shape : shapes_in(area)) {
    const Path folder = folder_of(shape);
    if (const std::string path = folder / "area.json"; !folder.empty() && !files_.contains(path)) {
      AreaFile& file = files_[path] = {shape, TRY(parse_file(files, path))};
      swap_contents(shape, file.frame);
      shape.children.push_back(*named(file.line.children, "from"));
    }
    TRY(graft(shape, files));
  }
  return {};
}

Strings WholeSpec::paths() const {
  Strings all{"spec.json"};
  for (const auto& [path, file] : files_) {
    all.push_back(path);
  }
  return all;
}

Result<FileTexts> WholeSpec::split(const std::string& merged, const WholeSpec& other) const {
  JsonText root = TRY(JsonText::parse(merged));
  FileTexts files;
  cut(root, other, files);
  files.set("spec.json", root.print());
  return files;
}

void WholeSpec::cut(JsonText& area, const WholeSpec& other, FileTexts& files) const {
  for (JsonText& shape : shapes_in(area)) {
    cut(shape, other, files);
    const std::string path = folder_of(shape) / "area.json";
    const auto& known = files_.contains(path) ? files_ : other.files_;
    if (const auto found = known.find(path); !folder_of(shape).empty() && found != known.end()) {
      AreaFile file = found->second;
      take_member(shape, "from");
      swap_contents(shape, file.frame);
      swap_contents(shape, file.line);
      files.set(path, file.frame.print());
    }
  }
}

Result<FileTexts> in_one_spec(const FileTexts& files) {
  FileTexts folded;
  for (const auto& [name, text] : files) {
    const Path path(name);
    if (*path.begin() == "areas" && (path.extension() == ".lua" || path.extension() == ".sql")) {
      folded.set(("calls" / path.filename()).string(), text);
    } else if (*path.begin() != "areas" && path != kExamplesFile) {
      folded.set(name, text);
    }
  }
  Folding folding(files);
  folded.set("spec.json", TRY(folding.spec()));
  if (const std::string others = folding.other_examples(); !others.empty()) {
    folded.set(std::string(kExamplesFile), others);
  }
  return folded;
}

}  // namespace decant
