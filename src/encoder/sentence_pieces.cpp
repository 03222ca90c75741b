#include "encoder/sentence_pieces.hpp"

#include <sentencepiece_processor.h>

#include "base/text.hpp"

namespace decant::bert {

namespace {

constexpr int32_t kOpeningPiece = 0;
constexpr int32_t kClosingPiece = 2;
/// No token is longer, so text past this many bytes for each is never reached.
constexpr size_t kLongestPiece = 48;
constexpr std::string_view kSpacePiece = "\u2581";

}  // namespace

SentencePieces::SentencePieces()
    : processor_(std::make_unique<sentencepiece::SentencePieceProcessor>()) {}
SentencePieces::~SentencePieces() = default;

Result<std::shared_ptr<const SentencePieces>> SentencePieces::load(std::string_view model,
                                                                   const Path& file,
                                                                   const Config& config) {
  const auto pieces = std::make_shared<SentencePieces>();
  if (!pieces->processor_->LoadFromSerializedProto(model).ok()) {
    return bad_model(file, "it is not a SentencePiece model");
  }
  if (static_cast<size_t>(pieces->processor_->GetPieceSize()) >= config.vocabulary) {
    return bad_model(file, "it has more pieces than config.json gives");
  }
  return std::shared_ptr<const SentencePieces>(pieces);
}

void SentencePieces::tokenize(std::string_view text, size_t limit, Tokenized& out) const {
  out.tokens.assign(1, {kOpeningPiece, 0, 0});
  out.words.clear();
  out.truncated = text.size() > limit * kLongestPiece;
  text = text.substr(0, limit * kLongestPiece);
  // Lower case can change a letter's length, and offsets must stay within the text.
  const auto within = [&](size_t at) { return static_cast<uint32_t>(std::min(at, text.size())); };
  const sentencepiece::ImmutableSentencePieceText cut =
      processor_->EncodeAsImmutableProto(lower(text));
  for (const auto& piece : cut.pieces()) {
    if (out.tokens.size() + 1 == limit) {
      out.truncated = true;
      break;
    }
    const uint32_t end = within(piece.end());
    const uint32_t begin = std::min(end, within(text.find_first_not_of(' ', piece.begin())));
    if (out.words.empty() || piece.piece().starts_with(kSpacePiece)) {
      out.words.push_back({begin, end, static_cast<uint32_t>(out.tokens.size()), 0});
    }
    out.words.back().end = end;
    ++out.words.back().token_count;
    out.tokens.push_back(
        {piece.id() == 0 ? kUnknown : static_cast<int32_t>(piece.id()) + 1, begin, end});
  }
  const uint32_t end = out.tokens.back().end;
  out.tokens.push_back({kClosingPiece, end, end});
}

}  // namespace decant::bert
