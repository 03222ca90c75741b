// The two rates that the server is measured against. Each prints one number: how many a second.
#include <sqlite3.h>

#include <iostream>

#include "base/clock.hpp"
#include "base/value.hpp"
#include "encoder/encoder.hpp"
#include "encoder/hub.hpp"

namespace decant {
namespace {

constexpr Millis kCommitFor{2000};

/// The encoder at its best: in batches, on every core.
Result<double> sentences_a_second() {
  Strings sentences;
  for (std::string line; std::getline(std::cin, line);) {
    sentences.push_back(line);
  }
  const auto encoder = TRY(Encoder::load(pinned_snapshot()));
  encoder->embed("Reading the weights from disk is no part of it.");
  const Stopwatch watch;
  const auto done = static_cast<double>(encoder->embed_all(sentences).size());
  return 1000 * done / watch.ms();
}

/// One prepared insert to a commit, in a table with no index, as durable as the store's.
Result<double> commits_a_second(const std::string& file) {
  sqlite3* opened = nullptr;
  sqlite3_open(file.c_str(), &opened);
  const std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)> database(opened, sqlite3_close_v2);
  const auto failure = [&] { return Error{"store", sqlite3_errmsg(opened)}; };
  const char* setup =
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS bare (n)";
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_exec(opened, setup, nullptr, nullptr, nullptr) != SQLITE_OK ||
      sqlite3_prepare_v2(opened, "INSERT INTO bare VALUES (1)", -1, &prepared, nullptr) !=
          SQLITE_OK) {
    return failure();
  }
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> insert(prepared,
                                                                          sqlite3_finalize);
  double rate = 0;
  // The first pass grows the log, which makes each sync slower.
  for (const Millis span : {kCommitFor / 2, kCommitFor}) {
    const Stopwatch watch;
    int commits = 0;
    for (const Deadline end(span); !end.passed(); ++commits) {
      if (sqlite3_step(prepared) != SQLITE_DONE || sqlite3_reset(prepared) != SQLITE_OK) {
        return failure();
      }
    }
    rate = 1000 * commits / watch.ms();
  }
  return rate;
}

}  // namespace
}  // namespace decant

int main(int argc, char** argv) {
  const decant::Strings words(argv + 1, argv + argc);
  const bool commits = words.size() == 2 && words[0] == "commits";
  if (!commits && words != decant::Strings{"encoder"}) {
    std::cerr << "usage: speed_baselines encoder < SENTENCES, or speed_baselines commits FILE\n";
    return 2;
  }
  const auto rate = commits ? decant::commits_a_second(words[1]) : decant::sentences_a_second();
  if (!rate) {
    std::cerr << rate.error().message << '\n';
    return 1;
  }
  std::cout << *rate << '\n';
  return 0;
}
