// Text whose lines hold any number of fields.
#ifndef HYPERCOMM_FILES_RAGGED_H
#define HYPERCOMM_FILES_RAGGED_H

#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "core/files/word_table.h"
#include "core/support/executor.h"

namespace hypercomm {

// R's integer NA.
inline constexpr Index kEmptyField = std::numeric_limits<Index>::min();

// Record r is on lines[r] and holds fields[offsets[r]], ..., fields[offsets[r + 1] - 1]. A
// field is a one-based position in `words`, or the number itself where `words` is empty. Empty
// fields at the end of a line are left out, and so are lines without fields.
struct Ragged {
  std::vector<Index> offsets{0};
  std::vector<Index> fields;
  std::vector<Index> lines;
  WordTable words;
  Index comments = 0;  // The lines that were passed over as comments.
  Index unclosed = 0;  // The first line with a quote that it does not close, if any.
};

struct Dialect {
  // A blank stands for any run of blanks and tabs; a line feed, for no separator.
  char separator;
  // Are lines that start with # or % passed over?
  bool comments;
};

// `text` is shorter than 2^31 bytes. Passes over `skip` lines, and stops after `limit` records.
Ragged split_ragged(std::string_view text, Dialect dialect, Index skip, Index limit,
                    Executor& executor);

// The lines that `offsets` cut from `fields`. A positive field is a one-based position in `words`;
// any other is a whole number with its sign turned.
std::string join_ragged(const WordList& words, const std::vector<Index>& fields,
                        const std::vector<Index>& offsets, char separator, Executor& executor);

}  // namespace hypercomm

#endif
