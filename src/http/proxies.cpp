#include "http/proxies.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text.hpp"

namespace decant {

namespace {

using IpAddress = std::array<uint8_t, 16>;

constexpr IpAddress kMappedIpv4{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
constexpr int kBitsBeforeIpv4 = 96;
constexpr int kAddressBits = 128;
constexpr int kBitsOfOneClient = 64;

std::optional<IpAddress> parse_ip(std::string_view text) {
  const std::string ended(text.substr(0, text.find('%')));
  IpAddress address = kMappedIpv4;
  const bool valid = has(ended, ':')
                         ? inet_pton(AF_INET6, ended.c_str(), address.data()) == 1
                         : inet_pton(AF_INET, ended.c_str(), &address[kBitsBeforeIpv4 / 8]) == 1;
  return valid ? std::optional(address) : std::nullopt;
}

/// Some proxies add the port: "192.0.2.7:4711", "[2001:db8::7]:4711".
std::optional<IpAddress> parse_hop(std::string_view hop) {
  if (hop.starts_with('[')) {
    return parse_ip(hop.substr(1, hop.find(']') - 1));
  }
  return parse_ip(std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop);
}

IpAddress first_bits(IpAddress address, int bits) {
  for (uint8_t& byte : address) {
    byte &= 0xFF00 >> std::clamp(bits, 0, 8);
    bits -= 8;
  }
  return address;
}

std::string client_name(const IpAddress& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (first_bits(address, kBitsBeforeIpv4) == kMappedIpv4) {
    return inet_ntop(AF_INET, &address[kBitsBeforeIpv4 / 8], text.data(), text.size());
  }
  const IpAddress network = first_bits(address, kBitsOfOneClient);
  return fmt::format("{}/{}", inet_ntop(AF_INET6, network.data(), text.data(), text.size()),
                     kBitsOfOneClient);
}

/// The furthest first. A proxy may add to the header, or add another.
Strings forwarded_hops(const Request& request) {
  Strings hops;
  for (const auto& [name, value] : request.headers) {
    if (name == "x-forwarded-for") {
      std::ranges::move(split(value, ','), back_inserter(hops));
    }
  }
  return hops;
}

}  // namespace

Result<Proxies> Proxies::parse(std::string_view list) {
  Proxies proxies;
  for (const std::string& piece : split(list, ',')) {
    const std::string_view entry = trim(piece);
    if (entry.empty()) {
      continue;
    }
    const size_t slash = entry.find('/');
    const int most = has(entry, ':') ? kAddressBits : kAddressBits - kBitsBeforeIpv4;
    const auto address = parse_ip(entry.substr(0, slash));
    const int64_t length =
        slash == entry.npos ? most : parse_integer(entry.substr(slash + 1)).value_or(-1);
    if (!address || length < 0 || length > most) {
      return Error{"bad_usage",
                   fmt::format("--trust-proxy: \"{}\" is not an IP address or a network, like "
                               "127.0.0.1 or 10.0.0.0/8",
                               printable(entry))};
    }
    const int bits = kAddressBits - most + static_cast<int>(length);
    proxies.trusted_.push_back({first_bits(*address, bits), bits});
  }
  return proxies;
}

std::string Proxies::client_of(const Request& request) const {
  Address client = parse_ip(request.peer).value_or(Address());
  Strings hops = trusts(client) ? forwarded_hops(request) : Strings();
  for (; !hops.empty() && trusts(client); hops.pop_back()) {
    const auto further = parse_hop(trim(hops.back()));
    if (!further) {
      break;
    }
    client = *further;
  }
  return client_name(client);
}

bool Proxies::trusts(const Address& address) const {
  return std::ranges::any_of(trusted_, [&](const Network& network) {
    return first_bits(address, network.bits) == network.start;
  });
}

}  // namespace decant
