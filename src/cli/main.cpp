// The `decant` program: which command takes which flags, and the exit codes.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "base/files.hpp"
#include "base/log.hpp"
#include "base/terminal_text.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "spec/spec.hpp"

namespace decant {

namespace {

constexpr int kFailed = 1;
constexpr int kBadUsage = 2;

/// The errors that the owner mends in the command line or in the application.
const Strings kUsageErrors{"bad_usage",    "not_configured", "invalid_app",      "bad_seed",
                           "bad_template", "bad_public_url", "unknown_archetype"};

using Command = Result<> (*)(const Flags&);

/// Each flag of `serve` has a variable: DECANT_RATE_LIMIT for --rate-limit. Other commands take
/// those that say which database and model the server uses.
void take_variables(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    const std::string flag = option->get_name();
    const bool is_setting =
        command.get_name() == "serve"
            ? flag.starts_with("--") && option != command.get_help_ptr()
            : has(Strings{"--db", "--model", "--reranker", "--multilingual", "--scope"}, flag);
    if (is_setting) {
      std::string variable = "DECANT_";
      for (const char letter : flag.substr(2)) {
        variable += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
      }
      option->envname(variable);
    }
  }
}

/// CLI11 names only the flag, even if its value came from a variable.
std::string explain_mistake(const CLI::App* program, const CLI::Error& error) {
  std::string text = error.what();
  for (const CLI::App* command : program->get_subcommands()) {
    for (const CLI::Option* option : command->get_options()) {
      const std::string& variable = option->get_envname();
      if (!variable.empty() && option->results() == Strings{environment(variable)} &&
          text.find(option->get_name()) != text.npos) {
        text += fmt::format(" (from {})", variable);
      }
    }
  }
  return without_passwords(text) + "\nRun with --help for more information.\n";
}

class CommandLine {
 public:
  CommandLine() {
    program_.set_version_flag("--version", "decant " DECANT_VERSION);
    program_.failure_message(explain_mistake);
    program_.require_subcommand(0, 1);
    program_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);

    auto* made = add("new", "Make an application from an archetype or a Rasa project", command_new);
    made->add_option("DIR", flags_.app, "A new or empty folder")->required();
    made->add_option("--archetype", flags_.archetype, "What to start from")->capture_default_str();
    made->add_option("--languages", flags_.languages, "Beside the first, such as es,de,fr");
    auto* own =
        made->add_option("--catalogue", flags_.file, "An export to load in place of the demo's");
    with_copy_images(made)->needs(own);
    made->add_option("--rasa", flags_.rasa, "A Rasa project's folder, to convert")
        ->check([](const std::string& folder) { return folder.empty() ? "name a folder" : ""; })
        ->excludes("--archetype", own);
    made->add_option("--currency", flags_.currency, "Of its prices, such as EUR")->needs(own);
    made->add_option("--locale", flags_.locale, "Such as en-GB, or es-ES for Spanish first");
    made->add_option("--timezone", flags_.timezone, "Such as Europe/Paris");

    with_app(add("check", "Report every fault in an application", command_check))
        ->add_flag("--graph", flags_.graph, "Draw its areas, guards, data and hops as Mermaid");

    with_app(add("translate", "Add what is untranslated to each language's files, to fill in",
                 command_translate))
        ->add_option("--db", flags_.db, "The database, if not APP/data/decant.db");

    add_serve();
    with_engine(add("run", "Talk as one new guest, in lines of JSON", command_run))
        ->add_flag("--dev", flags_.dev, "Print mail on standard error instead of sending it");
    with_engine(add("tui", "Talk in a full-screen terminal, and teach from misses", command_tui))
        ->add_flag("--dev", flags_.dev, "Show mail in the log instead of sending it");
    with_engine(add("classify", "Understand lines of JSON, and run nothing", command_classify));

    auto* eval = with_cases(
        with_engine(add("eval", "Score labelled sentences or conversations", command_eval)));
    eval->add_option("--min", flags_.min, "Fail below this accuracy: 92, or 0.92")
        ->check(CLI::Range(0.0, 100.0));
    eval->add_flag("--misses", flags_.misses, "List each case that went wrong");
    with_cases(with_data(add("bench", "Measure the scopes and what nesting costs", command_bench)));

    auto* import = with_entity(add("import", "Load CSV or JSON into an entity", command_import));
    import->add_option("FILE", flags_.file, "Rows, or another program's export")->required();
    import->add_flag("--dry-run", flags_.dry_run, "Report what would change, and change nothing");
    for (CLI::App* command : {made, import}) {
      command->add_flag("--skip-bad-rows", flags_.skips_bad_rows, "Leave out the rows at fault");
      command->add_flag("--map", flags_.map, "Read unknown columns as proposed, and remember that");
      command
          ->add_option("--column", flags_.columns, "Read a column as a field: \"Header = field\"")
          ->allow_extra_args(false);
    }
    import->add_flag("--overwrite-stock", flags_.overwrite_counts, "Replace live counts too");
    import->add_flag("--overwrite-edits", flags_.overwrite_edits, "Replace edits made since too");
    with_copy_images(import);
    with_entity(add("export", "Print an entity's rows as CSV", command_export))
        ->add_flag("--json", flags_.json, "Print a JSON array instead");

    with_data(add("test", "Replay an application's conversations", command_test));
    with_model(add("model", "Fetch the models, or show where they are", command_model))
        ->add_option("APP", flags_.app, "Also the multilingual one, if this application needs it");
    add_upkeep();
    add("schema", "Print the JSON Schema of spec.json", command_schema);
    add("catalog", "Print the components of a pour, for json-render", command_catalog);
  }

