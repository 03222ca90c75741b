#include "tools/eval/talk_judge.hpp"

#include <set>

#include "base/text.hpp"
#include "language/messages.hpp"
#include "pour/plain.hpp"
#include "tools/eval/talk.hpp"

namespace decant {

namespace {

/// How many of an entity's rows a visitor takes for the answer.
constexpr size_t kLeadingRows = 4;

template <class Body>
const Body* body_in(const Reply& reply) {
  for (const Part& part : reply.pour.parts) {
    if (const auto* body = std::get_if<Body>(&part.body)) {
      return body;
    }
  }
  return nullptr;
}

/// Suggestions are no answer.
std::vector<Item> answers_in(const Part& part) {
  const auto* list = std::get_if<List>(&part.body);
  return list ? list->items : items_in(part);
}

bool has_fields(const Record& record, const Value& wanted) {
  return std::ranges::all_of(
      wanted.record(), [&](const auto& field) { return record[field.first] == field.second; });
}

constexpr size_t kLongestAnswer = 400;

/// The words of the first part, without its rows and buttons.
std::string first_words(const Reply& reply) {
  Part first = reply.pour.parts.empty() ? Part() : reply.pour.parts.front();
  first.actions.clear();
  const auto* list = std::get_if<List>(&first.body);
  return list                                       ? list->text
         : std::holds_alternative<Note>(first.body) ? join(plain_lines({.parts = {first}}), " ")
                                                    : "";
}

/// Not that it did not understand.
bool says_unknown(const Reply& reply) {
  const std::string words = first_words(reply);
  return words.find(message(Locale(), "question.unknown_heading")) != std::string::npos ||
         (reply.kind == Reply::Kind::ask &&
          words.find(message(Locale(), "dialogue.not_understood")) == std::string::npos);
}

struct Screen {
  void add(const Reply& reply) {
    for (const Part& part : reply.pour.parts) {
      for (const Item& row : answers_in(part)) {
        if (ids.insert(row.id).second && counts[row.entity]++ < kLeadingRows) {
          leading.insert(row.id);
        }
        rows.push_back(row.data);
      }
    }
    text += lower(join(plain_lines({.parts = reply.pour.parts}), "\n")) + "\n";
  }

  std::set<std::string> ids;
  std::set<std::string> leading;
  std::map<std::string, size_t> counts;
  std::vector<Record> rows;
  std::string text;
};

Strings unmet_on(const Screen& screen, const Reply& reply, const Value& want,
                 const std::set<std::string>& seen) {
  const std::string first = lower(first_words(reply));
  using std::ranges::all_of, std::ranges::any_of, std::ranges::none_of;
  const auto shown = [&](const std::string& id) { return screen.ids.contains(id); };
  const auto leads = [&](const std::string& id) { return screen.leading.contains(id); };
  const auto said = [&](const std::string& words) {
    return screen.text.find(lower(words)) != std::string::npos;
  };
  const auto held = [&](const Value& fields) {
    return any_of(screen.rows, [&](const Record& row) { return has_fields(row, fields); });
  };
  const Strings shapes = wanted_shapes(Record{{"shape", want["shape"]}});
  Strings unmet;
  for (const auto& [key, holds] : std::initializer_list<std::pair<const char*, bool>>{
           {"shape", std::ranges::count(shapes, reply.shape) > 0},
           {"args", has_fields(reply.args, want["args"])},
           {"show", all_of(want["show"].strings(), shown)},
           {"any", any_of(want["any"].strings(), leads)},
           {"hide", none_of(want["hide"].strings(), leads)},
           {"holds", all_of(want["holds"].array(), held)},
           {"says", all_of(want["says"].strings(), said)},
           {"quote", first.find(lower(want["quote"].text())) != std::string::npos &&
                         count_characters(first) <= kLongestAnswer},
           {"unknown", says_unknown(reply) && std::ranges::includes(seen, screen.ids)},
           {"never", none_of(want["never"].strings(), said)}}) {
    if (want.record().contains(key) && !holds) {
      unmet.emplace_back(key);
    }
  }
  return unmet;
}

}  // namespace

const ConfirmWrite* confirmation_in(const Reply& reply) {
  return body_in<ConfirmWrite>(reply);
}

Record TalkJudge::proposal_in(const Reply& reply) const {
  const Form* form = body_in<Form>(reply);
  if (!form && !confirmation_in(reply)) {
    return {};
  }
  Record args = reply.args;
  for (const Form::Input& field : form ? form->fields : std::vector<Form::Input>()) {
    if (!field.value.is_null()) {
      args.set(field.name, field.value);
    } else if (field.options.size() == 1 && confirmation_in(reply)) {
      args.set(field.name, field.options.front().value);
    }
  }
  Record proposal;
  for (const auto& [_, value] : args) {
    if (const auto row = rows_.find(value.text()); row != rows_.end()) {
      proposal.merge(row->second);
    }
  }
  proposal.merge(args);
  proposal.set("shape", form ? form->shape : reply.shape);
  return proposal;
}

Judgement TalkJudge::judge(const Value& turn, const Reply& reply, const std::vector<Reply>& later) {
  const Value& want = turn["want"];
  const bool several = turn["kind"].text() == "several";
  Screen screen;
  screen.add(reply);
  for (const Reply& next : several ? later : std::vector<Reply>()) {
    screen.add(next);
  }
  const Record proposal = proposal_in(reply);
  Judgement judgement{.unmet = unmet_on(screen, reply, want, seen_),
                      .shape = proposal.empty() ? reply.shape : proposal["shape"].text()};

  const bool wanted = want["propose"].is<Record>();
  const bool as_wanted = wanted && has_fields(proposal, want["propose"]);
  const bool kept = want["keep"].truthy() && proposal == open_;
  const bool worded = several || std::ranges::none_of(judgement.unmet, [](const std::string& key) {
                        return key == "says" || key == "never";
                      });
  judgement.wrong_write = confirmation_in(reply) && !(as_wanted && worded) && !kept;
  if ((wanted && !as_wanted) || judgement.wrong_write) {
    judgement.unmet.emplace_back("propose");
  }
  if (turn["kind"].text() == "aside" &&
      (reply.kind == Reply::Kind::ask || (!proposal.empty() && !wanted && !kept))) {
    judgement.unmet.emplace_back("aside");
  }
  if (!proposal.empty() || !want["keep"].truthy()) {
    open_ = proposal;
  }
  seen_.insert(screen.ids.begin(), screen.ids.end());
  return judgement;
}

}  // namespace decant
