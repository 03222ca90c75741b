// The parts of a spec that Decant brings itself, from the files under builtin/.
#include <fmt/core.h>

#include "base/embedded.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "spec/reading/reading.hpp"

namespace decant {

std::span<const EmbeddedFile> builtin_spec_files();

namespace {

std::string builtin_text(std::string_view path) {
  return std::string(std::ranges::find(builtin_spec_files(), path, &EmbeddedFile::path)->bytes);
}

}  // namespace

Node read_builtin(const std::string& file, const Record& values, Loading& loading) {
  std::string text = builtin_text(file);
  for (const auto& [name, value] : values) {
    replace_each(text, fmt::format("\"${}\"", name), to_json(value));
  }
  return Node::of(*JsonText::parse(text), file, loading.faults);
}

void add_builtin_mail(const std::string& name, Spec& spec) {
  spec.mails.emplace(name, builtin_text(name + ".txt"));
}

void read_account_shapes(Loading& loading) {
  const bool signs_in = std::ranges::any_of(loading.sources, [](const auto& source) {
    return std::ranges::any_of(source.second["plan"].items(), [](const Node& step) {
      return step["call"].value() == Value("identity.signIn");
    });
  });
  if (!signs_in && !loading.builtins.empty()) {
    read_shapes(read_builtin("account.json", {}, loading), loading);
  }
}

}  // namespace decant
