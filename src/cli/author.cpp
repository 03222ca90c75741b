// The commands of someone who writes an application: new, check, test, model, schema, catalog.
#include <fmt/core.h>

#include "base/json.hpp"
#include "cli/opening.hpp"
#include "db/store.hpp"
#include "encoder/encoder.hpp"
#include "encoder/reranker.hpp"
#include "html/templates.hpp"
#include "pour/catalog.hpp"
#include "rows/open.hpp"
#include "tools/scaffold/archetypes.hpp"
#include "tools/scaffold/graph.hpp"
#include "tools/test/conversation.hpp"

namespace decant {

Result<> command_new(const Flags& flags) {
  TRY(flags.file.empty() ? make_application(flags.app, flags.archetype)
                         : make_from_catalogue(flags));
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
  TRY(open_store_copy("", *spec));
  fmt::print("{} is sound: {} areas, {} shapes, {} entities\n", flags.app, spec->areas.size(),
             spec->shapes.size(), spec->entities.size());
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
  const Models models = TRY(open_models(flags));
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
