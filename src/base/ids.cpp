#include "base/ids.hpp"

#include <sodium.h>

#include <array>
#include <cstdlib>

namespace decant {

namespace {

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) {
    std::abort();
  }
}

}  // namespace

std::string random_id(std::string_view prefix, size_t length) {
  static constexpr std::string_view kAlphabet = "0123456789abcdefghjkmnpqrstvwxyz";
  start_sodium();
  std::string id(length, '\0');
  randombytes_buf(id.data(), id.size());
  for (char& c : id) {
    c = kAlphabet[static_cast<unsigned char>(c) % kAlphabet.size()];
  }
  return id.insert(0, prefix);
}

std::string random_digits(size_t length) {
  start_sodium();
  std::string digits(length, '0');
  for (char& c : digits) {
    c = static_cast<char>('0' + randombytes_uniform(10));
  }
  return digits;
}

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), reinterpret_cast<const unsigned char*>(bytes.data()),
                     bytes.size());
  std::string hex(digest.size() * 2, '\0');
  sodium_bin2hex(hex.data(), hex.size() + 1, digest.data(), digest.size());
  return hex;
}

bool same_secret(std::string_view a, std::string_view b) {
  return a.size() == b.size() && sodium_memcmp(a.data(), b.data(), a.size()) == 0;
}

std::string to_base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::string from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  size_t length = 0;
  const int failed =
      sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &length, nullptr, sodium_base64_VARIANT_ORIGINAL);
  bytes.resize(failed == 0 ? length : 0);
  return bytes;
}

}  // namespace decant
