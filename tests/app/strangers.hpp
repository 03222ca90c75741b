// Steps that the tests of what strangers may do have in common.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "pour/encoding.hpp"
#include "tests/support/running.hpp"

namespace decant {

inline Path booking_folder() {
  return Path(DECANT_SOURCE_DIR) / "archetypes/booking";
}

/// Addresses that are kept for documentation. Nothing connects to them.
inline std::string client_number(int number) {
  return fmt::format("192.0.2.{}", number);
}

inline Reply pick(Guest& guest, const std::string& shape, const Record& args = {}) {
  return must(guest.utter(Record{{"shape", shape}, {"args", args}}));
}

inline Reply press(Guest& guest, const Reply& proposal) {
  if (token_of(proposal).empty()) {
    throw std::runtime_error("no confirmation:\n" + text_of(proposal));
  }
  return must(guest.utter(Record{{"confirm", token_of(proposal)}}));
}

inline Reply commit(Guest& guest, const std::string& shape, const Record& args = {}) {
  return press(guest, pick(guest, shape, args));
}

inline bool is_receipt(const Reply& reply) {
  return std::holds_alternative<Receipt>(reply.pour.parts[0].body);
}

inline std::string json_of(const Reply& reply) {
  return to_json(encode(reply));
}

inline std::string latest_code(Running& app) {
  const std::string text = app.mailbox().back().text;
  const size_t start = text.find_first_of("0123456789");
  return text.substr(start, text.find('\n') - start);
}

inline Reply sign_in_as(Running& app, Guest& guest, const std::string& email) {
  pick(guest, "signIn", {{"email", email}});
  return must(guest.utter(Record{{"text", latest_code(app)}}));
}

/// Runs the jobs, and gives all the mail so far to that address.
inline Strings mail_to(Running& app, const std::string& address) {
  app.wait();
  Strings texts;
  for (const Mail& mail : app.mailbox()) {
    if (mail.to == address) {
      texts.push_back(mail.subject + "\n" + mail.text);
    }
  }
  return texts;
}

inline Record buyer(const std::string& email, const std::string& street = "7 Quince Row") {
  return {{"name", "Edda Voss"}, {"email", email},      {"street", street},
          {"city", "Salem"},     {"postcode", "97301"}, {"country", "US"}};
}

/// Puts the shop's best-stocked variant into the cart.
inline void fill_cart(Running& shop, Guest& guest, int qty) {
  const Value row = shop.query("SELECT product, id FROM e_variant ORDER BY stock DESC, id").at("0");
  commit(guest, "addToCart", {{"product", row.at("0")}, {"variant", row.at("1")}, {"qty", qty}});
}

inline Reply order(Running& shop, Guest& guest, int qty, const Record& details) {
  fill_cart(shop, guest, qty);
  return commit(guest, "checkout", details);
}

}  // namespace decant
