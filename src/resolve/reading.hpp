// One sentence, read once for its typed values and for the rows and facets that it names.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "interpret/mention.hpp"
#include "resolve/names.hpp"
#include "resolve/understanding.hpp"

namespace decant {

class Catalogue;
class Encoder;
struct Findings;

/// Borrows all that it is given, and lives for one sentence.
class Reading {
 public:
  static Result<Reading> of(std::string_view text, const Spec& spec, Catalogue& catalogue,
                            const Encoder& encoder, const Situation& situation,
                            Connection& connection);

  /// In order, and none overlapping.
  const std::vector<Mention>& mentions() const { return mentions_; }

  const Findings& findings() const { return *all_; }

  /// What the words give for a shape's input, read with only the rows that it may read.
  /// `tagged` are the spans that the tagger found, which
  /// fill open arguments and hint at the rest.
  Result<Arguments> arguments_for(const Shape& shape,
                                  const std::vector<Example::Mark>& tagged = {}) const;

  /// The changes to the question on screen, if the words do nothing but refine it: "in blue".
  /// With `amid_chatter`, other words may stand around them.
  Result<std::optional<Arguments>> refinement(bool amid_chatter = false) const;

  /// What a shape's arguments, but for a search's text, make of the sentence.
  struct Account {
    size_t words = 0;              ///< Taken by arguments.
    size_t own_words = 0;          ///< Left, and more than grammar.
    size_t values = 0;             ///< Arguments that were given, other than rows.
    size_t changes = 0;            ///< Those of them that differ from the row's own.
    size_t values_left = 0;        ///< Dates, times and numbers that it has no use for.
    bool refuses_pointer = false;  ///< "Not that."
    bool excepts_row = false;      ///< "Apart from the attic."
    bool lacks_row = false;
    bool cannot_have_row = false;  ///< The visitor has none, or the words name none that there is.

    bool is_whole() const { return !lacks_row && values_left == 0; }
    bool is_stuck() const { return cannot_have_row || values_left > 0; }
  };
  Result<Account> account_for(const Shape& shape) const;
  /// How many of the sentence's words the searched rows, or the search's own wording, have.
  size_t words_found_by(const Shape& search) const;

  /// The action of the computed row on screen, if the words do nothing but pick it: "the third
  /// one".
  std::optional<RowAction> picked() const;

  /// The write that takes a row on screen, if the words do nothing but name one of its variants:
  /// "the daypack, in rust", "black, medium".
  Result<const Shape*> variant_picked() const;

  /// How the words change a row that the visitor owns, if the shape explains them all.
  enum class RowChange {
    none,
    outright,
    relative,    ///< From its current value.
    corrective,  ///< "I only wanted two", which adds nothing.
    shortening,  ///< "Cancel the last night", which neither ends the stay nor adds to it.
    possessive   ///< "For my booking", which makes no new one.
  };
  Result<RowChange> change_by(const Shape& shape) const;

  /// The runs of words that name rows of the entity.
  std::vector<Name> names_of(const std::string& entity) const;

  /// A search, if all that the words ask for is something that rows are titled.
  Result<std::optional<ShapeRequest>> search_by_title() const;

  Result<FormAnswer> answer(const OpenForm& form) const;

 private:
  Reading(std::shared_ptr<const Findings> findings, std::vector<Mention> mentions)
      : all_(std::move(findings)), mentions_(std::move(mentions)) {}

  std::shared_ptr<const Findings> all_;
  std::vector<Mention> mentions_;
};

}  // namespace decant
