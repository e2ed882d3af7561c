#include "core/files/ragged.h"

#include <cstddef>
#include <string>
#include <utility>

#include "core/files/text.h"

namespace hypercomm {
namespace {

constexpr Index kCheckEvery = 1 << 16;
constexpr Index kBatchSize = 128;
constexpr std::size_t kLongestNumber = 9;  // Digits that always fit an Index.
constexpr std::size_t kLongestWord = 100000;

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

std::string_view without_leading_blanks(std::string_view text, char separator = '\n') {
  while (!text.empty() && is_blank(text.front()) && text.front() != separator) {
    text.remove_prefix(1);
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return without_leading_blanks(text);
}

bool is_marked(std::string_view line) {
  line = without_leading_blanks(line);
  return !line.empty() && (line.front() == '#' || line.front() == '%');
}

// kNone unless `field` is the one usual way to write a number: 007 is a name.
Index plain_number(std::string_view field) {
  if (field.size() > kLongestNumber || (field.size() > 1 && field.front() == '0')) return kNone;
  Index value = 0;
  for (const char letter : field) {
    if (letter < '0' || letter > '9') return kNone;
    value = 10 * value + (letter - '0');
  }
  return value;
}

class Splitter {
 public:
  Splitter(Dialect dialect, Executor& executor) : dialect_(dialect), executor_(&executor) {}

  Ragged split(std::string_view text, Index skip, Index limit) && {
    while (!text.empty() && count_of(result_.lines) < limit) {
      if (++line_number_ % kCheckEvery == 0) executor_->check();
      const std::string_view line = take_line(text);
      if (line_number_ <= skip) continue;
      if (dialect_.comments && is_marked(line)) {
        ++result_.comments;
      } else {
        split_line(line);
      }
    }
    number_batch();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool separates(char letter) const {
    return letter == dialect_.separator || (dialect_.separator == ' ' && letter == '\t');
  }

  void split_line(std::string_view rest) {
    Index gaps = 0;
    while (!rest.empty()) {
      rest = without_leading_blanks(rest, dialect_.separator == '\t' ? '\t' : '\n');
      const bool quoted = !rest.empty() && rest.front() == '"';
      const std::string_view field = quoted ? take_quoted(rest) : take_plain(rest);
      if (!rest.empty()) rest.remove_prefix(1);
      if (field.empty() && !(quoted && dialect_.separator == '\n')) {
        ++gaps;
        continue;
      }
      for (; gaps > 0; --gaps) result_.fields.push_back(kEmptyField);
      add(field);
    }
    if (count_of(result_.fields) == result_.offsets.back()) return;
    result_.offsets.push_back(count_of(result_.fields));
    result_.lines.push_back(line_number_);
  }

  std::string_view take_plain(std::string_view& rest) const {
    std::size_t end = 0;
    while (end < rest.size() && !separates(rest[end])) ++end;
    const std::string_view field = trimmed(rest.substr(0, end));
    rest.remove_prefix(end);
    return field;
  }

  // A field that is not quoted from end to end, such as "Bud" Lee, keeps its quotes.
  std::string_view take_quoted(std::string_view& rest) {
    const std::string_view whole = rest;
    unquoted_.clear();
    while (!rest.empty() && rest.front() == '"') {
      const std::size_t close = rest.find('"', 1);
      if (close == std::string_view::npos) {
        if (result_.unclosed == 0) result_.unclosed = line_number_;
        return take_plain(rest = whole);
      }
      if (rest.size() < whole.size()) unquoted_.push_back('"');
      unquoted_.append(rest.substr(1, close - 1));
      rest.remove_prefix(close + 1);
    }
    if (take_plain(rest).empty()) return unquoted_;
    return trimmed(whole.substr(0, whole.size() - rest.size()));
  }

  void add(std::string_view field) {
    if (count_of(result_.fields) % kCheckEvery == 0) executor_->check();
    if (numbers_only_) {
      const Index value = field.empty() ? kNone : plain_number(field);
      if (value != kNone) {
        result_.fields.push_back(value);
        return;
      }
      turn_numbers_into_words();
    }
    if (field.size() > kLongestWord) {
      throw InputError("line " + std::to_string(line_number_) +
                       ": a field is longer than the limit of 100,000 bytes.");
    }
    add_word(field);
  }

  void add_word(std::string_view word) {
    waiting_.push_back(count_of(result_.fields));
    result_.fields.push_back(kNone);
    batch_.push_back(word);
    if (batch_.size() == kBatchSize) number_batch();
  }

  void number_batch() {
    result_.words.number(batch_, numbers_.begin());
    for (Index at = 0; at < batch_.size(); ++at) result_.fields[waiting_[at]] = numbers_[at];
    batch_.clear();
    waiting_.clear();
  }

  void turn_numbers_into_words() {
    numbers_only_ = false;
    for (const Index number : std::exchange(result_.fields, {})) {
      if (count_of(result_.fields) % kCheckEvery == 0) executor_->check();
      if (number == kEmptyField) {
        result_.fields.push_back(number);
      } else {
        add_word(std::to_string(number));
      }
    }
  }

  Dialect dialect_;
  bool numbers_only_ = true;
  Executor* executor_;
  Index line_number_ = 0;
  std::string unquoted_;
  WordList batch_;
  std::vector<Index> waiting_;  // The fields whose words are in the batch.
  std::vector<Index> numbers_ = std::vector<Index>(kBatchSize);
  Ragged result_;
};

}  // namespace

Ragged split_ragged(std::string_view text, Dialect dialect, Index skip, Index limit,
                    Executor& executor) {
  return Splitter(dialect, executor).split(text, skip, limit);
}

std::string join_ragged(const WordList& words, const std::vector<Index>& fields,
                        const std::vector<Index>& offsets, char separator, Executor& executor) {
  std::string text;
  for (Index line = 0; line + 1 < count_of(offsets); ++line) {
    if (line % kCheckEvery == 0) executor.check();
    for (Index at = offsets[line]; at < offsets[line + 1]; ++at) {
      const Index field = fields.at(at);
      if (field > words.size() || field == kEmptyField) {
        throw InputError("The network is damaged: a member is not among its nodes.");
      }
      if (at > offsets[line]) text.push_back(separator);
      if (field > 0) {
        text.append(words[field - 1]);
      } else {
        append_number(text, -field);
      }
    }
    text.push_back('\n');
  }
  return text;
}

}  // namespace hypercomm
