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
    line += " " + name + "=" + to_json(value);
  }
  logger.log(level, spdlog::string_view_t(printable(line)));
}

}  // namespace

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
