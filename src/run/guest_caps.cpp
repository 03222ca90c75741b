#include "run/guest_caps.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/json.hpp"
#include "base/text.hpp"
#include "db/columns.hpp"
#include "run/takings.hpp"
#include "spec/builtin.hpp"
#include "trail/holdings.hpp"
#include "trail/tallies.hpp"

namespace decant {

namespace {

/// An address may be an office's or a family's, so it has the caps of this many visitors.
constexpr int64_t kVisitorsAtAnAddress = 3;
constexpr double kPricesInValueCap = 10;
/// Guests may sell out a row that has this few, or the last one could never be a small order.
constexpr int64_t kFewUnits = 10;
constexpr std::chrono::days kHeldFor{30};
/// Where nobody can sign in, waiting is the only way on.
constexpr std::chrono::days kHeldWithNoSignInFor{1};

/// A new row that is unique by one reference and more, as a night is by room and date, takes one
/// of as many places as there are rows to refer to.
struct Places {
  std::string pool;
  const Entity* offered = nullptr;
};

Places places_of(const Spec& spec, const Record& row) {
  const Entity& entity = *spec.entity(row["_entity"].text());
  for (const Strings& key : entity.unique) {
    std::vector<const Entity*> offered;
    Array when;
    for (const std::string& name : key) {
      if (const Entity* target = spec.entity(named(entity.fields, name)->type.entity)) {
        offered.push_back(target);
      } else {
        when.push_back(row[name]);
      }
    }
    if (offered.size() == 1 && !offered[0]->owned && !when.empty()) {
      return {entity.name + " " + to_json(when), offered[0]};
    }
  }
  return {entity.name};
}

class GuestLedger {
 public:
  GuestLedger(Transaction& transaction, const Run& run, Takings takings)
      : transaction_(transaction),
        run_(run),
        spec_(*run.spec),
        caps_(spec_.settings.guests),
        holdings_(transaction),
        takings_(std::move(takings)),
        is_guest_(run.capped && run.viewer.email.empty() && !run.by_job),
        can_sign_in_(can_sign_in(spec_)) {}

  /// Ends what the write closed or gave back, and adds what a guest took.
  Result<> update() {
    if (is_guest_ && !run_.client.empty()) {
      client_ = TRY(salted_digest(transaction_, run_.client));
    }
    before_ = TRY(holdings_.of_visitor(run_.viewer.visitor, run_.now));
    const OwnedEdit* order = TRY(find_order());
    const std::string holder = order ? row_key(order->row) : "";
    const bool had_units = order && TRY(holdings_.units_for(holder)) > 0;
    for (const std::string& row : takings_.removed) {
      TRY(holdings_.release_row(row));
    }
    for (const Taking& taking : takings_.shared) {
      TRY(count_units(taking, holder));
    }
    const bool gave_all_back = had_units && TRY(holdings_.units_for(holder)) == 0;
    if (order && is_guest_) {
      TRY(holdings_.add(holding(holder, holder, order->row["_entity"].text(), 0,
                                value_of_order(spec_, order->row))));
    }
    for (const OwnedEdit& edit : takings_.owned) {
      // With no `open` to say, a row that someone with a proved email has dealt with is settled.
      const bool is_settled = spec_.entity(edit.row["_entity"].text())->open.is_null() &&
                              (!run_.viewer.email.empty() || (&edit == order && gave_all_back));
      if (edit.is_closed || is_settled) {
        TRY(holdings_.release_row(row_key(edit.row)));
      }
    }
    return {};
  }

  /// A write that adds nothing to what the guest holds always passes.
  Result<> check() {
    if (!is_guest_) {
      return {};
    }
    const Holdings::Sums own = TRY(holdings_.of_visitor(run_.viewer.visitor, run_.now));
    if (TRY(is_past(own, own, 1))) {
      return refusal(spec_.message("guest.over_own"));
    }
    if (client_.empty()) {
      return {};
    }
    if (TRY(is_past(TRY(holdings_.of_client(client_, run_.now)), own, kVisitorsAtAnAddress))) {
      return refusal(spec_.message("guest.over_network"));
    }
    Strings summed;
    for (const Taking* taking : taken_) {
      if (can_sign_in_ && TRY(is_past_share(*taking, summed))) {
        return refusal(spec_.message("guest.over_share"));
      }
    }
    return {};
  }

 private:
  /// The owned row for which this write takes or gives back. Its children and its payment, which
  /// come after it, are part of the same order.
  Result<const OwnedEdit*> find_order() {
    const bool takes = std::ranges::any_of(takings_.shared, [](const Taking& taking) {
      return taking.units > 0 && (taking.count || taking.added);
    });
    const OwnedEdit* likely = nullptr;
    for (const OwnedEdit& edit : takings_.owned) {
      const Entity& entity = *spec_.entity(edit.row["_entity"].text());
      if (TRY(holdings_.has_holder(row_key(edit.row))) ||
          (is_order_by_itself(entity) && (edit.added || takes))) {
        return &edit;
      }
      if (!likely && entity.open.is_null() && (takes || (edit.added && !takings_.shared.empty()))) {
        likely = &edit;
      }
    }
    return likely;
  }

