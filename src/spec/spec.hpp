// An application as its spec describes it: checked, with inheritance resolved, and immutable.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/locale.hpp"
#include "pour/vessel.hpp"
#include "spec/occasions.hpp"
#include "spec/page_file.hpp"
#include "spec/predicate.hpp"
#include "spec/type.hpp"

namespace decant {

class Phrasebook;

enum class Effect { read, write };
enum class ScopeMode { flat, twice, area, settle };

/// In the order of `ScopeMode`.
inline const Strings kScopeNames{"flat", "twice", "area", "settle"};

/// The built-in entity whose rows give roles, and the role that may always change them.
inline constexpr std::string_view kColleague = "colleague";
/// The built-in entities that hold the owner's name, logo and colour, and their wording of pages.
inline constexpr std::string_view kSiteLook = "siteLook";
inline constexpr std::string_view kSiteText = "siteText";
inline constexpr std::string_view kSiteTranslation = "siteTranslation";
inline constexpr std::string_view kOwnerRole = "owner";
/// What a sentence can be taught as, beside a shape.
inline constexpr std::string_view kUnsupportedLesson = "unsupported";

/// One entry of an entity's `totals`: the rows of another entity that the store adds up in it.
/// A path is a stored field of that entity, or "reference.field".
struct TotalsSource {
  std::string entity;
  Record where;  ///< A filter, by path.
  Record by;     ///< For each field that names a group, its path.
  Record add;    ///< For each field that is a sum, a path or a whole number.
  int64_t times = 1;
};

struct Entity {
  std::string name;
  std::vector<Field> fields;  ///< Without `id`, which every row has.
  std::string title;          ///< The field that names a row. May be empty.
  Strings search;             ///< The fields that `search` reads.
  Strings facets;             ///< "material", or a child's "variant.color".
  std::vector<Strings> unique;
  std::vector<Strings> index;
  Record visible;  ///< A filter that hides the other rows everywhere.
  bool owned = false;
  /// An email field: a visitor signed in with that address owns the row too.
  std::string claim;
  /// A filter for the owned rows that count against a guest's caps, or false for none. If null, the
  /// entity's fields and what its writes take decide: see run/takings.hpp.
  Value open;
  Strings expose;  ///< Fields that anyone's JSON carries, beside those that are shown.
  /// At sign-in, a guest's row that meets one of the account's under `unique` adds these to it.
  Strings merge;
  /// Which field plays each role in a vessel (subtitle, text, image, amount, was, badge,
  /// available), and the array of those shown as `facts`.
  Record show;
  std::string schema;  ///< Its schema.org type, for JSON-LD.
  std::string was;     ///< The name under which an older spec stored it.
  Path folder;         ///< Its connector's, relative to the application. Empty if it has none.
  /// Whether a guest's rows are deleted once the guest can no longer come back.
  bool disposable = false;
  bool holds_pages = false;  ///< Each row is quoted as a page is, and names nothing in a sentence.
  std::vector<TotalsSource> totals;  ///< If there are any, only the store writes its rows.
  std::string noun;                  ///< Its `label`, or else its name as words.
  std::string nouns;                 ///< Its `plural`.
  Strings translate;                 ///< The fields that are shown in the visitor's language.
  /// For each persona that sees only some rows, the path to the email that must be theirs.
  Record only;
  bool is_restricted = false;  ///< It has `only`, or its rows refer to some that have.
  bool is_managed = false;

  /// The field that refers to `parent`, if exactly one does.
  const Field* link_to(std::string_view parent) const;
};

/// How far past the visitor's own, visible rows a call may see. It must be declared.
struct Reach {
  bool across = false;  ///< Every visitor's rows.
  bool hidden = false;  ///< Rows that `visible` hides.
};

/// In the URL, the headers and the hosts, `$env.NAME` is that environment variable.
struct HttpCall {
  std::string method;
  std::string url;  ///< No argument comes before its path, so it says which host is declared.
  Record headers;
  Value query;
  Value body;  ///< Null: a write sends its arguments.
  bool as_form = false;
  Strings hosts;  ///< Further origins, to which it may be redirected.
  Millis timeout{5000};
  Millis retry_for = std::chrono::hours(12);
  std::string retry_header;  ///< Its "true" or "false" overrules what the status suggests.
  std::string reason;        ///< The path of the service's own words in a refusal's JSON.
  Record statuses;           ///< By status: the answer in place of a failure, over `$body`.
  bool new_keys = false;     ///< Doing it twice is harmless, so a spent key may be replaced.
};

/// A declared call. Built-in ones are not listed: see spec/builtin.hpp.
struct Call {
  enum class Kind { lua, sql, http, todo };

