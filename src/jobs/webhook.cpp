#include "jobs/webhook.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "db/jobs.hpp"
#include "run/consequences.hpp"
#include "spec/expression.hpp"

namespace decant {

namespace {

constexpr int64_t kToleratedSeconds = 300;

const unsigned char* as_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

const Reaction* webhook_of(const Shape* verb) {
  if (!verb) {
    return nullptr;
  }
  const auto found = std::ranges::find(verb->on, Reaction::Kind::webhook, &Reaction::kind);
  return found == verb->on.end() ? nullptr : &*found;
}

std::string sign_bytes(std::string_view secret, std::string_view bytes) {
  crypto_auth_hmacsha256_state state;
  std::array<unsigned char, crypto_auth_hmacsha256_BYTES> digest{};
  std::array<char, 2 * digest.size() + 1> hex{};
  crypto_auth_hmacsha256_init(&state, as_bytes(secret), secret.size());
  crypto_auth_hmacsha256_update(&state, as_bytes(bytes), bytes.size());
  crypto_auth_hmacsha256_final(&state, digest.data());
  return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

Result<> check_signature(const Webhook& webhook, std::string_view header, std::string_view body,
                         Instant now) {
  const std::string secret = environment(webhook.secret);
  if (secret.empty()) {
    return Error{"not_configured", "this webhook has no secret yet"};
  }
  std::string stamp;
  Strings offered;
  for (const std::string& entry : split(header, ',')) {
    const size_t equals = entry.find('=');
    const std::string_view name =
        equals == std::string::npos ? "" : trim(std::string_view(entry).substr(0, equals));
    const std::string_view value = trim(std::string_view(entry).substr(equals + 1));
    if (name == "t") {
      stamp = value;
    } else if (name == "v1" || name == "sha256" || name.empty()) {
      offered.push_back(lower(value));
    }
  }
  const std::string expected =
      sign_bytes(secret, webhook.timestamped ? fmt::format("{}.{}", stamp, body) : body);
  if (std::ranges::none_of(offered,
                           [&](const std::string& one) { return same_secret(one, expected); })) {
    return Error{"bad_signature",
                 fmt::format("{} is missing, or is not this body's signature", webhook.header)};
  }
  const int64_t seconds = unix_ms(now) / 1000;
  if (const int64_t signed_at = parse_integer(stamp).value_or(0);
      webhook.timestamped &&
      (signed_at < seconds - kToleratedSeconds || signed_at > seconds + kToleratedSeconds)) {
    return Error{"bad_signature", "the signature's time is more than five minutes from now"};
  }
  return {};
}

Result<Delivery> take_delivery(Transaction& transaction, const Spec& spec, const Shape& verb,
                               const Value& event, Instant now) {
  const Reaction& reaction = *webhook_of(&verb);
  const Locale& locale = spec.business.locale;
  const Record scope{{"event", event}};
  const std::string id = as_plain_text(evaluate(reaction.webhook.id, scope, locale));
  if (id.empty()) {
    return Error{"bad_delivery", "the event has no id"};
  }
  const auto args = reaction_arguments(spec, verb, reaction, scope);
  if (!args) {
    return Delivery::ignored;
  }
  if (const auto fitted = coerce_all(verb.input, *args, locale); !fitted) {
    return Error{"bad_delivery", fitted.error().message};
  }
  const Job job{
      fmt::format("hook {} {}", verb.name, sha256(id)), Job::Kind::verb, verb.name, *args, "", now};
  return TRY(Jobs(transaction).add(job)) ? Delivery::accepted : Delivery::repeated;
}

}  // namespace decant
