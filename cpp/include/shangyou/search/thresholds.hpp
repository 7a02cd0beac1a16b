#pragma once

namespace shangyou {

// The sizes at which a search changes its method. They affect its speed and never its answer. Tests
// lower them, so that positions small enough for the plain search take every path.
struct Thresholds {
  int cards_for_widening = 20;     // with fewer, a poor move is refuted soon enough
  int moves_at_once = 512;         // a hand can have millions, so they are listed in batches
  int polls_before_threads = 8;    // most proofs take less time than starting a thread does
  int largest_bucket = 1024;       // entries with one key in the table: a power of two
  int polls_before_subteams = 32;  // most proofs end sooner without them
};

}  // namespace shangyou
