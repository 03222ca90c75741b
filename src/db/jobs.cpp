#include "db/jobs.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/calendar.hpp"
#include "base/json.hpp"

namespace decant {

namespace {

/// In the order of `Job::Kind`.
const Strings kJobKinds{"verb", "timer", "schedule", "http", "mail"};

constexpr std::string_view kInsertJob =
    R"(INSERT INTO jobs (id, kind, name, payload, visitor, planned, due)
       VALUES ($1, $2, $3, $4, $5, $6, $6) ON CONFLICT (id) DO )";
constexpr std::string_view kAsRead =
    "id = $1 AND planned = $2 AND attempts = $3 AND due IS NOT NULL";

Array whole_job(const Job& job) {
  return {job.id,      kJobKinds[static_cast<size_t>(job.kind)],
          job.name,    job.payload,
          job.visitor, unix_ms(job.planned)};
}

Result<std::vector<Job>> select_jobs(Connection& connection, std::string_view rest,
                                     const Array& parameters) {
  std::vector<Job> jobs;
  for (const Array& row : TRY(connection.query(
           fmt::format("SELECT id, kind, name, payload, visitor, planned, attempts FROM jobs {}",
                       rest),
           parameters))) {
    const Value payload = TRY(parse_json(row[3].text()));
    jobs.push_back(
        {row[0].text(),
         static_cast<Job::Kind>(std::ranges::find(kJobKinds, row[1].text()) - kJobKinds.begin()),
         row[2].text(), payload.record(), row[4].text(), from_unix_ms(row[5].integer()),
         row[6].integer()});
  }
  return jobs;
}

}  // namespace

Result<bool> Jobs::add(const Job& job) {
  // One that could not be read back, being nested too deep, would hold up all the others.
  TRY(parse_json(to_json(job.payload)));
  return TRY(connection_.execute(fmt::format("{}NOTHING", kInsertJob), whole_job(job))) == 1;
}

Result<> Jobs::plan(const Job& job) {
  TRY(connection_.execute(fmt::format("{}UPDATE SET payload = $4, planned = $6, due = $6, attempts "
                                      "= 0 WHERE jobs.planned <> $6",
                                      kInsertJob),
                          whole_job(job)));
  return {};
}

Result<> Jobs::remove(std::string_view id) {
  TRY(connection_.execute("DELETE FROM jobs WHERE id = $1", {id}));
  return {};
}

Result<std::optional<Job>> Jobs::find(std::string_view id) {
  auto jobs = TRY(select_jobs(connection_, "WHERE id = $1", {id}));
  return jobs.empty() ? std::nullopt : std::optional(std::move(jobs[0]));
}

Result<std::vector<Job>> Jobs::due(Instant now, int64_t most, const Strings& except) {
  Array parameters{unix_ms(now), most};
  std::string others;
  for (const std::string& name : except) {
    parameters.emplace_back(name);
    others += fmt::format(" AND name <> ${}", parameters.size());
  }
  return select_jobs(connection_, fmt::format("WHERE due <= $1{} ORDER BY due LIMIT $2", others),
                     parameters);
}

Result<bool> Jobs::claim(Job& job, Instant until) {
  const int64_t claimed = TRY(connection_.execute(
      fmt::format("UPDATE jobs SET due = $4, attempts = attempts + 1 WHERE {}", kAsRead),
      {job.id, unix_ms(job.planned), job.attempts, unix_ms(until)}));
  job.attempts += claimed;
  return claimed == 1;
}

Result<Warrant> Jobs::end(const Job& job) {
  // The payload may hold an address or a mail, and has done its work.
  const int64_t ended = TRY(connection_.execute(
      fmt::format("UPDATE jobs SET due = NULL, trouble = NULL, payload = '{{}}' WHERE {}", kAsRead),
      {job.id, unix_ms(job.planned), job.attempts}));
  if (ended != 1) {
    return Error{"stale_job", "the job has moved or ended"};
  }
  return Warrant();
}

Result<> Jobs::fail(const Job& job, std::string_view trouble, std::optional<Instant> retry) {
  TRY(connection_.execute(fmt::format("UPDATE jobs SET due = $4, trouble = $5 WHERE {}", kAsRead),
                          {job.id, unix_ms(job.planned), job.attempts,
                           retry ? Value(unix_ms(*retry)) : Value(), trouble}));
  return {};
}

Result<Array> Jobs::troubled(int64_t most) {
  Array list;
  for (const Array& row : TRY(connection_.query(
           R"(SELECT id, name, trouble, planned, due FROM jobs WHERE trouble IS NOT NULL
              ORDER BY planned DESC LIMIT $1)",
           {most}))) {
    list.emplace_back(Record{{"id", row[0]},
                             {"title", row[1]},
                             {"text", row[2]},
                             {"subtitle", timestamp_text(from_unix_ms(row[3].integer()))},
                             {"badge", row[4].is_null() ? "given up" : "will be tried again"}});
  }
  return list;
}

Result<Array> Jobs::failed_mail(int64_t most) {
  Array list;
  for (const Array& row : TRY(connection_.query(
           R"(SELECT id, payload, trouble, due FROM jobs WHERE kind = 'mail' AND trouble IS NOT NULL
              ORDER BY planned DESC LIMIT $1)",
           {most}))) {
    const Value mail = TRY(parse_json(row[1].text()));
    list.emplace_back(Record{{"id", row[0]},
                             {"title", mail["subject"]},
                             {"subtitle", mail["to"]},
                             {"text", row[2]},
                             {"badge", row[3].is_null() ? "given up" : "will be tried again"}});
  }
  return list;
}

Result<int64_t> Jobs::resend_mail(std::string_view id, Instant now) {
  // One that is not given up may be under way, and must still stand as it was read.
  return connection_.execute(
      R"(UPDATE jobs SET planned = CASE WHEN due IS NULL THEN $2 ELSE planned END,
                         attempts = CASE WHEN due IS NULL THEN 0 ELSE attempts END, due = $2
         WHERE kind = 'mail' AND trouble IS NOT NULL AND (id = $1 OR $1 = ''))",
      {id, unix_ms(now)});
}

Result<> Jobs::forget_ended(Instant before) {
  // An ended timer stays for as long as its row, or the row's next change would set it again.
  TRY(connection_.execute("DELETE FROM jobs WHERE due IS NULL AND kind <> 'timer' AND planned < $1",
                          {unix_ms(before)}));
  return {};
}

}  // namespace decant
