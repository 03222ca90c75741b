// The commands of someone who writes an application: new, check, test, model, schema, catalog.
#include <fmt/core.h>

#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/opening.hpp"
#include "db/store.hpp"
#include "encoder/encoder.hpp"
#include "encoder/reranker.hpp"
#include "html/templates.hpp"
#include "pour/catalog.hpp"
#include "rows/open.hpp"
#include "tools/rasa/convert.hpp"
#include "tools/scaffold/archetypes.hpp"
#include "tools/scaffold/graph.hpp"
#include "tools/scaffold/own_catalogue.hpp"
#include "tools/test/conversation.hpp"
#include "tools/translate/untranslated.hpp"

namespace decant {

Result<> command_new(const Flags& flags) {
  Record business;
  for (const auto& [key, given] : {std::pair{"currency", flags.currency},
                                   {"locale", flags.locale},
                                   {"timezone", flags.timezone}}) {
    business.merge(given.empty() ? Record() : Record{{key, given}});
  }
  Strings languages = split(flags.languages, ',');
  std::ranges::transform(languages, languages.begin(),
                         [](const std::string& code) { return std::string(trim(code)); });
  business.merge(flags.languages.empty() ? Record() : Record{{"languages", languages}});
  if (!flags.rasa.empty()) {
    fmt::print("{}\n", TRY(rasa::convert(flags.rasa, flags.app, business)));
    fmt::print("made {0}, with this report in {0}/{1}\nserve it with: decant serve {0} --dev\n",
               flags.app, rasa::kReportFile);
    return {};
  }
  TRY(flags.file.empty() ? make_for_business(flags.app, flags.archetype, business)
                         : make_from_catalogue(flags, business));
  fmt::print("made {0} from the {1} archetype\nserve it with: decant serve {0} --dev\n", flags.app,
             flags.archetype);
  return {};
}

Result<> command_check(const Flags& flags) {
  const auto spec = TRY(open_spec(flags));
  if (flags.graph) {
    fmt::print("{}", mermaid_graph(*spec));
    return {};
  }
  Faults faults;
  if (const auto templates = Templates::load(*spec); !templates) {
    faults = templates.error();
  }
  if (const auto conversations = read_conversations(flags.app); !conversations) {
    faults.insert(faults.end(), conversations.error().begin(), conversations.error().end());
  }
  for (const Call& call : spec->calls) {
    if (call.kind == Call::Kind::todo) {
      faults.push_back({"spec.json", call.line, "todo",
                        fmt::format("the call \"{}\" is todo: {}", call.name, call.todo),
                        "write it as a lua, sql or http call"});
    }
  }
  if (!faults.empty()) {
    return report_faults(faults, flags.app);
  }
  const auto store =
      TRY(open_store_copy(spec->languages.empty() ? "" : database_of(*spec, flags.db), *spec));
  fmt::print("{}", describe(TRY(find_untranslated(spec, *store)), flags.app));
  fmt::print("{}", TRY(describe_unused(*spec)));
  fmt::print("{} is sound: {} areas, {} shapes, {} entities\n", flags.app, spec->areas.size(),
             spec->shapes.size(), spec->entities.size());
  return {};
}

Result<> command_translate(const Flags& flags) {
  const auto spec = TRY(open_spec(flags));
  if (spec->languages.empty()) {
    return Error{
        "bad_usage",
        R"(the application speaks only English: list others in "business": {"languages": ["es"]})"};
  }
  const auto store = TRY(open_store_copy(database_of(*spec, flags.db), *spec));
  const std::vector<Untranslated> all = TRY(find_untranslated(spec, *store));
  for (const Untranslated& missing : all) {
    fmt::print("{}", TRY(add_blanks(*spec, missing)));
  }
  fmt::print("{}", all.empty() ? "everything is translated\n" : "");
  return {};
}

Result<> command_test(const Flags& flags) {
  const auto spec = TRY(open_spec(flags));
  const auto conversations = read_conversations(flags.app);
  if (!conversations) {
    return report_faults(conversations.error(), flags.app);
  }
  if (conversations->empty()) {
    return Error{"no_conversations",
                 fmt::format("there is no {}/conversations/*.json to replay", flags.app)};
  }
  const Models models = TRY(open_models(flags, *spec));
  size_t failed = 0;
  for (const Conversation& conversation : *conversations) {
    const Result<> played = replay(conversation, spec, models, flags.db);
    failed += played ? 0 : 1;
    fmt::print("{}\n", played ? "ok    " + conversation.file : "FAIL  " + played.error().message);
    std::fflush(stdout);
  }
  fmt::print("{} passed, {} failed\n", conversations->size() - failed, failed);
  return failed == 0 ? Result<>() : Error{"failed"};
}

Result<> command_model(const Flags& flags) {
  const Path folder = TRY(obtain_model(kPinnedEncoder, flags.model));
  const auto encoder = TRY(Encoder::load(folder));
  fmt::print("{}\n{} layers, width {}, on the {} kernel\n", folder.string(), encoder->layers(),
             encoder->width(), encoder->kernel());
  const Path second = TRY(obtain_model(kPinnedReranker, flags.reranker));
  TRY(Reranker::load(second));
  fmt::print("{}\nthe reranker, for questions\n", second.string());
  if (!flags.app.empty() && !TRY(open_spec(flags))->languages.empty()) {
    const Path third = TRY(obtain_model(kPinnedMultilingual, flags.multilingual));
    TRY(Encoder::load(third));
    fmt::print("{}\nthe multilingual encoder\n", third.string());
  }
  return {};
}

Result<> command_schema(const Flags& /*flags*/) {
  fmt::print("{}", spec_schema());
  return {};
}

Result<> command_catalog(const Flags& /*flags*/) {
  fmt::print("{}\n", to_json(component_catalog(), 2));
  return {};
}

}  // namespace decant
