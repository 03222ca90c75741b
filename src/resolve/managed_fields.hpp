// Reading a managed entity's row and fields out of a sentence. An entity has many fields of one
// type, so each value goes by the label beside it, and is then read as any argument is.
#pragma once

#include "resolve/binding.hpp"

namespace decant {

/// Whether the word is the switch's label in another form: "publish", "unpublished".
std::optional<bool> switch_said(const std::string& word, const Field& field);

class FieldReader {
 public:
  /// `shape` is a managed one. Both must outlive the reader.
  FieldReader(const Findings& findings, const Shape& shape);

  struct Label : Span {
    const Field* field = nullptr;  ///< The entity's.
  };
  const std::vector<Label>& labels() const { return labels_; }

  void take(Span words);
  /// The words that are left and say something.
  std::vector<size_t> left() const;
  size_t count_taken() const;

  /// The texts that follow their labels. They come first, since such a value may be any words.
  void read_texts();
  /// What follows that word, as the row's title. False if nothing does.
  bool read_title(size_t from);
  /// `noun` is where the entity is named, if it is.
  Result<> read_row(Span noun);
  /// For a write to several: every row, or those that the words before the noun describe.
  Result<> read_all_rows(Span noun);
  /// Whether the row was told by its values or its number.
  bool is_described() const { return is_described_; }
  /// The other fields that are labelled, and then those that are the only ones of their type.
  Result<> read_values();
  /// Empties the fields that are labelled.
  void clear_labelled();
  /// For a list: bounds on numbers and days, and its order.
  Result<> read_bounds();

  Arguments out;

 private:
  bool is_free(size_t at) const { return at < taken_.size() && !taken_[at]; }
  void find_labels();
  Span value_from(size_t from, bool is_prose) const;
  Span segment_of(const Label& label) const;
  void read_switch(const Label& label);
  void read_order();
  Result<> read_days(const Field& field);
  /// "The blue van" or "hire 12". False if the words are neither.
  Result<bool> read_description(Span noun);
  Result<bool> read_number(Span noun);
  /// "Luna's dental": the rows that refer to the one that is named.
  Result<bool> read_belonging(Span noun);
  /// Those on the day that is said, or else those that are still to come, if any are.
  Result<Strings> likeliest_by_day(Strings ids);
  void settle_row(Strings ids, Span words);
  Span words_before(Span noun) const;
  /// The rows that have the values which those words say. Nothing if there are too many to tell.
  Result<std::optional<Strings>> rows_described(Span words);
  void take_description(Span words);
  /// The word after a number that was used: "kilos".
  void take_units();
  /// As a shape whose input is the row and these fields alone.
  Result<> bind(const std::vector<Field>& fields, Span scope,
                Result<> (*step)(Binding&) = bind_values);

  const Findings& findings_;
  const Sentence& sentence_;
  const Shape& shape_;
  const Entity& entity_;
  std::vector<Label> labels_;
  std::vector<bool> taken_;
  bool is_described_ = false;
};

}  // namespace decant
