#include "turn/places.hpp"

#include <fmt/core.h>

#include <atomic>

#include "db/cache.hpp"
#include "db/transcript.hpp"
#include "pour/plain.hpp"
#include "present/chips.hpp"
#include "turn/recall.hpp"

namespace decant {

namespace {

struct KeptPlace {
  Reply reply;
  uint64_t version = 0;
  ReadSet read;
  std::optional<Transcript> statements;  ///< All that the reply rests on, if that is known.
  size_t bytes = 0;
};

using SharedPlace = std::shared_ptr<const KeptPlace>;

/// Whether a list was asked for a page past its last.
bool past_the_end(const Reply& reply) {
  const auto* list =
      reply.pour.parts.empty() ? nullptr : std::get_if<List>(&reply.pour.parts[0].body);
  return list && list->page > list->pages;
}

/// Roughly the memory that a reply takes.
size_t bytes_in(const Reply& reply) {
  constexpr size_t kBytesOfWording = 1500;
  size_t bytes = 0;
  for (const Part& part : reply.pour.parts) {
    bytes += kBytesOfWording;
    for (const Item& item : items_in(part)) {
      bytes += kBytesOfWording + item.text.size() + decant::bytes_in(item.data);
    }
  }
  return bytes;
}

/// Null for what cannot be kept. With `transcribe`, no part comes from the cache.
Result<SharedPlace> pour_afresh(Pass& pass, const std::string& target, bool transcribe,
                                Served& served) {
  static std::atomic<uint64_t> versions = 0;
  Transcript statements;
  SnapshotConnection snapshot(pass.connection, transcribe ? &statements : nullptr);
  Pass own{pass.dialogue, snapshot, pass.base, transcribe ? nullptr : pass.cache, pass.read};
  Place place = TRY(pour_place(own, target));
  pass.read.add(own.read);
  pass.wanted = std::move(own.wanted);
  served.reply = std::move(place.poured.reply);
  served.moved_to = place.located.moved_to;
  const bool absent = (!place.located.shape && !is_root(target)) || past_the_end(served.reply);
  served.found = !served.moved_to.empty() ? Served::Found::moved
                 : absent                 ? Served::Found::nothing
                                          : Served::Found::here;
  if (served.found != Served::Found::here || !own.read.repeatable || !pass.cache->has_room()) {
    return SharedPlace();
  }
  KeptPlace kept{served.reply, ++versions, own.read, std::nullopt, bytes_in(served.reply)};
  if (transcribe && own.read.replayable) {
    kept.bytes += statements.bytes();
    kept.statements = std::move(statements);
  }
  return std::make_shared<const KeptPlace>(std::move(kept));
}

}  // namespace

Result<> read_place(Pass& pass, const std::string& target, Served& served) {
  const Dialogue& dialogue = pass.dialogue;
  Cache& cache = *pass.cache;
  const std::string key = fmt::format("place {} {}", audience_of(dialogue.spec, dialogue.identity),
                                      canonical_target(dialogue.spec, target));
  SharedPlace kept = cache.find<KeptPlace>(key, pass.read);
  if (kept) {
    served.reply = kept->reply;
  } else {
    // A change to an entity seldom touches the few rows that one address shows.
    kept = cache.last<KeptPlace>(key);
    if (kept && kept->statements && TRY(kept->statements->replay(pass.connection))) {
      served.reply = kept->reply;
      pass.read.add(kept->read);
    } else {
      kept = TRY(pour_afresh(pass, target, kept && kept->read.replayable, served));
    }
    if (!kept) {
      return {};
    }
    cache.keep(key, pass.read, kept, kept->bytes);
  }
  served.cache_key = key;
  served.version = kept->version;
  served.basis = pass.read;
  return {};
}

}  // namespace decant
