// What the engine works with.
#pragma once

#include <functional>
#include <memory>

#include "base/clock.hpp"
#include "net/mail.hpp"
#include "spec/spec.hpp"

namespace decant {

class Cache;
class Catalogue;
struct CompiledCalls;
class EncoderQueue;
class HttpClient;
class Interpreter;
class Quoter;
class Store;
class Workers;

/// Everything that follows from one version of the spec. A turn keeps one from start to end.
struct Edition {
  std::shared_ptr<const Spec> spec;
  std::shared_ptr<Catalogue> catalogue;
  std::shared_ptr<const Interpreter> interpreter;
  std::shared_ptr<const CompiledCalls> calls;
  std::shared_ptr<Cache> cache;
  std::shared_ptr<const Quoter> quoter;  ///< Null if there is no reranker.

  /// What differs from one language to the next.
  struct Rendition {
    std::shared_ptr<const Spec> spec;
    std::shared_ptr<Cache> cache;
  };
  /// By language. Null if the application speaks only English.
  std::shared_ptr<const std::map<std::string, Rendition>> renditions;

  /// The same in another of its languages. For any other code, itself.
  Edition in(const std::string& language) const {
    Edition other = *this;
    if (renditions && renditions->contains(language)) {
      other.spec = renditions->at(language).spec;
      other.cache = renditions->at(language).cache;
    }
    return other;
  }
};

/// Who sends a request.
struct Caller {
  std::string cookie;         ///< Empty or unknown for a newcomer.
  std::string client;         ///< Their IP address or IPv6 network. Empty in process.
  bool keeps_cookie = false;  ///< As a newcomer, they are known by this cookie and get no other.
};

/// What lasts as long as the application.
struct Services {
  Store& store;
  Workers& workers;
  Workers& mailers;  ///< Apart from the rest, so that a slow mail server holds up nobody else.
  EncoderQueue& encoders;
  HttpClient& http;
  Clock clock;
  Strings staff;  ///< Emails, in lower case.
  std::function<Result<>(const Mail&)> send_mail;
  std::function<std::string()> url;  ///< What absolute links start with.
  bool capped = true;                ///< Whether the caps on unverified visitors hold.
};

}  // namespace decant
