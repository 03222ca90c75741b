#include "base/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "base/json.hpp"
#include "base/text.hpp"

namespace decant {

namespace {

void write_event(spdlog::level::level_enum level, std::string_view event, const Record& facts) {
  static spdlog::logger logger = [] {
    spdlog::logger made("decant", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("time=%Y-%m-%dT%H:%M:%S.%eZ level=%l %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  std::string line = "event=" + to_json(event);
  for (const auto& [name, value] : facts) {
    line += " " + name + "=" +
            to_json(value.is<std::string>() ? without_passwords(value.text()) : value);
  }
  logger.log(level, spdlog::string_view_t(printable(line)));
}

}  // namespace

std::string without_passwords(std::string text) {
  constexpr std::string_view kHidden = "***";
  constexpr std::string_view kScheme = "://";
  constexpr std::string_view kKey = "password=";
  const auto end_of = [&](size_t start, const char* stops) {
    return std::min(text.find_first_of(stops, start), text.size());
  };
  for (size_t at = 0; (at = text.find(kScheme, at)) != text.npos;) {
    at += kScheme.size();
    // The last "@" of the word, since a password may hold "@" or "/" that should have been escaped.
    const size_t length = std::string_view(text).substr(at, end_of(at, " \n") - at).rfind('@');
    if (length != text.npos) {
      text.replace(at, length, kHidden);
    }
  }
  for (size_t at = 0; (at = text.find(kKey, at)) != text.npos;) {
    at += kKey.size();
    const size_t end = text[at] == '\'' ? end_of(at + 1, "'") + 1 : end_of(at, " \n&");
    text.replace(at, end - at, kHidden);
  }
  return text;
}

void log_info(std::string_view event, const Record& facts) {
  write_event(spdlog::level::info, event, facts);
}

void log_warning(std::string_view event, const Record& facts) {
  write_event(spdlog::level::warn, event, facts);
}

void log_error(std::string_view event, const Record& facts) {
  write_event(spdlog::level::err, event, facts);
}

}  // namespace decant
