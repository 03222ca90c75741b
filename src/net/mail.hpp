// Plain-text mail, sent through an SMTP server.
#pragma once

#include <stop_token>
#include <string>

#include "base/clock.hpp"
#include "base/result.hpp"

namespace decant {

struct Mail {
  std::string to;  ///< One bare address.
  std::string subject;
  std::string text;
};

struct MailSettings {
  std::string url;   ///< smtp://[user:password@]host[:port], or smtps://
  std::string from;  ///< `shop@example.com` or `The Shop <shop@example.com>`
  /// Once this is asked to stop, a mail has only a moment more, and then ends with `timeout`.
  std::stop_token stop;
};

/// The error is `bad_mail_settings`, and its field "url" or "from".
Result<> check_mail_settings(const MailSettings& settings);

/// Blocks. STARTTLS is used when the server offers it, and is required when credentials would leave
/// this machine. After `timeout` or `mail_failed` another try may succeed; after
/// `bad_mail_settings`, `bad_mail` or `mail_refused` (the server knows no such recipient) it will
/// not. An error gives the server's own words, but never the credentials or the recipient.
Result<> send_mail(const MailSettings& settings, const Mail& mail, Deadline deadline);

}  // namespace decant