  std::string name;
  Kind kind = Kind::lua;
  std::optional<Effect> effect;  ///< Unset, it may write only as the last step of a write.
  std::string file;              ///< Relative to the application, for messages.
  std::string source;            ///< That file's text.
  /// The Lua files that it may `require`, by their paths.
  std::shared_ptr<const std::map<std::string, std::string>> modules;
  std::optional<std::vector<Field>> in;
  std::optional<Field> out;
  Reach reach;
  HttpCall http;
  Record settings;   ///< Its connector's.
  std::string todo;  ///< What is left to write, for that kind.
  int line = 0;      ///< Of its declaration.
};

struct Step {
  std::string id;    ///< Never empty: one that the spec omits is made up, and starts with `_`.
  std::string call;  ///< A built-in call, a declared one, or a read shape.
  Value with;
  Strings after;  ///< Every step that it waits for: those declared and those it refers to.
  Reach reach;
  /// Whether it writes, or waits for a step that does. Such steps run only once confirmed.
  bool deferred = false;
  bool uses_reference = false;  ///< It is given a row that the visitor named.
};

struct Example {
  struct Mark {
    size_t begin = 0;  ///< Bytes of `text`.
    size_t end = 0;
    std::string argument;
  };

  std::string text;  ///< Without the markup.
  std::vector<Mark> marks;
};

/// One entry of `compose`.
struct PartPlan {
  std::string shape;
  /// Over the lead's arguments and `$answer`. The part also gets the lead's like-named arguments.
  Value with;
};

/// One entry of `next`. Its expressions see the arguments, `$answer` and, with `each`, `$item`.
struct Hop {
  std::string shape;
  std::string label;
  Value args;
  Value when;         ///< Offered only when this is truthy. Null: always.
  bool each = false;  ///< An action on each row shown.
};

/// What a write's confirmation shows. It sees the arguments, and the steps that are not deferred.
struct ConfirmPlan {
  std::string summary;
  std::string label;
  /// Shown, and bound to the token. Null binds every step that is not deferred.
  Value figures;
};

/// Where a read lives: `"address": "returns"`, or `"address": "$product.slug"`.
struct Address {
  std::string path;      ///< From the root. With an argument, all but the last segment.
  std::string argument;  ///< A reference, whose row is found by...
  std::string field;     ///< ...this unique field.
  std::string formerly;  ///< A list field of the row's old names, which redirect.
};

/// What a shape that `manage` made is for.
struct Managed {
  enum class Verb { list, show, history, add, edit, remove, edit_many, remove_many, import };

  Verb verb = Verb::list;
  std::string entity;
  Strings fields;    ///< Those that may be changed.
  Strings shown;     ///< Those, and the others that may be seen.
  std::string rule;  ///< The Lua call that has a say in each change. May be empty.
  /// The names of a list's arguments, which give way to the entity's fields.
  std::string search;
  std::string sort;
};

/// A list's `as`.
enum class Layout { rows, table, chart };

/// The value that a write gives to a state of its subject.
struct StateChange {
  std::string field;
  Value to;
};

struct Shape {
  std::string name;
  std::string area;  ///< The innermost area around it. Empty at the top.
  std::string asks;
  std::string label;   ///< For chips and headings. `asks` unless declared.
  std::string phrase;  ///< A pour's heading, over the arguments. `label` unless declared.
  Effect effect = Effect::read;
  bool is_area = false;

  Strings allow;   ///< Every persona that may use it.
  Strings reads;   ///< The entities that it may read, which include...
  Strings writes;  ///< ...those that it may write.
  std::vector<Vessel> vessels;

  bool classify = true;  ///< False: reached by chips, parts and addresses only.
  Strings triggers;
  std::vector<Example> examples;

  std::vector<Field> input;
  std::vector<Step> plan;  ///< Each step comes after those that it waits for.
  Value assemble;
  std::string last_step;  ///< Whose value is the answer, when there is no `assemble`.
  /// The note of a shape with no plan, or a write's receipt, over the arguments and `$answer`.
  std::string say;
  std::string empty;             ///< Said when the answer holds nothing.
  std::optional<Vessel> vessel;  ///< Unset: the answer decides.
  std::vector<PartPlan> compose;
  std::vector<Hop> next;  ///< Its own, then those of the areas around it.
  Predicate suggest;      ///< When it makes sense as a chip.
  ConfirmPlan confirm;
  std::optional<Address> address;
  bool footer = false;                   ///< Its address is linked from every page.
  std::shared_ptr<const PageFile> page;  ///< What it answers with, if a page has its address.

  std::vector<Reaction> on;
  std::optional<Schedule> every;
  std::optional<Timer> at;
  Record settings;  ///< Its connector's.
  Path folder;      ///< Its connector's, relative to the application. Empty if it has none.

  bool for_staff = false;  ///< No persona that a visitor can come to by themselves may use it.
  bool for_owner = false;  ///< Beside the persona, it takes the owner's role.
  Reach reach;             ///< Of each of its steps.
  Layout layout = Layout::rows;
  Record columns;  ///< A table's, each with its label or "". Empty: the rows decide.
  Record show;     ///< Over each entity's own `show`.
  Strings bulk;    ///< The writes that take several of a table's rows.
  std::optional<StateChange> state_change;
  std::optional<Managed> managed;
  std::string counts;  ///< Of an area: the "entity.field" whose sum stands beside its link.

