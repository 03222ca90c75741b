#include "commit/commit.hpp"

#include <ctime>

#include "base/json.hpp"
#include "base/text.hpp"
#include "pour/encoding.hpp"

namespace decant {

namespace {

/// How much of the writer's processor time rules may take: a little, and then as much as their
/// changes need. The clock would blame a rule for a busy machine.
constexpr double kWriterMs = 25;
constexpr double kWriterMsForEachChange = 3;
/// For a rule whose buffered runs were each overtaken by other writes.
constexpr double kLastResortMs = 250;
constexpr size_t kBytesOfIdsAndIndexes = 400;

double thread_ms() {
  timespec used{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  return (static_cast<double>(used.tv_sec) * 1e3) + (static_cast<double>(used.tv_nsec) / 1e6);
}

/// Fails with `overran`, and so is undone, once the work has taken more than its time.
Store::Write within(double ms, const RuledWrite& work) {
  return [ms, &work](Transaction& transaction) {
    const double began = thread_ms();
    const size_t before = transaction.changes().size();
    bool slow = false;
    const Result<> result = work(transaction, [&] {
      const auto changes = static_cast<double>(transaction.changes().size() - before);
      slow = slow || thread_ms() - began > ms + (kWriterMsForEachChange * changes);
      return slow;
    });
    return slow ? Error{"overran", "the rule held the writer for too long"} : result;
  };
}

/// The shape, the areas around it, and the calls and entities that it used.
Strings names_met(const Spec& spec, const Reply& reply) {
  const bool answered = reply.kind == Reply::Kind::answer || reply.kind == Reply::Kind::composite;
  const Shape* lead = spec.shape(reply.shape);
  const auto part = std::ranges::find(reply.pour.parts, reply.shape, &Part::id);
  const bool written =
      part != reply.pour.parts.end() && std::holds_alternative<Receipt>(part->body);
  if (!lead || !answered || (lead->effect == Effect::write && !written)) {
    return {};
  }
  Strings met;
  for (const Shape* shape = lead; shape; shape = spec.area(shape->area)) {
    met.push_back(shape->name);
  }
  if (part != reply.pour.parts.end()) {
    for (const Strings* names : {&part->verify.calls, &part->verify.read, &part->verify.wrote}) {
      met.insert(met.end(), names->begin(), names->end());
    }
  }
  std::erase_if(met, [&](const std::string& name) { return !has(spec.remembered, name); });
  return met;
}

}  // namespace

Result<size_t> append_turn(Transaction& transaction, const Dialogue& dialogue,
                           const Poured& poured) {
  const std::string& visitor = dialogue.identity.visitor.id;
  const Reply& reply = poured.reply;
  const Instant now = dialogue.identity.now;
  Tokens tokens(transaction, visitor);
  for (const std::string& token : poured.revoked) {
    TRY(tokens.revoke(token, now));
  }
  if (poured.issued) {
    TRY(tokens.issue(*poured.issued));
  }
  // A read is poured afresh when it is seen again, so its rows are not copied into the trail.
  const bool is_read =
      !reply.shape.empty() && reply.shape == poured.context.shape && !poured.stands_as_said;
  const Turn turn{.id = reply.turn,
                  .parent = dialogue.parent,
                  .at = now,
                  .said = dialogue.said,
                  .phrase = reply.pour.phrase,
                  .kind = std::string(kind_name(reply.kind)),
                  .shape = reply.shape,
                  .context = to_json(encode(poured.context, dialogue.spec)),
                  .reply = is_read ? Value() : to_json(encode(reply)),
                  .by_staff = dialogue.identity.staff};
  Trail trail(transaction, visitor);
  if (poured.unmet && !dialogue.said.empty()) {
    TRY(trail.note_unmet(turn, dialogue.before.area));
  }
  TRY(trail.append(turn, names_met(dialogue.spec, reply)));
  return kBytesOfIdsAndIndexes + turn.said.size() + turn.context.text().size() +
         turn.reply.text().size() + (poured.issued ? to_json(poured.issued->args).size() : 0);
}

Task<Result<>> commit(Store& store, Store::Write work) {
  Result<> result;
  const std::function<void(Resume)> start = [&](Resume resume) {
    store.write(work, [&, resume = std::move(resume)](Result<> committed) {
      result = std::move(committed);
      resume();
    });
  };
  co_await until_resumed(start);
  co_return result;
}

Task<Result<>> commit_with_rules(Store& store, Workers& workers, RuledWrite work) {
  const Store::Write quickly = within(kWriterMs, work);
  Result<> result = co_await commit(store, quickly);
  if (result || result.error().code != "overran") {
    co_return result;
  }
  const std::function<void()> buffered = [&] {
    result = write_buffered(store, [&](Transaction& buffer) { return work(buffer, nullptr); });
    if (!result && result.error().code == "outdated") {
      const Result<> last = store.write(within(kLastResortMs, work));
      result =
          last || last.error().code != "overran" ? last : Error{"store", result.error().message};
    }
  };
  co_await workers.run(buffered);
  co_return result;
}

}  // namespace decant
