#include "trail/typed_text.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace decant {

namespace {

constexpr uint64_t kPrintBase = 0x9E3779B97F4A7C15;
constexpr size_t kLongestHarmlessNumber = 6;

bool is_word_byte(char c) {
  return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// A polynomial hash of any stretch of one text, in constant time. A collision only hides more.
class Prints {
 public:
  explicit Prints(std::string_view text) : prefixes_(1, 0), powers_(1, 1) {
    for (const char c : text) {
      const auto byte = static_cast<uint64_t>(static_cast<uint8_t>(c));
      const uint64_t folded = c >= 'A' && c <= 'Z' ? byte + 32 : std::max<uint64_t>(byte, ' ');
      prefixes_.push_back((prefixes_.back() * kPrintBase) + folded);
      powers_.push_back(powers_.back() * kPrintBase);
    }
  }

  int64_t of(size_t at, size_t length) const {
    return static_cast<int64_t>((prefixes_[at + length] - (prefixes_[at] * powers_[length])) >> 1);
  }

 private:
  std::vector<uint64_t> prefixes_;
  std::vector<uint64_t> powers_;
};

int64_t print_of(std::string_view text) {
  return Prints(text).of(0, text.size());
}

bool splits_a_word(std::string_view text, size_t at) {
  return at > 0 && at < text.size() && is_word_byte(text[at - 1]) && is_word_byte(text[at]);
}

bool is_harmless(std::string_view text) {
  return text.size() <= kLongestHarmlessNumber &&
         std::ranges::all_of(text, [](char c) { return c >= ' ' && c < 'A'; });
}

}  // namespace

Result<TypedText> TypedText::aimed_at(Connection& connection, std::string_view address) {
  const std::string email = lower(trim(address));
  TypedText typed;
  for (const Array& row : TRY(connection.query(
           R"(SELECT said.bytes, said.print FROM typed AS aimed
              JOIN typed AS said ON said.visitor = aimed.visitor
              WHERE aimed.print = $1 AND NOT EXISTS
                (SELECT 1 FROM visitors WHERE id = aimed.visitor AND email = $2))",
           {print_of(email), email}))) {
    typed.prints_[static_cast<size_t>(row[0].integer())].insert(row[1].integer());
  }
  // The address itself tells its holder nothing new.
  typed.own_ = print_of(email);
  return typed;
}

bool TypedText::holds(std::string_view text) const {
  const auto found = prints_.find(text.size());
  const int64_t print = print_of(text);
  return found != prints_.end() && print != own_ && found->second.contains(print);
}

std::string TypedText::masked(std::string_view text, std::string_view mark) const {
  const Prints prints(text);
  std::string rest;
  size_t hidden_until = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const bool was_hidden = at < hidden_until;
    for (auto each = prints_.begin();
         each != prints_.end() && !splits_a_word(text, at) && at + each->first <= text.size();
         ++each) {
      const size_t length = each->first;
      if (const int64_t print = prints.of(at, length);
          !splits_a_word(text, at + length) && print != own_ && each->second.contains(print) &&
          !is_harmless(text.substr(at, length))) {
        hidden_until = std::max(hidden_until, at + length);
      }
    }
    if (at >= hidden_until) {
      rest += text[at];
    } else if (!was_hidden) {
      rest += mark;
    }
  }
  return rest;
}

Result<> note_typed_text(Transaction& transaction, std::string_view visitor, const Strings& texts) {
  for (const std::string& text : texts) {
    TRY(transaction.execute(
        "INSERT INTO typed (visitor, print, bytes) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
        {visitor, print_of(text), text.size()}));
  }
  return {};
}

Result<> copy_typed_text(Transaction& transaction, std::string_view from, std::string_view to) {
  TRY(transaction.execute(R"(INSERT INTO typed (visitor, print, bytes)
                             SELECT $2, print, bytes FROM typed WHERE visitor = $1
                             ON CONFLICT DO NOTHING)",
                          {from, to}));
  return {};
}

Result<> forget_typed_text(Transaction& transaction, std::string_view visitor) {
  TRY(transaction.execute("DELETE FROM typed WHERE visitor = $1", {visitor}));
  return {};
}

Result<> expire_typed_text(Transaction& transaction) {
  TRY(transaction.execute(
      "DELETE FROM typed WHERE NOT EXISTS (SELECT 1 FROM visitors WHERE id = typed.visitor)"));
  return {};
}

}  // namespace decant
