#include <string>
#include <string_view>

#include "core/files/ragged.h"
#include "core/files/text.h"
#include "glue.h"

namespace {

std::string_view text_from_r(const Rcpp::RawVector& bytes) {
  if (bytes.size() == 0) return {};
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): R's bytes are unsigned.
  return {reinterpret_cast<const char*>(RAW(bytes)), static_cast<std::size_t>(bytes.size())};
}

Rcpp::CharacterVector words_to_r(const hypercomm::WordTable& table) {
  return Rcpp::unwindProtect([&] {
    SEXP words = PROTECT(Rf_allocVector(STRSXP, table.size()));
    for (hypercomm::Index at = 0; at < table.size(); ++at) {
      const std::string_view word = table[at];
      SET_STRING_ELT(words, at, Rf_mkCharLenCE(word.data(), hypercomm::count_of(word), CE_UTF8));
    }
    UNPROTECT(1);
    return words;
  });
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_split_ragged(const Rcpp::RawVector& bytes, char separator, bool comments, int skip,
                            int limit) {
  auto executor = hypercomm::interruptible_executor();
  const auto ragged =
      hypercomm::split_ragged(text_from_r(bytes), {separator, comments}, skip, limit, executor);
  return Rcpp::List::create(
      Rcpp::Named("offsets") = ragged.offsets, Rcpp::Named("fields") = ragged.fields,
      Rcpp::Named("lines") = ragged.lines, Rcpp::Named("words") = words_to_r(ragged.words),
      Rcpp::Named("comments") = ragged.comments, Rcpp::Named("unclosed") = ragged.unclosed);
}

// [[Rcpp::export(rng = false)]]
Rcpp::RawVector cpp_join_lines(const Rcpp::CharacterVector& words, const std::vector<int>& fields,
                               const std::vector<int>& offsets, char separator) {
  hypercomm::WordList list;
  for (R_xlen_t at = 0; at < words.size(); ++at) list.push_back(CHAR(STRING_ELT(words, at)));
  auto executor = hypercomm::interruptible_executor();
  const std::string text = hypercomm::join_ragged(list, fields, offsets, separator, executor);
  return {text.begin(), text.end()};
}

// [[Rcpp::export(rng = false)]]
int cpp_json_depth(const Rcpp::RawVector& bytes) {
  return hypercomm::json_depth(text_from_r(bytes));
}
