#include "http/metrics.hpp"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace decant {

namespace {

const prometheus::Histogram::BucketBoundaries kSecondBuckets{
    0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5};

}  // namespace

struct Metrics::Families {
  template <class T>
  prometheus::Family<T>& add(prometheus::detail::Builder<T> builder, const char* name,
                             const char* help) {
    return builder.Name(name).Help(help).Register(registry);
  }

  prometheus::Registry registry;
  prometheus::Family<prometheus::Counter>& requests =
      add(prometheus::BuildCounter(), "decant_requests_total", "Requests, by route and status");
  prometheus::Family<prometheus::Histogram>& request_time =
      add(prometheus::BuildHistogram(), "decant_request_seconds", "Time until a response begins");
  prometheus::Family<prometheus::Counter>& turns =
      add(prometheus::BuildCounter(), "decant_turns_total", "Turns, by the kind of their pour");
  prometheus::Counter& failed_parts =
      add(prometheus::BuildCounter(), "decant_failed_parts_total", "Parts of turns that failed")
          .Add({});
  prometheus::Histogram& understand_time =
      add(prometheus::BuildHistogram(), "decant_understand_seconds", "Time to read a sentence")
          .Add({}, kSecondBuckets);
  prometheus::Gauge& connections =
      add(prometheus::BuildGauge(), "decant_connections", "Open connections").Add({});
  prometheus::Gauge& event_streams =
      add(prometheus::BuildGauge(), "decant_event_streams", "Open event streams").Add({});
  prometheus::Gauge& encoder_queue =
      add(prometheus::BuildGauge(), "decant_encoder_queue", "Jobs that wait for the encoder")
          .Add({});
  prometheus::Family<prometheus::Counter>& refusals =
      add(prometheus::BuildCounter(), "decant_refusals_total", "Requests past a limit, by code");
};

Metrics::Metrics() : families_(std::make_unique<Families>()) {}

Metrics::~Metrics() = default;

void Metrics::count_request(std::string_view route, int status, double ms) {
  const std::string name(route);
  families_->requests.Add({{"route", name}, {"status", std::to_string(status)}}).Increment();
  families_->request_time.Add({{"route", name}}, kSecondBuckets).Observe(ms / 1000);
}

void Metrics::count_turn(const Reply& reply) {
  families_->turns.Add({{"kind", std::string(kind_name(reply.kind))}}).Increment();
  if (reply.pour.understood) {
    families_->understand_time.Observe(reply.pour.understood->ms / 1000);
  }
  for (const Part& part : reply.pour.parts) {
    if (std::holds_alternative<Failed>(part.body)) {
      families_->failed_parts.Increment();
    }
  }
}

void Metrics::count_refusal(const std::string& code) {
  families_->refusals.Add({{"code", code}}).Increment();
}

void Metrics::count_connections(int change) {
  families_->connections.Increment(change);
}

std::string Metrics::text(const Load& load) {
  families_->event_streams.Set(static_cast<double>(load.event_streams));
  families_->encoder_queue.Set(static_cast<double>(load.waiting_for_encoder));
  return prometheus::TextSerializer().Serialize(families_->registry.Collect());
}

}  // namespace decant
