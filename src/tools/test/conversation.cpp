#include "tools/test/conversation.hpp"

#include <fmt/core.h>

#include <atomic>
#include <mutex>
#include <set>

#include "app/guest.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "db/database.hpp"
#include "identity/codes.hpp"
#include "jobs/webhook.hpp"
#include "language/assent.hpp"
#include "pour/encoding.hpp"
#include "pour/plain.hpp"
#include "rows/open.hpp"
#include "spec/document.hpp"
#include "tools/test/expectation.hpp"

namespace decant {

namespace {

const Strings kSpeakingKeys{"text",   "shape",  "area",  "confirm",
                            "cancel", "rewind", "press", "open"};

Conversation read_conversation(const Node& root) {
  root.expect_keys({"about", "staff", "starts", "steps"});
  Conversation conversation{root.file(), root["staff"].texts()};
  conversation.starts = parse_timestamp(root["starts"].text());
  if (root["starts"].is_text() && !conversation.starts) {
    root["starts"].fault("wrong_kind", "\"starts\" is not a timestamp",
                         "write it as \"2027-01-11T15:00:00Z\"");
  }
  Strings kept;
  for (const Node& step : root["steps"].items()) {
    step.expect_keys({"text", "shape", "args", "area", "confirm", "cancel", "rewind", "press",
                      "open", "hook", "event", "after", "as", "wait", "keep", "expect"});
    step["expect"].expect_keys(kExpectationKeys);
    step["wait"].duration({});
    for (const Node& name :
         {step["confirm"], step["rewind"], step["after"], step["expect"]["same"]}) {
      if (name.is_text() && !name.text().starts_with('/')) {
        name.names_one_of(kept, "kept reply");
      }
    }
    if (step["keep"]) {
      kept.push_back(step["keep"].text());
    }
    conversation.steps.push_back({step.line(), step.value()});
  }
  if (conversation.steps.empty()) {
    root.fault("missing_key", "the conversation has no \"steps\"",
               R"(add "steps": [{"text": "hello", "expect": {"kind": "answer"}}])");
  }
  return conversation;
}

Stage in_process(Application& application) {
  const auto guests = std::make_shared<std::map<std::string, Guest>>();
  const auto guest = [guests, &application](const std::string& name) -> Guest& {
    return guests->try_emplace(name, application).first->second;
  };
  return {
      [guest](const std::string& name, const Value& body) { return guest(name).utter(body); },
      [guest](const std::string& name, const std::string& path) { return guest(name).open(path); }};
}

std::string token_in(const Reply& reply) {
  for (const Part& part : reply.pour.parts) {
    if (const auto* confirm = std::get_if<ConfirmWrite>(&part.body)) {
      return confirm->token;
    }
  }
  return {};
}

/// A step's `hook`, if it has one, as though its signature was good. There is no reply to it.
Result<Reply> deliver(const Value& step, Application& application) {
  const Edition edition = application.edition();
  const Shape* verb = edition.spec->shape(step["hook"].text());
  if (!webhook_of(verb)) {
    return step["hook"].is_null() ? Result<Reply>(Reply())
                                  : Error{"not_found", "no verb of that name takes a webhook"};
  }
  TRY(application.services().store.write([&](Transaction& transaction) -> Result<> {
    TRY(take_delivery(transaction, *edition.spec, *verb, step["event"],
                      application.services().clock()));
    return {};
  }));
  return Reply();
}

Strings texts_of(const Strings& notifications, Application& application) {
  Strings texts;
  std::ignore = application.services().store.read([&](Connection& connection) -> Result<> {
    for (const std::string& turn : notifications) {
      for (const Array& row :
           TRY(connection.query("SELECT reply FROM turns WHERE id = $1", {turn}))) {
        texts.push_back(join(plain_lines(decode_reply(TRY(parse_json(row[0].text()))).pour), "\n"));
      }
    }
    return {};
  });
  return texts;
}

/// What the steps so far have left for the next.
class Performance {
 public:
  explicit Performance(std::optional<Instant> starts)
      : waited_(starts ? *starts - system_time() : Millis(0)) {}

  AppOptions options(const Strings& staff, const std::string& beside) {
    return {.trial_store = [beside](const Spec& spec) -> Result<std::unique_ptr<Store>> {
              return store_over(TRY(scratch_database(beside)), spec);
            },
            .staff = staff,
            .jobs_by_hand = true,
            .clock = [this] { return system_time() + waited_.load(); },
            .send_mail =
                [this](Mail mail) {
                  const std::scoped_lock lock(mutex_);
                  mailed_.push_back(fmt::format("{}\n{}\n{}", mail.to, mail.subject, mail.text));
                  if (std::string code = mask_digits(mail.text, kCodeLength); !code.empty()) {
                    code_ = std::move(code);
                  }
                  return Result<>();
                },
            .capped = false};
  }

