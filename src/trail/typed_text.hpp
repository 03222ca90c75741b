// Recognising what a visitor typed, wherever a rule has put it since, so that mail can leave it
// out. Only a fingerprint and a length are kept of each text.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "db/connection.hpp"

namespace decant {

/// Case and the kind of white space do not count.
class TypedText {
 public:
  /// All that was typed by the visitors who typed this address and have not proved it.
  static Result<TypedText> aimed_at(Connection& connection, std::string_view address);

  bool empty() const { return prints_.empty(); }
  /// Whether the text as a whole is one of them.
  bool holds(std::string_view text) const;
  /// With `mark` in place of each that stands in the text as whole words. A short number is left,
  /// since it carries no message and may as well be a price.
  std::string masked(std::string_view text, std::string_view mark) const;

 private:
  std::map<size_t, std::set<int64_t>> prints_;  ///< By length.
  int64_t own_ = 0;
};

Result<> note_typed_text(Transaction& transaction, std::string_view visitor, const Strings& texts);
Result<> copy_typed_text(Transaction& transaction, std::string_view from, std::string_view to);
Result<> forget_typed_text(Transaction& transaction, std::string_view visitor);
/// Forgets that of the visitors who are gone.
Result<> expire_typed_text(Transaction& transaction);

}  // namespace decant
