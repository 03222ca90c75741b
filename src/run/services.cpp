// The built-in calls that are on no entity: the trail's, mail's and identity's.
#include "base/calendar.hpp"
#include "db/jobs.hpp"
#include "rows/ownership.hpp"
#include "rows/timers.hpp"
#include "run/consequences.hpp"
#include "run/data_handle.hpp"
#include "run/mail.hpp"
#include "run/owner_calls.hpp"
#include "trail/trails.hpp"
#include "trail/visitors.hpp"

namespace decant {

Result<std::string> DataHandle::owner_of_row(const Value& row) {
  const std::string& entity = row["_entity"].text();
  const Value seen = TRY(call(entity + ".get", {{"id", row["id"].text()}}));
  return seen.is_null() ? "" : owner_of(connection_, *run_.spec->entity(entity), row["id"].text());
}

Result<Value> DataHandle::read_service(const std::string& name, const Record& with) {
  if (name.starts_with("identity.")) {
    return Value();  // The engine signs in and out, since only it holds the cookie.
  }
  if (name != "trail.questions" && !viewer_.reach.across) {
    return Error{"outside_data", name + " reads what is every visitor's: declare \"across\": true"};
  }
  if (name == "trail.conversation") {
    constexpr int64_t kMostTurns = 30;
    const Instant until = parse_timestamp(with["until"].text()).value_or(run_.now);
    const std::string visitor =
        with.contains("visitor") ? with["visitor"].text() : TRY(owner_of_row(with["row"]));
    return TRY(conversation_of(connection_, visitor, until, limit_in(with, kMostTurns)));
  }
  if (const auto report = owner_report(name)) {
    return report(*this, with);
  }
  const int64_t most = limit_in(with, kPageSize);
  Array found = TRY(name == "jobs.troubled" ? Jobs(connection_).troubled(most)
                    : name == "mail.failed" ? Jobs(connection_).failed_mail(most)
                                            : past_questions(connection_, viewer_.visitor, most));
  count_rows(found.size());
  return found;
}

Result<> DataHandle::write_service(const std::string& name, const Record& with) {
  Transaction& transaction = *TRY(writer_for(name));
  if (name == "trail.erase") {
    transaction.announce({Change::Kind::erased});
    return Trail(transaction, viewer_.visitor).erase();
  }
  if (name == "mail.resend") {
    return resend_mail(transaction, run_, viewer_.reach, with);
  }
  if (name == "trail.teach" || name == "trail.unteach") {
    return change_lesson(*this, transaction, name == "trail.teach", with);
  }
  if (name == "identity.disown") {
    TRY(permit_read(with["entity"].text()));
    return disown(transaction, *run_.spec, viewer_, *run_.spec->entity(with["entity"].text()),
                  with["id"].text());
  }
  if (name == "mail.send") {
    return queue_mail(transaction, run_, with);
  }
  const std::string visitor =
      with.contains("row") ? TRY(owner_of_row(with["row"])) : viewer_.visitor;
  if (visitor.empty()) {
    return {};
  }
  const auto known =
      with.contains("template") ? TRY(Visitors(transaction).by_id(visitor)) : std::nullopt;
  if (known && !known->email.empty()) {
    Record mail = with;
    mail.set("to", known->email);
    TRY(queue_mail(transaction, run_, mail));
  }
  return notify(transaction, run_, visitor, with["text"].text());
}

}  // namespace decant
