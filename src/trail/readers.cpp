#include "trail/readers.hpp"

#include "base/ids.hpp"
#include "base/text.hpp"

namespace decant {

Result<> note_reader(Transaction& transaction, std::string_view who, const std::string& language,
                     bool proved, Instant now) {
  TRY(transaction.execute(
      R"(INSERT INTO readers (who, language, proved, at) VALUES ($1, $2, $3, $4)
         ON CONFLICT (who) DO UPDATE SET language = $2, proved = $3, at = $4
         WHERE readers.proved <= $3)",
      {sha256(lower(trim(who))), language, proved ? 1 : 0, unix_ms(now)}));
  return {};
}

Result<const Language*> language_of_reader(Connection& connection, const Spec& spec,
                                           std::string_view who) {
  if (spec.languages.size() < 2) {
    return spec.languages.empty() ? nullptr : spec.languages.data();
  }
  const auto rows = TRY(
      connection.query("SELECT language FROM readers WHERE who = $1", {sha256(lower(trim(who)))}));
  const Language* known = rows.empty() ? nullptr : spec.language_coded(rows[0][0].text());
  return known ? known : spec.languages.data();
}

Result<> expire_readers(Transaction& transaction, Instant before) {
  TRY(transaction.execute("DELETE FROM readers WHERE at < $1", {unix_ms(before)}));
  return {};
}

}  // namespace decant
