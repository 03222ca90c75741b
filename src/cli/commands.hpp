// The commands of the `decant` program, and the flags that they take.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/result.hpp"
#include "base/value.hpp"

namespace decant {

/// Every command's flags. main.cpp says which command takes which.
struct Flags {
  std::string app;
  std::string db;
  std::string model;
  std::string reranker;
  std::string multilingual;
  std::string languages;  ///< Comma-separated.
  std::string scope;
  std::string archetype = "shop";
  std::string rasa;
  std::string currency;
  std::string locale;
  std::string timezone;
  std::string host = "127.0.0.1";
  uint16_t port = 8080;
  std::string public_url;
  std::string trust_proxy;
  std::optional<uint32_t> rate_limit;
  std::optional<uint32_t> max_connections;
  std::optional<uint32_t> cache_size;  ///< In MB.
  std::string cases;
  std::string entity;
  std::string file;
  std::string areas;
  std::string from;
  std::string to;
  std::string prefer;
  std::string backup;
  double min = 0;
  bool force = false;
  bool allow_data_loss = false;
  bool graph = false;
  bool misses = false;
  bool dev = false;
  bool log_requests = false;
  bool json = false;
  bool overwrite_counts = false;
  bool overwrite_edits = false;
  bool map = false;
  bool skips_bad_rows = false;
  Strings columns;
  bool copy_images = false;
  bool dry_run = false;
};

/// Each prints its results on standard output. An error with no message has been reported already.
Result<> command_new(const Flags& flags);
Result<> command_check(const Flags& flags);
Result<> command_translate(const Flags& flags);
Result<> command_serve(const Flags& flags);
Result<> command_run(const Flags& flags);
Result<> command_tui(const Flags& flags);
Result<> command_classify(const Flags& flags);
Result<> command_eval(const Flags& flags);
Result<> command_bench(const Flags& flags);
Result<> command_test(const Flags& flags);
Result<> command_import(const Flags& flags);
Result<> command_export(const Flags& flags);
Result<> command_migrate(const Flags& flags);
Result<> command_update(const Flags& flags);
Result<> command_backup(const Flags& flags);
Result<> command_restore(const Flags& flags);
Result<> command_move(const Flags& flags);
Result<> command_schema(const Flags& flags);
Result<> command_model(const Flags& flags);
Result<> command_catalog(const Flags& flags);

/// What `new` does when it is given a catalogue.
Result<> make_from_catalogue(const Flags& flags, const Record& business);

}  // namespace decant
