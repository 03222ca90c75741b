#include "import/pictures.hpp"

#include <fmt/core.h>

#include <deque>
#include <future>

#include "base/ids.hpp"
#include "base/text.hpp"
#include "net/http_client.hpp"
#include "net/url.hpp"

namespace decant {

namespace {

constexpr size_t kFetchedTogether = 8;
constexpr size_t kMostPictureBytes = size_t{20} << 20;
constexpr size_t kMostFailuresListed = 10;
constexpr int kMostRedirects = 5;
constexpr auto kPicturePatience = std::chrono::seconds(30);

std::string digest_of(const std::string& url) {
  return sha256(url).substr(0, 24);
}

/// By its bytes: a URL's ending proves nothing, and only a picture may be served as the site's own.
std::string extension_of(std::string_view bytes) {
  struct Signature {
    size_t at;
    std::string_view bytes;
    const char* extension;
  };
  constexpr std::array<Signature, 5> kSignatures{{{0, "\xFF\xD8\xFF", ".jpg"},
                                                  {0, "\x89PNG", ".png"},
                                                  {0, "GIF8", ".gif"},
                                                  {8, "WEBP", ".webp"},
                                                  {4, "ftypavi", ".avif"}}};
  for (const Signature& signature : kSignatures) {
    if (bytes.substr(std::min(signature.at, bytes.size())).starts_with(signature.bytes)) {
      return signature.extension;
    }
  }
  return "";
}

Result<std::string> fetch_picture(HttpClient& client, std::string url) {
  for (int hops = 0; hops <= kMostRedirects; ++hops) {
    const auto promise = std::make_shared<std::promise<Result<HttpClient::Response>>>();
    client.send({.url = join(split(url, ' '), "%20"),
                 .deadline = Deadline(kPicturePatience),
                 .max_bytes = kMostPictureBytes},
                [promise](auto response) { promise->set_value(std::move(response)); });
    HttpClient::Response response = TRY(promise->get_future().get());
    if (response.status / 100 == 3) {
      url = TRY(resolve_url(url, std::string(response.header("location"))));
    } else if (response.status != 200) {
      return Error{"download", fmt::format("the server answered {}", response.status)};
    } else if (extension_of(response.body).empty()) {
      return Error{"download", "it is not a JPEG, PNG, GIF, WebP or AVIF picture"};
    } else {
      return std::move(response.body);
    }
  }
  return Error{"download", "it redirects too often"};
}

}  // namespace

Pictures::Pictures(const Path& application) : folder_(application / "static/imported") {
  std::error_code absent;
  for (const Path& file : std::filesystem::directory_iterator(folder_, absent)) {
    copies_[file.stem()] = file.filename();
  }
}

Value Pictures::at_best_address(const Value& urls) {
  if (urls.is<Array>()) {
    Array best;
    for (const Value& url : urls.array()) {
      best.push_back(at_best_address(url));
    }
    return best;
  }
  if (!urls.truthy() || urls.text().starts_with('/')) {
    return urls;
  }
  if (const auto copy = copies_.find(digest_of(urls.text())); copy != copies_.end()) {
    return "/static/imported/" + copy->second;
  }
  wanted_.insert(urls.text());
  return urls;
}

Result<Strings> Pictures::copy_wanted(const ImportOptions& options) {
  HttpClient client;
  std::deque<std::future<Result<std::string>>> fetching;
  auto next = wanted_.begin();
  Strings notes;
  size_t done = 0;
  size_t failed = 0;
  for (const std::string& url : wanted_) {
    for (; next != wanted_.end() && fetching.size() < kFetchedTogether; ++next) {
      fetching.push_back(std::async(std::launch::async, fetch_picture, std::ref(client), *next));
    }
    const Result<std::string> bytes = fetching.front().get();
    fetching.pop_front();
    if (bytes) {
      const std::string name = digest_of(url) + extension_of(*bytes);
      TRY(write_file(folder_ / name, *bytes));
      copies_[digest_of(url)] = name;
    } else if (++failed <= kMostFailuresListed) {
      notes.push_back(printable(fmt::format("{} stays remote: {}", url, bytes.error().message)));
    }
    options.progress("copying pictures", ++done, wanted_.size());
  }
  if (done > 0) {
    notes.push_back(fmt::format("copied {} of {} pictures to {}{}", done - failed, done,
                                folder_.string(), failed > 0 ? "; import again to retry" : ""));
  }
  return notes;
}

}  // namespace decant
