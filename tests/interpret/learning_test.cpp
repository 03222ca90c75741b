#include <algorithm>
#include <random>

#include "base/json.hpp"
#include "interpret/features.hpp"
#include "interpret/learning/fit_cache.hpp"
#include "interpret/learning/ridge.hpp"
#include "tests/support/listening.hpp"

namespace decant {
namespace {

const std::string kJukebox = R"json({
    "play": {"asks": "Play a song", "input": {"song": "string?", "artist": "string?"}, "examples": [
      "play [Blue Harbour](song) by [Mara Quill](artist)", "put on [Slow Rivers](song)",
      "play something by [the Tin Larks](artist)", "I want to hear [Winter Letters](song)",
      "play [Home Before Dark](song) by [Otis Vane](artist)", "play some music",
      "can you play [Paper Moons](song) please", "anything by [Nina Calder](artist)"]},
    "stop": {"asks": "Stop the music", "examples": ["be quiet", "turn it off"]}})json";

std::vector<Path> cached_files(const Scratch& cache) {
  std::vector<Path> files;
  for (const auto& file : std::filesystem::directory_iterator(cache.path() / "understanding")) {
    files.push_back(file.path());
  }
  std::ranges::sort(files);
  return files;
}

double jukebox_confidence(const Path& cache) {
  return listening_to(kJukebox, cache).hear("turn on some music").confidence;
}

TEST(Tagger, ReadsOpenSpansThatItHasNotSeen) {
  const Listening jukebox = listening_to(kJukebox);
  EXPECT_EQ(jukebox.hear("play Salt and Cedar by Zoë Marsh").arguments.said,
            (Record{{"song", "Salt and Cedar"}, {"artist", "Zoë Marsh"}}));
  EXPECT_EQ(jukebox.hear("🎵 put on Green Fields").arguments.said,
            (Record{{"song", "Green Fields"}}));
  EXPECT_EQ(jukebox.hear("play some music please").arguments.said, Record());
}

TEST(Fitting, RepeatsExactly) {
  const Scratch first;
  const Scratch second;
  EXPECT_EQ(jukebox_confidence(first.path()), jukebox_confidence(second.path()));
  ASSERT_EQ(cached_files(first).size(), 3);
  for (size_t i = 0; i < 3; ++i) {
    EXPECT_TRUE(must(read_bytes(cached_files(first)[i])) ==
                must(read_bytes(cached_files(second)[i])));
  }
}

TEST(Fitting, GivesTheSameFromACacheThatIsWholeDamagedOrUnwritable) {
  const Scratch cache;
  const double fresh = jukebox_confidence(cache.path());
  EXPECT_EQ(jukebox_confidence(cache.path()), fresh);
  for (const Path& file : cached_files(cache)) {
    std::string bytes = must(read_bytes(file));
    std::fill_n(bytes.begin(), bytes.size() / 2, 'x');
    must(write_file(file, bytes));
  }
  EXPECT_EQ(jukebox_confidence(cache.path()), fresh);
  EXPECT_EQ(jukebox_confidence(cache.write("a file", "") / "below"), fresh);
}

TEST(Fitting, FollowsAnEditedExample) {
  const Scratch cache;
  const auto shapes = [](const std::string& hours, const std::string& prices) {
    return R"({"hours": {"asks": "Opening hours", "examples": [")" + hours + R"("]},
               "prices": {"asks": "Prices", "examples": [")" +
           prices + R"("]}})";
  };
  const std::string text = "the purple heron";
  EXPECT_EQ(listening_to(shapes(text, "how much"), cache.path()).outcome(text), "hours");
  EXPECT_EQ(listening_to(shapes("when", text), cache.path()).outcome(text), "prices");
}

TEST(Fitting, EncodesOnlyTheSentencesThatAreNew) {
  const Scratch folder;
  const FitCache cache(folder.path(), "model");
  const Points first =
      sentence_features(std::vector<MaskedText>{{"old"}}, test_encoder(), cache, "app");
  cache.keep("sentences app", {{"old"}, {Points::zeros(1, first.width)}});
  const Points second =
      sentence_features(std::vector<MaskedText>{{"new"}, {"old"}}, test_encoder(), cache, "app");
  EXPECT_NE(second[0][0], 0);
  EXPECT_EQ(second[1][0], 0);
  EXPECT_FALSE(FitCache(folder.path(), "another model").find("sentences app"));
}

TEST(CoarsePoints, MultiplyAlmostAsFloatsDo) {
  std::mt19937 random(1);
  std::normal_distribution<float> noise;
  Points points = Points::zeros(8, 4099);
  std::ranges::generate(points.values, [&] { return noise(random); });
  std::ranges::fill(points[0], 1);  // Its own product is the likeliest to overflow.
  for (size_t i = 0; i < points.size(); ++i) {
    set_length(points[i], 1);
  }
  const Points products = CoarsePoints(points).products(points);
  for (size_t i = 0; i < points.size(); ++i) {
    EXPECT_THAT(std::vector(products[i].begin(), products[i].end()),
                testing::Pointwise(testing::FloatNear(5e-4F), dot_each(points, points[i])));
  }
}

TEST(Ridge, LearnsFromMorePointsThanItKeeps) {
  constexpr size_t kClasses = 8;
  std::mt19937 random(1);
  std::normal_distribution<float> noise(0, 0.15F);
  const auto draw = [&](size_t count) {
    Points points = Points::zeros(count, 2 * kClasses);
    for (size_t i = 0; i < count; ++i) {
      std::ranges::generate(points[i], [&] { return noise(random); });
      points[i][i % kClasses] += 1;
      set_length(points[i], 1);
    }
    return points;
  };
  std::vector<size_t> classes(3200);
  std::ranges::generate(classes, [i = size_t{0}]() mutable { return i++ % kClasses; });
  const Ridge ridge = Ridge::fit(draw(classes.size()), classes, kClasses, 0.1F);
  EXPECT_LT(ridge.centres.size(), classes.size());
  const Points votes = ridge.votes(ridge.cosines(draw(80)));
  for (size_t i = 0; i < votes.size(); ++i) {
    EXPECT_GT(votes[i][i % kClasses], 0.5F) << i;
  }
}

}  // namespace
}  // namespace decant
