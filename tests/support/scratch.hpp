// A folder that lasts as long as a test, and assertions on a Result.
#pragma once

#include <gtest/gtest.h>

#include <stdexcept>

#include "base/files.hpp"
#include "base/ids.hpp"

namespace decant {

/// The value of a Result that the test needs to be one. An error fails the test with its message.
template <class T>
T must(Result<T> result) {  // NOLINT(performance-unnecessary-value-param)
  if (!result) {
    throw std::runtime_error(result.error().code + ": " + result.error().message);
  }
  return *std::move(result);
}

class Scratch {
 public:
  Scratch() { create_directories(path_); }
  ~Scratch() { remove_all(path_); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const Path& path() const { return path_; }

  Path write(const Path& name, std::string_view bytes) const {
    must(write_file(path_ / name, bytes));
    return path_ / name;
  }

 private:
  Path path_ = Path(testing::TempDir()) / random_id("decant-test-");
};

}  // namespace decant
