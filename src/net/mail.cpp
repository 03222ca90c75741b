#include "net/mail.hpp"

#include <fmt/core.h>
#include <sodium.h>

#include <algorithm>
#include <ctime>
#include <iomanip>
#include <sstream>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "base/value.hpp"
#include "net/smtp_dialogue.hpp"
#include "net/transfer.hpp"
#include "net/url.hpp"

namespace decant {

namespace {

constexpr size_t kLongestMailLine = 900;  // SMTP allows 998.
constexpr long kSecondsForReply = 20;

bool is_plain_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
}

/// One mailbox, with nothing that could end a command or a header or start a second address.
bool is_mailbox(std::string_view address) {
  const size_t at = address.find('@');
  return std::ranges::count(address, '@') == 1 && at > 0 && at + 1 < address.size() &&
         address.size() <= 254 && valid_utf8(address) && printable(address) == address &&
         address.find_first_of(" <>()[],;:\\\"") == std::string_view::npos;
}

struct MailSender {
  std::string_view name;
  std::string_view address;
};

MailSender sender_of(std::string_view from) {
  from = trim(from);
  const size_t open = from.rfind('<');
  if (open == std::string_view::npos || !from.ends_with('>')) {
    return {"", from};
  }
  std::string_view name = trim(from.substr(0, open));
  if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) {
    name = name.substr(1, name.size() - 2);
  }
  return {name, from.substr(open + 1, from.size() - open - 2)};
}

std::string base64(std::string_view bytes) {
  constexpr int kVariant = sodium_base64_VARIANT_ORIGINAL;
  std::string text(sodium_base64_encoded_len(bytes.size(), kVariant), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), kVariant);
  text.pop_back();
  return text;
}

/// As it is when no reader could take it for syntax, and otherwise as RFC 2047's encoded words.
std::string header_words(std::string_view raw, std::string_view special) {
  std::string text = printable(raw);
  if (is_plain_ascii(text) && text.size() < kLongestMailLine &&
      text.find("=?") == std::string::npos && text.find_first_of(special) == std::string::npos) {
    return text;
  }
  Strings words;
  for (size_t from = 0, to = 0; from < text.size(); from = to) {
    to = std::min(text.size(), from + 39);
    while ((text[to] & 0xC0) == 0x80) {  // A word holds whole characters.
      --to;
    }
    words.push_back(fmt::format("=?UTF-8?B?{}?=", base64(text.substr(from, to - from))));
  }
  return join(words, "\r\n ");
}

/// The last header, and the body.
std::string encoded_body(std::string_view text) {
  std::string body;
  bool plain = true;
  for (std::string_view line : split(text.substr(0, text.find_last_not_of("\r\n") + 1), '\n')) {
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    plain = plain && is_plain_ascii(line) && line.size() < kLongestMailLine;
    body.append(line).append("\r\n");
  }
  if (plain) {
    return "Content-Transfer-Encoding: 7bit\r\n\r\n" + body;
  }
  std::string encoded = "Content-Transfer-Encoding: base64\r\n\r\n";
  constexpr size_t kBytesInLine = 57;
  for (size_t at = 0; at < body.size(); at += kBytesInLine) {
    encoded.append(base64(body.substr(at, kBytesInLine))).append("\r\n");
  }
  return encoded;
}

std::string mail_date() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::ostringstream text;
  text.imbue(std::locale::classic());  // The names of days and months must be English.
  text << std::put_time(gmtime_r(&now, &parts), "%a, %d %b %Y %T +0000");
  return text.str();
}

std::string compose_mail(const MailSender& sender, const Mail& mail) {
  return fmt::format(
      "Date: {}\r\nFrom: {} <{}>\r\nTo: <{}>\r\nSubject: {}\r\nMessage-ID: <{}{}>\r\n"
      "Auto-Submitted: auto-generated\r\nMIME-Version: 1.0\r\n"
      "Content-Type: text/plain; charset=UTF-8\r\n{}",
      mail_date(), header_words(sender.name, "()<>[]:;@\\,.\""), sender.address, mail.to,
      header_words(mail.subject, ""), random_id("", 24),
      sender.address.substr(sender.address.find('@')), encoded_body(mail.text));
}

size_t upload_mail(char* out, size_t /*one*/, size_t room, std::string_view* unsent) {
  const size_t count = unsent->copy(out, room);
  unsent->remove_prefix(count);
  return count;
}

