#include "db/connection.hpp"

namespace decant {

Result<std::vector<Array>> Connection::query(std::string_view sql, const Array& parameters) {
  return TRY(run({sql, parameters})).rows;
}

Result<int64_t> Connection::execute(std::string_view sql, const Array& parameters) {
  return TRY(run({sql, parameters})).changed;
}

Result<Table> Transaction::run(const Statement& statement) {
  TRY(status_);
  Result<Table> table = connection_.run(statement);
  // Whoever ignores such a failure must not go on to commit, or to write outside the transaction.
  if (!table && (table.error().code == "store" || table.error().code == "contended")) {
    status_ = table.error();
  }
  return table;
}

Result<> Transaction::attempt(const std::function<Result<>()>& work) {
  const size_t announced = changes_.size();
  TRY(execute("SAVEPOINT attempt"));
  Result<> result;
  try {
    result = work();
  } catch (const std::exception& exception) {
    result = Error{"internal", exception.what()};
  }
  // Going back to a savepoint does not mend a clash with another transaction.
  if (!status_ && status_.error().code == "contended") {
    return status_;
  }
  if (result) {
    result = status_;
  }
  if (!result) {
    changes_.resize(announced);
    status_ = connection_.execute("ROLLBACK TO attempt") ? Result<>() : Result<>(result.error());
  }
  TRY(execute("RELEASE attempt"));
  return result;
}

}  // namespace decant