  /// The ways in which the step went otherwise, and then what it showed.
  Strings play(const Value& step, const Stage& stage, Application& application) {
    Strings notices;
    const auto feed = application.services().store.subscribe([&](const Change& change) {
      if (change.kind == Change::Kind::notification) {
        notices.push_back(change.id);
      }
    });
    waited_ = waited_.load() + parse_duration(step["wait"].text()).value_or(Millis(0));
    Result<> settled = application.run_due_jobs();
    const std::string& visitor = step["as"].text();
    const bool speaks =
        std::ranges::any_of(kSpeakingKeys, [&](const auto& key) { return step[key].truthy(); });
    const Result<Reply> reply = speaks ? send(step, visitor, stage) : deliver(step, application);
    settled = settled ? application.run_due_jobs() : settled;
    if (!settled) {
      return {settled.error().message};
    }

    const Value& expected = step["expect"];
    const auto same = kept_.find(expected["same"].text());
    Strings report =
        differences(expected.record(), reply, same == kept_.end() ? nullptr : &same->second);
    const std::scoped_lock lock(mutex_);
    std::ranges::copy(differences("mailed", expected["mailed"], std::exchange(mailed_, {})),
                      std::back_inserter(report));
    std::ranges::copy(differences("notified", expected["notified"], texts_of(notices, application)),
                      std::back_inserter(report));
    if (!speaks) {
      return report;
    }
    if (reply && !report.empty()) {
      for (const std::string& line : plain_lines(reply->pour)) {
        report.push_back("| " + line);
      }
    }
    if (reply) {
      on_screen_[visitor] = *reply;
    }
    if (reply && step["keep"].truthy()) {
      kept_[step["keep"].text()] = *reply;
    }
    return report;
  }

 private:
  Result<Reply> send(const Value& step, const std::string& visitor, const Stage& stage) {
    if (step["open"].truthy()) {
      return stage.open(visitor, step["open"].text());
    }
    const std::string& after = step["after"].text();
    const Reply& screen = kept_.contains(after) ? kept_[after] : on_screen_[visitor];
    Record body = step.record();
    body.set("after", after.starts_with('/') ? after
                      : screen.turn.empty()  ? screen.place
                                             : screen.turn);
    if (step["confirm"].truthy()) {
      body.set("confirm",
               token_in(step["confirm"].is<bool>() ? screen : kept_[step["confirm"].text()]));
    }
    if (step["rewind"].truthy()) {
      body.set("rewind", kept_[step["rewind"].text()].turn);
    }
    if (std::string text = step["text"].text(); text.find("$code") != std::string::npos) {
      const std::scoped_lock lock(mutex_);
      body.set("text", text.replace(text.find("$code"), std::string_view("$code").size(), code_));
    }
    if (step["press"].truthy()) {
      const std::vector<Chip> chips = chips_in(screen.pour);
      const auto chip = std::ranges::find_if(
          chips, [&](const Chip& one) { return one.label.starts_with(step["press"].text()); });
      if (chip == chips.end()) {
        return Error{"no_chip", "no chip on screen has that label"};
      }
      body.merge({{"shape", chip->shape}, {"args", chip->args}});
    }
    return stage.utter(visitor, body);
  }

  std::atomic<Millis> waited_{};
  std::mutex mutex_;
  std::string code_;
  Strings mailed_;
  std::map<std::string, Reply> on_screen_;
  std::map<std::string, Reply> kept_;
};

}  // namespace

Result<std::vector<Conversation>, Faults> read_conversations(const Path& folder) {
  std::set<std::string> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "conversations", absent)) {
    if (entry.path().extension() == ".json") {
      files.insert("conversations" / entry.path().filename());
    }
  }
  Faults faults;
  std::vector<Conversation> conversations;
  for (const std::string& file : files) {
    if (const auto root = Node::read(folder, file, faults)) {
      conversations.push_back(read_conversation(*root));
    }
  }
  if (!faults.empty()) {
    return faults;
  }
  return conversations;
}

Result<> replay(const Conversation& conversation, std::shared_ptr<const Spec> spec, Models models,
                const std::string& database, const std::function<Stage(Application&)>& stage) {
  Performance performance(conversation.starts);
  const auto application = TRY(Application::open(
      std::move(spec), std::move(models), performance.options(conversation.staff, database)));
  const Stage visitors = stage ? stage(*application) : in_process(*application);
  for (const Conversation::Step& step : conversation.steps) {
    if (const Strings report = performance.play(step.written, visitors, *application);
        !report.empty()) {
      Record sent = step.written.record();
      sent.erase("expect");
      return Error{"differs", fmt::format("{}:{}: {}\n    {}", conversation.file, step.line,
                                          to_json(sent), join(report, "\n    "))};
    }
  }
  return {};
}

}  // namespace decant
