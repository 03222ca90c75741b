// Text files, through libgit2.
#include <fmt/core.h>
#include <git2.h>

#include <array>

#include "base/text.hpp"
#include "tools/update/merge.hpp"

namespace decant {

namespace {

/// Longer than any run of these signs that a file is likely to hold.
constexpr unsigned short kMarkerSize = 31;

Result<std::string> git_merge(const Versions<std::string>& texts, git_merge_file_favor_t favor) {
  const auto input = [](const std::string& text) {
    return git_merge_file_input{GIT_MERGE_FILE_INPUT_VERSION, text.data(), text.size()};
  };
  const auto [base, mine, archetype] =
      std::array{input(texts.base), input(texts.mine), input(texts.archetype)};
  const git_merge_file_options options{
      .version = GIT_MERGE_FILE_OPTIONS_VERSION, .favor = favor, .marker_size = kMarkerSize};
  git_merge_file_result result{};
  git_libgit2_init();
  Result<std::string> merged = git_merge_file(&result, &base, &mine, &archetype, &options) == 0
                                   ? Result<std::string>(std::string(result.ptr, result.len))
                                   : Error{"merge", git_error_last()->message};
  git_merge_file_result_free(&result);
  git_libgit2_shutdown();
  return merged;
}

}  // namespace

Result<std::string> merge_lines(const Versions<std::string>& texts, const std::string& file,
                                Merging& merging) {
  std::string* side = nullptr;
  int number = 1;
  for (const std::string& line : split(TRY(git_merge(texts, GIT_MERGE_FILE_FAVOR_NORMAL)), '\n')) {
    const auto marks = [&](char sign) { return line.starts_with(std::string(kMarkerSize, sign)); };
    if (marks('<')) {
      side = &merging.conflicts.emplace_back(Conflict{fmt::format("{}:{}", file, number)}).mine;
    } else if (side && marks('=')) {
      side = &merging.conflicts.back().archetype;
    } else if (side && marks('>')) {
      side = nullptr;
    } else {
      number += side && side == &merging.conflicts.back().archetype ? 0 : 1;
      if (side) {
        *side += line + "\n";
      }
    }
  }
  return git_merge(texts, merging.prefer == Side::mine ? GIT_MERGE_FILE_FAVOR_OURS
                                                       : GIT_MERGE_FILE_FAVOR_THEIRS);
}

}  // namespace decant