  int run(int count, char** arguments) {
    try {
      program_.parse(count, arguments);
    } catch (const CLI::ParseError& error) {
      return program_.exit(error) == 0 ? 0 : kBadUsage;
    }
    if (!chosen_) {
      fmt::print(stderr, "{}", program_.help());
      return kBadUsage;
    }
    const Result<> done = chosen_(flags_);
    if (!done && !done.error().message.empty()) {
      fmt::print(stderr, "decant: {}\n", without_controls(without_passwords(done.error().message)));
    }
    return done ? 0 : has(kUsageErrors, done.error().code) ? kBadUsage : kFailed;
  }

 private:
  void add_serve() {
    auto* serve = with_engine(add("serve", "Serve an application over HTTP", command_serve));
    serve->add_option("--host", flags_.host, "The address to listen on")->capture_default_str();
    serve->add_option("--port", flags_.port, "0 picks a free one")->capture_default_str();
    serve->add_option("--public-url", flags_.public_url, "The URL that visitors use");
    serve->add_flag("--dev", flags_.dev, "Reload on save, and print mail instead of sending it");
    serve
        ->add_option("--rate-limit", flags_.rate_limit,
                     "Requests a second for an IP address, and a tenth for a visitor; 0 lifts both")
        ->check(CLI::Range(0, 1'000'000));
    serve
        ->add_option("--trust-proxy", flags_.trust_proxy,
                     "Believe X-Forwarded-For from these, or none (default: 127.0.0.1,::1)")
        ->join(',');
    serve->add_option("--max-connections", flags_.max_connections, "The most that are open at once")
        ->check(CLI::Range(1, 1'000'000));
    serve
        ->add_option("--cache-size", flags_.cache_size,
                     "MB of answers and pages to keep (default: 12)")
        ->check(CLI::Range(0, 100'000));
    serve->add_flag("--log-requests", flags_.log_requests, "Log a line for each request");
  }

  void add_upkeep() {
    auto* migrate =
        with_data(add("migrate", "Bring a flat spec, or the database, forward", command_migrate));
    migrate->add_option("--areas", flags_.areas, "A JSON file of area names to shape names");
    migrate->add_flag("--allow-data-loss", flags_.allow_data_loss,
                      "Back the database up, then fit it to the spec whatever is lost");

    auto* update = with_app(add("update", "Merge in a newer archetype", command_update));
    update->add_option("--from", flags_.from, "Its folder, if not the one in this program");
    update->add_option("--prefer", flags_.prefer, "The side that wins each conflict")
        ->check(CLI::IsMember({"mine", "archetype"}));
    update->add_flag("--force", flags_.force, "Write the result even if it has faults");
    for (auto* command : {migrate, update}) {
      command->add_flag("--dry-run", flags_.dry_run, "Say what would change, and change nothing");
    }

    auto* move = with_app(add("move", "Put the data into another database", command_move));
    move->add_option("TO", flags_.to, "An empty database: a postgres:// URL, or a file")
        ->required();

    auto* backup =
        with_app(add("backup", "Copy the database, even while it serves", command_backup));
    backup->add_option("FILE", flags_.backup, "A new file")->required();

    auto* restore = with_app(add("restore", "Make a backup the database", command_restore));
    restore->add_option("FILE", flags_.backup, "A file that backup wrote")->required();
    for (auto* command : {move, backup, restore}) {
      command->add_option("--db", flags_.db, "The database, if not APP/data/decant.db");
    }
  }

  CLI::App* add(const char* name, const char* job, Command command) {
    CLI::App* added = program_.add_subcommand(name, job);
    // Only once it is chosen, or CLI11 would read every command's variables into the same flags.
    added->preparse_callback([added](size_t) { take_variables(*added); });
    return added->callback([this, command] { chosen_ = command; });
  }

  CLI::App* with_app(CLI::App* command) {
    command->add_option("APP", flags_.app, "The application's folder")->required();
    return command;
  }

  CLI::App* with_model(CLI::App* command) {
    command->add_option("--model", flags_.model, "A folder that holds a sentence encoder");
    command->add_option("--reranker", flags_.reranker, "A folder that holds a cross-encoder");
    command->add_option("--multilingual", flags_.multilingual,
                        "A folder that holds a multilingual encoder");
    return command;
  }

  CLI::App* with_data(CLI::App* command) {
    with_model(with_app(command));
    command->add_option("--db", flags_.db, "The database, if not APP/data/decant.db");
    return command;
  }

  CLI::App* with_entity(CLI::App* command) {
    with_app(command)->add_option("ENTITY", flags_.entity, "As the spec names it")->required();
    command->add_option("--db", flags_.db, "The database, if not APP/data/decant.db");
    return command;
  }

  CLI::Option* with_copy_images(CLI::App* command) {
    return command->add_flag("--copy-images", flags_.copy_images, "Keep pictures in static/");
  }

  CLI::App* with_cases(CLI::App* command) {
    command->add_option("CASES", flags_.cases,
                        "Labelled sentences or conversations, if not APP/eval/cases.jsonl");
    command->add_flag("--json", flags_.json, "Print one line of JSON");
    return command;
  }

  CLI::App* with_engine(CLI::App* command) {
    with_data(command);
    command->add_option("--scope", flags_.scope, "Overrides the spec's scope")
        ->check(CLI::IsMember(kScopeNames));
    return command;
  }

  CLI::App program_{"Serves a business, described by one spec, as a conversation.", "decant"};
  Flags flags_;
  Command chosen_ = nullptr;
};

}  // namespace

}  // namespace decant

int main(int count, char** arguments) {
  try {
    return decant::CommandLine().run(count, arguments);
  } catch (const std::exception& exception) {
    fmt::print(stderr, "decant: {}\n", decant::without_passwords(exception.what()));
    return decant::kFailed;
  }
}
