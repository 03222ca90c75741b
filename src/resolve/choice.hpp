// Chooses the one shape, or move, that a clause asks for, and reads its arguments.
#pragma once

#include "interpret/ranker.hpp"
#include "resolve/reading.hpp"

namespace decant {

/// Borrows all that it is given, and lives for one message.
struct Chooser {
  const Interpreter& interpreter;
  const Situation& situation;
  Catalogue& catalogue;
  Connection& connection;

  Result<Reading> read(std::string_view text) const;

  /// What the database knows that bears on the choice.
  Result<Grounds> ground(const Reading& reading) const;

  /// Takes the words as one request, whatever clauses they have.
  Result<Understanding> understand(const Interpretation& said) const;
  /// Nothing unless the owner has taught these very words.
  Result<std::optional<Understanding>> as_taught(const Interpretation& said) const;

 private:
  Result<std::vector<Ranked>> rank(const Interpretation& said, const Reading& reading) const;
  Understanding choose(const Interpretation& said, const Reading& reading,
                       const std::vector<Ranked>& ranking) const;
  Result<Understanding> choose(const Interpretation& said) const;
  Result<const Shape*> find_denied(const Interpretation& said, const Understanding& heard) const;
};

}  // namespace decant
