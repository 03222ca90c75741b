#include "rows/merging.hpp"
#include "tests/support/entities.hpp"

namespace decant {
namespace {

class Deleting : public DeclaredEntities {
 protected:
  void SetUp() override {
    declare(R"("author": {"fields": {"mentor": "author?"}},
      "book": {"visible": {"out": true}, "fields": {"out": "boolean=false",
        "author": {"type": "author", "onDelete": "cascade"}}},
      "loan": {"owned": true, "unique": ["book"], "fields": {"book": "book"}},
      "renewal": {"fields": {"loan": "loan"}},
      "list": {"fields": {"books": {"type": "book[]?", "onDelete": "clear"},
        "pick": {"type": "book?", "onDelete": "clear"}}})");
    for (const std::string id : {"a", "b"}) {
      insert("author", {{"id", id}});
      insert("book", {{"id", id + "1"}, {"author", id}});
    }
    insert("list", {{"books", Strings{"a1", "b1"}}, {"pick", "a1"}});
  }
};

TEST_F(Deleting, CascadesAndClearsAsDeclared) {
  must(remove("author", {{"id", "a"}}));
  EXPECT_EQ(column("book", "id"), R"(["b1"])");
  EXPECT_EQ(column("list", "books"), R"([["b1"]])");
  EXPECT_EQ(column("list", "pick"), "[null]");
}

TEST_F(Deleting, IsRefusedWithTheCauseAtAnyDepth) {
  insert("loan", {{"book", "a1"}}, "ann");
  insert("loan", {{"book", "a1"}}, "bob");
  EXPECT_EQ(remove("author", {{"id", "a"}}).error().message,
            "This book cannot be deleted while 2 loan records refer to it.");
  EXPECT_EQ(column("book", "id"), R"(["a1","b1"])");
  EXPECT_EQ(column("list", "pick"), R"(["a1"])");
}

TEST_F(Deleting, RowsThatGoTogetherMayReferToEachOther) {
  must(update("author", {{"id", "a"}}, {{"mentor", "b"}}));
  must(update("author", {{"id", "b"}}, {{"mentor", "a"}}));
  EXPECT_EQ(remove("author", {{"id", "a"}}).error().code, "refused");
  must(remove("author", {{"id", Strings{"a", "b"}}}));
  EXPECT_EQ(column("book", "id"), "[]");
}

TEST_F(Deleting, ATwinAtSignInPassesItsReferencesOn) {
  insert("loan", {{"id", "old"}, {"book", "a1"}}, "account");
  insert("renewal", {{"loan", "old"}});
  insert("loan", {{"id", "new"}, {"book", "a1"}}, "guest");
  must(store->write([&](Transaction& transaction) {
    return merge_twins(transaction, *spec, *spec->entity("loan"), "new", "account");
  }));
  EXPECT_EQ(column("loan", "id"), R"(["new"])");
  EXPECT_EQ(column("renewal", "loan"), R"(["new"])");
}

TEST_F(Deleting, OnlyWhatCanBeDoneCanBeDeclared) {
  EXPECT_THAT(faults_of(R"("a": {"fields": {"b": {"type": "a", "onDelete": "clear"}}})"),
              testing::HasSubstr("cannot be cleared"));
  EXPECT_THAT(faults_of(R"("a": {"fields": {"b": {"type": "id", "onDelete": "cascade"}}})"),
              testing::HasSubstr("only a reference"));
}

}  // namespace
}  // namespace decant
