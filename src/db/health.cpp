#include "db/health.hpp"

#include "base/ids.hpp"

namespace decant {

Result<> trial_write(Transaction& transaction) {
  // Random, so that PostgreSQL cannot compress it to nothing.
  static const std::string filler = [] {
    constexpr size_t kBytes = size_t{96} << 10;
    std::string text;
    for (std::string link = random_id(""); text.size() < kBytes; text += link) {
      link = sha256(link);
    }
    return text;
  }();
  const std::string name = random_id("health ");
  TRY(transaction.execute("INSERT INTO decant (name, value) VALUES ($1, $2)", {name, filler}));
  TRY(transaction.execute("DELETE FROM decant WHERE name = $1", {name}));
  return {};
}

}  // namespace decant
