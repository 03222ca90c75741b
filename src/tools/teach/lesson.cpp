#include "tools/teach/lesson.hpp"

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/examples_file.hpp"

namespace decant {

namespace {

/// On one line, and with a space in each "](", which in an example would mark an argument.
std::string as_plain_example(std::string_view sentence) {
  Strings words = split(printable(sentence), ' ');
  std::erase(words, "");
  std::string plain = join(words, " ");
  for (size_t at = plain.find("]("); at != std::string::npos; at = plain.find("](", at)) {
    plain.insert(at + 1, " ");
  }
  return plain;
}

/// An array in one of the application's JSON files, or a heading in an examples.txt.
struct SentenceList {
  Path file;
  Strings keys;
};

/// The examples.txt beside that list's file, if there is one, and otherwise the list.
SentenceList beside_or_in(SentenceList list, const std::string& heading) {
  const Path file = list.file.parent_path() / kExamplesFile;
  const bool is_read = list.file.filename() != "connector.json" && exists(file);
  return is_read ? SentenceList{file, {heading}} : std::move(list);
}

Result<SentenceList> examples_of(const Spec& spec, const Shape& shape) {
  Strings names{shape.name};
  for (const Shape* area = spec.area(shape.area); area; area = spec.area(area->area)) {
    names.insert(names.begin(), area->name);
  }
  SentenceList list{spec.folder / "spec.json"};
  Value node = TRY(parse_json(TRY(read_text(list.file)), JsonComments::allow));
  for (const std::string& name : names) {
    if (node["connector"].truthy() || node["from"].truthy()) {
      list = {node["from"].truthy()
                  ? spec.folder / node["from"].text() / "area.json"
                  : spec.folder / "connectors" / node["connector"].text() / "connector.json"};
      node = TRY(parse_json(TRY(read_text(list.file)), JsonComments::allow));
    }
    list.keys.insert(list.keys.end(), {"shapes", name});
    node = Value(node["shapes"][name]);
  }
  list.keys.emplace_back("examples");
  return beside_or_in(std::move(list), shape.name);
}

Result<> serve_from_disk(Application& application) {
  const Path folder = application.edition().spec->folder;
  const auto spec = load_application(folder);
  if (!spec) {
    return Error{"invalid_app", describe(spec.error(), folder)};
  }
  return application.reload(*spec);
}

Result<SentenceList> list_for(const Spec& spec, const Lesson& lesson) {
  if (const Taught taught(spec); const std::string* place = taught.under(lesson.sentence)) {
    return Error{"already_taught", fmt::format("the spec lists that under {} already", *place)};
  }
  if (lesson.shape.empty()) {
    return beside_or_in({spec.folder / "spec.json", {"unsupported"}}, "unsupported");
  }
  const Shape* shape = spec.shape(lesson.shape);
  if (!shape || shape->is_area) {
    return Error{"unknown_shape", fmt::format("{} is not a shape: choose one", lesson.shape)};
  }
  if (!shape->classify) {
    return Error{"not_classified", fmt::format("{} is never chosen by a sentence", shape->name)};
  }
  return examples_of(spec, *shape);
}

Result<Evaluation> rescore(Application& application, const std::vector<Case>& cases) {
  TRY(serve_from_disk(application));
  return evaluate_cases(listener_of(application), cases);
}

std::vector<Miss> missed_only_by(const Evaluation& one, const Evaluation& other) {
  std::vector<Miss> misses = one.misses;
  std::erase_if(misses, [&](const Miss& miss) {
    return std::ranges::count(other.misses, miss.line, &Miss::line) > 0;
  });
  return misses;
}

}  // namespace

Taught::Taught(const Spec& spec) {
  for (const Shape& shape : spec.shapes) {
    for (const Example& example : shape.examples) {
      listed_.emplace(fold(as_plain_example(example.text)), shape.name);
    }
  }
  for (const std::string& sentence : spec.unsupported) {
    listed_.emplace(fold(as_plain_example(sentence)), "unsupported");
  }
}

const std::string* Taught::under(std::string_view sentence) const {
  const auto found = listed_.find(fold(as_plain_example(sentence)));
  return found == listed_.end() ? nullptr : &found->second;
}

Result<Lesson> teach(Application& application, std::string_view sentence,
                     const std::string& shape) {
  // The owner may have edited the spec since it was loaded, and that is not this lesson's doing.
  TRY(serve_from_disk(application));
  const auto spec = application.edition().spec;
  Lesson lesson{.sentence = as_plain_example(sentence), .shape = shape};
  const SentenceList list = TRY(list_for(*spec, lesson));
  const Path labelled = spec->folder / "eval/cases.jsonl";
  const auto cases = exists(labelled) ? TRY(read_cases(labelled, *spec)) : std::vector<Case>();
  const Evaluation before = TRY(evaluate_cases(listener_of(application), cases));

  lesson.file = list.file;
  lesson.bytes_before = TRY(read_bytes(list.file));
  const std::string text = TRY(read_text(list.file));
  lesson.bytes_after = list.file.filename() == kExamplesFile
                           ? append_example(text, list.keys[0], lesson.sentence)
                           : TRY(append_text(text, list.keys, lesson.sentence));
  TRY(write_file(list.file, lesson.bytes_after));
  const Result<Evaluation> after = rescore(application, cases);
  if (!after) {
    TRY(unteach(application, lesson));
    return after.error();
  }
  lesson.before = before.accuracy;
  lesson.after = after->accuracy;
  lesson.mended = missed_only_by(before, *after);
  lesson.broken = missed_only_by(*after, before);
  lesson.is_a_case = std::ranges::any_of(cases, [&](const Case& each) {
    return fold(as_plain_example(each.text)) == fold(lesson.sentence);
  });
  return lesson;
}

Result<> unteach(Application& application, const Lesson& lesson) {
  if (TRY(read_bytes(lesson.file)) != lesson.bytes_after) {
    return Error{"edited_since",
                 fmt::format("{} has been edited since: take the sentence out there",
                             lesson.file.filename().string())};
  }
  TRY(write_file(lesson.file, lesson.bytes_before));
  return serve_from_disk(application);
}

Listener listener_of(const Application& application) {
  const Edition edition = application.edition();
  return Listener(application.services().store, edition.interpreter, edition.catalogue);
}

}  // namespace decant