  bool allows(std::string_view persona) const;
  bool is(Managed::Verb verb) const { return managed && managed->verb == verb; }
};

struct Area : Shape {
  Strings shapes;  ///< The shapes and areas directly inside it, in order.
  Strings pages;   ///< Those of `Spec::pages` that are directly inside it.
};

struct Persona {
  std::string name;
  Predicate when;
};

struct Business {
  std::string name;
  std::string tagline;
  std::string logo;  ///< A URL, such as "/static/logo.svg".
  Locale locale;
  std::string accent;  ///< Six hex digits, if the owner has chosen a colour.
};

struct Language {
  std::string code;  ///< As the spec gives it: "es", "pt-BR".
  Locale locale;     ///< With its translations.
  std::shared_ptr<const Phrasebook> phrasebook;
  /// By shape, or "unsupported": the sentences of its own examples.txt.
  std::map<std::string, std::vector<Example>> examples;
};

/// What a visitor who has proved no email may have open at once.
struct GuestCaps {
  int64_t orders = 5;  ///< Of each entity.
  int64_t units = 30;
  double value = 0;    ///< In major units. Zero: ten times the business's highest price.
  double share = 0.5;  ///< Of the stock, for all such visitors together.
};

/// A tool-calling model behind an OpenAI-compatible endpoint.
struct RemoteModel {
  std::string url;  ///< What comes before "/chat/completions". Each of these may be `$env.NAME`.
  std::string name;
  std::string key;
  bool always = false;  ///< Otherwise it is asked only when the local model is in doubt.
  Millis budget{5000};
};

/// The spec's `settings`.
struct Settings {
  std::optional<ScopeMode> scope;                    ///< `scope`
  Millis classify_budget{400};                       ///< `budget`
  Millis part_deadline{5000};                        ///< `deadline`
  Millis confirm_within = std::chrono::minutes(15);  ///< `confirmWithin`
  Millis keep_trails = std::chrono::days(90);        ///< `keepTrails`
  Millis keep_changes = std::chrono::days(730);      ///< `keepChanges`
  GuestCaps guests;                                  ///< `guests`
  Strings embed;                                     ///< `embed`, spelled as browsers spell origins
  std::optional<RemoteModel> interpreter;            ///< `interpreter`
};

struct Spec {
  Path folder;
  Business business;
  /// The first, and then `business.languages`. Empty if there is only English.
  std::vector<Language> languages;
  /// Set in a translated spec: the one that it was made from, and the language that it is in.
  std::shared_ptr<const Spec> source;
  std::string language;
  Settings settings;
  std::vector<Entity> entities;
  std::vector<Call> calls;
  std::vector<Persona> personas;  ///< Never empty, and the last one always holds.
  std::vector<Shape> shapes;      ///< Those that hold no others, in the spec's order.
  std::vector<Area> areas;        ///< Outer ones first.
  Strings top;                    ///< The shapes and areas at the top, in order.
  /// A shape for each page that none of `shapes` has the address of. There may be thousands, so
  /// they are kept from all that a turn does for each shape.
  std::vector<Shape> pages;
  std::string person;  ///< The shape to offer a visitor who finds no answer. May be empty.
  Strings roles;       ///< The owner's first. Empty if there are no colleagues and no owner's page.
  Strings unsupported;
  std::string home;  ///< The read or area that `/` pours for a newcomer. May be empty.
  Strings hints;     ///< Sentences that the pages suggest trying.
  std::map<std::string, std::string, std::less<>> redirects;
  std::map<std::string, std::string, std::less<>> mails;  ///< Each template's text, by name.
  Strings needs;       ///< The environment variables that connectors and settings need.
  Strings remembered;  ///< The names that predicates pass to `trail.has`.
  /// Where each name is in `shapes` or `areas`, and each name and path in `pages`.
  std::map<std::string, size_t, std::less<>> shape_index;
  std::map<std::string, size_t, std::less<>> area_index;
  std::map<std::string, size_t, std::less<>> page_index;

  /// Each gives null for an unknown name. `shape` finds areas and pages too.
  const Shape* shape(std::string_view name) const;
  const Area* area(std::string_view name) const;
  const Shape* page(std::string_view name_or_path) const;
  const Entity* entity(std::string_view name) const;
  const Call* call(std::string_view name) const;

  /// One of Decant's own messages, in the spec's language.
  std::string message(std::string_view name, const Record& values = {}) const;
  const Spec& as_written() const { return source ? *source : *this; }
  /// In any case. Null if the application does not speak it.
  const Language* language_coded(std::string_view code) const;
  /// What that language's addresses start with: "/es". Empty for the first.
  std::string root_of(std::string_view code) const;

  /// The top-level area that is or holds the shape; null for a lone shape at the top.
  const Area* top_area(const Shape& shape) const;
  /// Whether the area is the shape, or holds it at any depth.
  bool inside(const Shape& shape, std::string_view area_name) const;
  /// The persona of a visitor with no identity and no trail.
  const std::string& newcomer() const;
};

}  // namespace decant