int overhear(CURL* /*handle*/, curl_infotype type, char* bytes, size_t count,
             SmtpDialogue* dialogue) {
  if (type == CURLINFO_HEADER_OUT) {
    dialogue->sent({bytes, count});
  } else if (type == CURLINFO_HEADER_IN) {
    dialogue->received({bytes, count});
  }
  return 0;
}

/// libcurl calls it at least once a second, even while the server is silent.
int abort_if_stopped(const std::stop_token* stop, curl_off_t /*to_receive*/,
                     curl_off_t /*received*/, curl_off_t /*to_send*/, curl_off_t /*sent*/) {
  return stop->stop_requested() ? 1 : 0;
}

void secure_mail(Transfer& transfer, const UrlOrigin& server) {
  const bool required = server.has_credentials && !server.loopback();
  transfer.set(CURLOPT_USE_SSL, static_cast<long>(required ? CURLUSESSL_ALL : CURLUSESSL_TRY));
  if (server.loopback() && server.scheme == "smtp") {
    // Plain text would do here, and a machine's own relay seldom has a certificate for localhost.
    transfer.set(CURLOPT_SSL_VERIFYPEER, 0L);
    transfer.set(CURLOPT_SSL_VERIFYHOST, 0L);
  }
}

}  // namespace

Result<> check_mail_settings(const MailSettings& settings) {
  const Result<UrlOrigin> server = origin_of(settings.url);
  if (!server || (server->scheme != "smtp" && server->scheme != "smtps")) {
    return Error{"bad_mail_settings",
                 "the mail server must be smtp://[user:password@]host[:port] or smtps://…, with "
                 "any @, / or : in the user and password percent-encoded",
                 "url"};
  }
  if (!valid_utf8(settings.from) || !is_mailbox(sender_of(settings.from).address)) {
    return Error{"bad_mail_settings", "the sender must be name@domain or Name <name@domain>",
                 "from"};
  }
  return {};
}

Result<> send_mail(const MailSettings& settings, const Mail& mail, Deadline deadline) {
  TRY(check_mail_settings(settings));
  if (!is_mailbox(mail.to)) {
    return Error{"bad_mail", "the recipient must be one address, as in name@domain", "to"};
  }
  if (!valid_utf8(mail.subject) || !valid_utf8(mail.text)) {
    return Error{"bad_mail", "the subject and the text must be UTF-8"};
  }
  const UrlOrigin server = TRY(origin_of(settings.url));
  const MailSender sender = sender_of(settings.from);
  const std::string message = compose_mail(sender, mail);
  std::string_view unsent = message;

  SmtpDialogue dialogue;
  Transfer transfer(settings.url, "smtp,smtps", deadline);
  secure_mail(transfer, server);
  transfer.set(CURLOPT_PROXY, "");  // $ALL_PROXY is meant for the web.
  transfer.set(CURLOPT_MAIL_FROM, fmt::format("<{}>", sender.address).c_str());
  transfer.add_line(CURLOPT_MAIL_RCPT, fmt::format("<{}>", mail.to));
  transfer.set(CURLOPT_UPLOAD, 1L);
  transfer.set(CURLOPT_READFUNCTION, upload_mail);
  transfer.set(CURLOPT_READDATA, &unsent);
  transfer.set(CURLOPT_VERBOSE, 1L);
  transfer.set(CURLOPT_DEBUGFUNCTION, overhear);
  transfer.set(CURLOPT_DEBUGDATA, &dialogue);
  transfer.set(CURLOPT_NOPROGRESS, 0L);
  transfer.set(CURLOPT_XFERINFOFUNCTION, abort_if_stopped);
  transfer.set(CURLOPT_XFERINFODATA, &settings.stop);
  // Otherwise QUIT is said at cleanup, where a silent server is waited for without any limit of
  // ours.
  transfer.set(CURLOPT_FORBID_REUSE, 1L);
  transfer.set(CURLOPT_SERVER_RESPONSE_TIMEOUT, kSecondsForReply);
  const CURLcode outcome = curl_easy_perform(transfer.handle());
  if (outcome == CURLE_OK) {
    return {};
  }
  const bool late = outcome == CURLE_OPERATION_TIMEDOUT || outcome == CURLE_ABORTED_BY_CALLBACK;
  const char* code = dialogue.refused_recipient() ? "mail_refused" : "mail_failed";
  const std::string words = dialogue.objection();
  const std::string reason =
      outcome == CURLE_ABORTED_BY_CALLBACK ? "stopped while waiting" : transfer.reason(outcome);
  return Error{late ? "timeout" : code, fmt::format("mail server {}: {}{}{}", server.host, reason,
                                                    words.empty() ? "" : "; it said: ", words)};
}

}  // namespace decant