  Holding holding(const std::string& holder, std::string taken, std::string pool, int64_t units,
                  double value = 0) const {
    const Instant expires = run_.now + (can_sign_in_ ? kHeldFor : kHeldWithNoSignInFor);
    return {run_.viewer.visitor, client_, holder, std::move(taken),
            std::move(pool),     units,   value,  expires};
  }

  std::string pool_of(const Taking& taking) const {
    return taking.count ? taking.row["_entity"].text() + "." + taking.count->name
                        : places_of(spec_, taking.row).pool;
  }

  Result<> count_units(const Taking& taking, const std::string& holder) {
    Holding units = holding(holder, row_key(taking.row), pool_of(taking), std::abs(taking.units));
    const bool is_plain_change = !taking.count && !taking.added;
    if (taking.units < 0 || is_plain_change) {
      const bool gave_back = TRY(holdings_.give_back(units));
      // A row that changes as an order is amended or ended is being freed, not taken.
      const bool amends = !takings_.removed.empty() ||
                          std::ranges::count(takings_.owned, false, &OwnedEdit::added) > 0;
      if (gave_back || amends || taking.units < 0) {
        return {};
      }
    }
    if (!is_guest_) {
      return {};
    }
    if (taking.is_copy) {
      units.visitor = units.client = "";
    }
    taken_.push_back(&taking);
    return holdings_.add(units);
  }

  Result<bool> is_past(const Holdings::Sums& held, const Holdings::Sums& own, int64_t visitors) {
    return (own.orders > before_.orders && held.most_orders > caps_.orders * visitors) ||
           (own.units > before_.units && held.units > caps_.units * visitors) ||
           (own.value > before_.value &&
            TRY(is_past_value(held.value / static_cast<double>(visitors))));
  }

  /// By default the cap follows the business's own prices, so it suits any currency.
  Result<bool> is_past_value(double value) {
    if (caps_.value > 0) {
      return value > caps_.value;
    }
    const double minor = value * std::pow(10.0, spec_.business.locale.money_digits());
    const auto enough = static_cast<int64_t>(std::ceil(std::min(minor / kPricesInValueCap, 1e18)));
    return !TRY(has_price_from(enough)) && TRY(has_price_from(1));
  }

  Result<bool> has_price_from(int64_t minor) {
    for (const Entity& entity : spec_.entities) {
      for (const Field& field : entity.fields) {
        if (entity.owned || field.type.kind != Type::Kind::money || field.type.list ||
            !is_stored(field)) {
          continue;
        }
        const std::string sql = fmt::format("SELECT 1 FROM {} WHERE {} >= $1 LIMIT 1",
                                            table_of(entity.name), column_of(field.name));
        if (!TRY(transaction_.query(sql, {minor})).empty()) {
          return true;
        }
      }
    }
    return false;
  }

  bool is_over_share(int64_t held, double left, int64_t few) const {
    const auto units = static_cast<double>(held);
    return held > few && units > caps_.share * (units + std::max(left, 0.0));
  }

  /// `summed` has the pools that were judged as a whole already.
  Result<bool> is_past_share(const Taking& taking, Strings& summed) {
    const std::string pool = pool_of(taking);
    const int64_t from_pool = TRY(holdings_.units_from(pool, "", run_.now));
    if (!taking.count) {
      const Entity* offered = places_of(spec_, taking.row).offered;
      return offered &&
             is_over_share(from_pool,
                           static_cast<double>(
                               TRY(Rows(transaction_, spec_, *offered, {}).count()) - from_pool),
                           1);
    }
    const int64_t from_row = TRY(holdings_.units_from(pool, row_key(taking.row), run_.now));
    if (is_over_share(from_row, taking.row[taking.count->name].number(), kFewUnits)) {
      return true;
    }
    if (from_pool <= caps_.units || has(summed, pool)) {
      return false;
    }
    summed.push_back(pool);
    Rows rows(transaction_, spec_, *spec_.entity(taking.row["_entity"].text()), {});
    const Value left = TRY(rows.sum(taking.count->name, {{taking.count->name, Record{{"gt", 0}}}}));
    return is_over_share(from_pool, left.number(), caps_.units);
  }

  Error refusal(const std::string& why) const {
    return can_sign_in_ ? Error{"unverified", why + " " + spec_.message("guest.not_done")}
                        : Error{"refused", why + " " + spec_.message("guest.ask_less")};
  }

  Transaction& transaction_;
  const Run& run_;
  const Spec& spec_;
  const GuestCaps& caps_;
  Holdings holdings_;
  Takings takings_;
  bool is_guest_;
  bool can_sign_in_;
  std::string client_;
  Holdings::Sums before_;
  std::vector<const Taking*> taken_;
};

}  // namespace

Result<> enforce_guest_caps(Transaction& transaction, const Run& run,
                            const std::vector<Edit>& edits) {
  const bool adds = run.capped && run.viewer.email.empty() && !run.by_job;
  if (edits.empty() || (!adds && TRY(Holdings(transaction).empty()))) {
    return {};
  }
  GuestLedger ledger(transaction, run, TRY(takings_of(transaction, *run.spec, edits)));
  TRY(ledger.update());
  return ledger.check();
}

}  // namespace decant
