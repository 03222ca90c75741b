#include "run/mail.hpp"

#include <fmt/core.h>

#include <array>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "db/jobs.hpp"
#include "rows/ownership.hpp"
#include "run/data_handle.hpp"
#include "spec/expression.hpp"
#include "spec/translation/translated.hpp"
#include "trail/readers.hpp"
#include "trail/tallies.hpp"
#include "trail/typed_text.hpp"

namespace decant {

namespace {

/// Each is for an hour.
constexpr int64_t kMostMailsToStranger = 10;
constexpr int64_t kMostMailsFromClient = 40;
constexpr int64_t kMostMailsToStrangers = 500;
constexpr int64_t kMostMailsToProved = 60;
constexpr int64_t kMostMailsToBusiness = 100;

/// Stands for a value that was left out, until the space before it has gone too.
constexpr std::string_view kLeftOut = "\x01";
constexpr std::string_view kEllipsis = "…";

void gather_strings(const Value& value, Strings& texts) {
  if (value.is<std::string>() && !trim(value.text()).empty()) {
    texts.emplace_back(trim(value.text()));
  }
  for (const Value& item : value.array()) {
    gather_strings(item, texts);
  }
  for (const auto& [name, member] : value.record()) {
    gather_strings(member, texts);
  }
}

/// A facet's value only chooses among the business's own.
void gather_free_text(const std::vector<Field>& fields, const Record& values, Strings& texts) {
  using Kind = Type::Kind;
  constexpr std::array kFree{Kind::string, Kind::text, Kind::email,
                             Kind::url,    Kind::json, Kind::id};
  for (const Field& field : fields) {
    const Value& value = values[field.name];
    if (field.type.kind == Kind::record) {
      for (const Value& one : value.is<Array>() ? value.array() : Array(1, value)) {
        gather_free_text(field.type.fields, one.record(), texts);
      }
    } else if (has(kFree, field.type.kind) && field.facet.empty() && value != field.type.fallback) {
      gather_strings(value, texts);
    }
  }
}

/// So that a visitor's lines cannot pass for the business's, each after their first is quoted.
std::string as_one_block(std::string text) {
  replace_each(text, "\r\n", "\n");
  Strings lines = split(text, '\n');
  std::ranges::transform(lines, lines.begin(), one_line);
  return join(lines, "\n> ");
}

bool is_visitors_value(const Run& run, const Record& scope, std::string_view path,
                       const Value& value) {
  const size_t dot = path.rfind('.');
  const Value whole = scope;
  const Entity* entity = dot == std::string_view::npos
                             ? nullptr
                             : run.spec->entity(whole.at(path.substr(0, dot))["_entity"].text());
  const auto is_argument = [&](const auto& argument) { return argument.second == value; };
  return entity ? entity->owned : !run.viewer.staff && std::ranges::any_of(run.args, is_argument);
}

std::string fill_in(const Run& run, const Locale& locale, std::string_view wording,
                    const Record& scope, const TypedText& unwanted) {
  std::string text = substitute(wording, scope, [&](std::string_view path, const Value& value) {
    std::string shown = locale.display(value);
    if (path.starts_with("business.") || path.starts_with("settings.") || value.is_number()) {
      return shown;
    }
    if (unwanted.holds(shown)) {
      return std::string(kLeftOut);
    }
    const std::string rest = unwanted.masked(shown, kEllipsis);
    return has(rest, '\n') && is_visitors_value(run, scope, path, value) ? as_one_block(rest)
                                                                         : rest;
  });
  // So does the comma of a greeting: "Hola, Ana:".
  replace_each(text, fmt::format(", {}:", kLeftOut), ":");
  replace_each(text, fmt::format(" {}", kLeftOut), "");
  replace_each(text, kLeftOut, "");
  return text;
}

/// `language` is the reader's, or null.
Result<Record> compose_mail(const Run& run, const Language* language, const Record& with,
                            const TypedText& unwanted) {
  std::string subject = unwanted.masked(with["subject"].text(), kEllipsis);
  std::string text = unwanted.masked(with["text"].text(), kEllipsis);
  if (with.contains("template")) {
    const auto found = run.spec->mails.find(with["template"].text());
    if (found == run.spec->mails.end()) {
      return Error{"invalid", fmt::format("there is no mail/{}.txt", with["template"].text())};
    }
    const Locale& locale = language ? language->locale : run.spec->business.locale;
    const std::string wording = locale.translate(found->second);
    const std::string_view whole = trim(wording);
    const size_t line_end = std::min(whole.find('\n'), whole.size());
    Record scope = ambient_values(run);
    scope.merge({{"verified", unwanted.empty()}, {"unverified", !unwanted.empty()}});
    scope.merge(rows_in_language(with, *run.spec, locale).record());
    Record business = scope["business"].record();
    business.set("url", business["url"].text() + run.spec->root_of(language ? language->code : ""));
    scope.set("business", business);
    subject = fill_in(run, locale, whole.substr(0, line_end), scope, unwanted);
    subject = subject.empty() ? run.spec->business.name : subject;
    text = fill_in(run, locale, trim(whole.substr(line_end)), scope, unwanted) + "\n";
  }
  if (!with["to"].truthy() || subject.empty()) {
    return Error{"invalid", "mail.send needs \"to\", and a \"template\" or a \"subject\""};
  }
  return Record{{"to", with["to"]}, {"subject", printable(one_line(subject))}, {"text", text}};
}

struct MailCap {
  std::string tally;
  int64_t most = 0;
};

/// `to_stranger`: a visitor gave the address, and has not proved it.
std::vector<MailCap> caps_on(const Run& run, const std::string& to, bool to_stranger) {
  if (!run.capped || run.viewer.staff || run.viewer.visitor.empty()) {
    return {};
  }
  if (to == run.viewer.email) {
    return {{"mail to proved " + mailbox_of(to), kMostMailsToProved}};
  }
  if (!to_stranger) {
    const std::string& sender = run.client.empty() ? run.viewer.visitor : run.client;
    return {{"mail to the business from " + sender, kMostMailsToBusiness}};
  }
  std::vector<MailCap> caps{{"mail to " + mailbox_of(to), kMostMailsToStranger},
                            {"mail from " + run.viewer.visitor, kMostMailsFromClient},
                            {"mail", kMostMailsToStrangers}};
  if (!run.client.empty()) {
    caps.push_back({"mail from " + run.client, kMostMailsFromClient});
  }
  return caps;
}

/// Counts the mail, unless it is past a cap.
Result<bool> admit_mail(Tallies tallies, const std::string& id, const std::vector<MailCap>& caps) {
  Strings names;
  for (const MailCap& cap : caps) {
    if (TRY(tallies.count(cap.tally)) >= cap.most) {
      return false;
    }
    names.push_back(cap.tally);
  }
  TRY(tallies.add(id, names));
  return true;
}

}  // namespace

Result<> note_free_text(Transaction& transaction, const Run& run) {
  Strings texts;
  if (!run.by_job && !run.viewer.staff) {
    gather_free_text(run.shape->input, run.args, texts);
  }
  return note_typed_text(transaction, run.viewer.visitor, texts);
}

Result<> queue_mail(Transaction& transaction, const Run& run, const Record& with) {
  const std::string to = lower(trim(with["to"].text()));
  if (is_disowned(to)) {
    return {};
  }
  const bool is_trusted = to == "staff" || to == run.viewer.email;
  const TypedText unwanted = is_trusted ? TypedText() : TRY(TypedText::aimed_at(transaction, to));
  const Language* language = TRY(language_of_reader(transaction, *run.spec, to));
  const Record mail = TRY(compose_mail(run, language, with, unwanted));
  const Job job{random_id("j_", 24), Job::Kind::mail, "mail.send", mail,
                run.viewer.visitor,  run.now};
  Jobs jobs(transaction);
  TRY(jobs.add(job));
  if (TRY(admit_mail({transaction, run.now}, job.id, caps_on(run, to, !unwanted.empty())))) {
    return {};
  }
  return jobs.fail(job, "not sent: visitors have caused too much mail in this hour", std::nullopt);
}

}  // namespace decant
