// Taking a signed delivery from another service, once.
#pragma once

#include <string>
#include <string_view>

#include "db/connection.hpp"
#include "spec/spec.hpp"

namespace decant {

/// The verb's reaction to a webhook, if it has one.
const Reaction* webhook_of(const Shape* verb);

/// HMAC-SHA256, in lower-case hexadecimal.
std::string sign_bytes(std::string_view secret, std::string_view bytes);

/// The errors are `not_configured`, when the secret is not set, and `bad_signature`, which a
/// timestamp more than five minutes off is too.
Result<> check_signature(const Webhook& webhook, std::string_view header, std::string_view body,
                         Instant now);

enum class Delivery { accepted, repeated, ignored };

/// Queues the verb for an event whose signature was good. One that lacks its id, or that does not
/// give the verb's arguments, is the error `bad_delivery`.
Result<Delivery> take_delivery(Transaction& transaction, const Spec& spec, const Shape& verb,
                               const Value& event, Instant now);

}  // namespace decant
