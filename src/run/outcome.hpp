// What goes into running a plan, and what comes out.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "base/clock.hpp"
#include "db/change_log.hpp"
#include "rows/edit.hpp"
#include "rows/rows.hpp"
#include "spec/spec.hpp"

namespace decant {

class Catalogue;
struct CompiledCalls;
class Interpreter;
class Quoter;

/// What `http` reads answered, by the call's name and arguments.
using OutsideAnswers = std::map<std::string, Result<Value>>;

struct Run {
  std::shared_ptr<const Spec> spec;
  std::shared_ptr<Catalogue> catalogue;
  std::shared_ptr<const CompiledCalls> calls;
  const Shape* shape = nullptr;
  Record args;  ///< Already coerced to the shape's input.
  Viewer viewer;
  std::string persona;
  Instant now;
  Deadline deadline;
  Strings missing;  ///< Arguments that are still to come. The steps that need one are skipped.
  OutsideAnswers outside;
  std::string url;      ///< Where the application is served.
  std::string client;   ///< The address that the visitor speaks from. Empty in process and in jobs.
  bool capped = true;   ///< Whether the caps on unverified visitors hold.
  bool by_job = false;  ///< No visitor asked for it just now.
  /// Set while it runs on the writer's thread: whether it has held that for too long.
  std::function<bool()> overran;
  std::shared_ptr<const Quoter> quoter;  ///< Null if there is no reranker.
  std::shared_ptr<const Interpreter> interpreter;
  int64_t page_size = 0;  ///< For a download: in place of each list's own.

  bool is_late() const { return deadline.passed() || (overran && overran()); }
};

/// What a plan did, for the verify strip. Each name stands once.
struct Audit {
  Strings calls;
  Strings read;
  Strings wrote;
  int64_t rows = 0;
  ReadSet basis;            ///< All that its answer depends on.
  std::vector<Edit> edits;  ///< In order.
  Record facets;  ///< By argument: the `{value, label}` that a search could be narrowed to.

  void add(const Audit& other);
};

/// Adds an entity, and those that decide what its rows hold and whether they are seen or found.
void add_entity(ReadSet& read, const Spec& spec, const Entity& entity, Reach reach);

struct Outcome {
  /// Null for a write that has only read so far. An error with the code `refused` is a rule's
  /// words for the visitor; any other is a fault, whose message is for the strip.
  Result<Value> answer = Value();
  Array options;  ///< With a refusal: `{value, label}` for each choice that would be accepted.
  Record steps;   ///< Each finished step's value, by id.
  Audit audit;
  Strings wanted;  ///< With the error `unfetched`: the keys that `Run::outside` lacks.
};

}  // namespace decant
