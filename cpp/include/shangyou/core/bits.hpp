#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

// Bit operations. This is the only header with compiler-specific code.

// Forced inlining makes a sanitized build take minutes longer.
#if defined(__GNUC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define SHANGYOU_INLINE [[gnu::always_inline]] inline
#define SHANGYOU_NOINLINE [[gnu::noinline]]
#define SHANGYOU_FLATTEN [[gnu::flatten]]  // inlines all that a function calls
#elif defined(_MSC_VER)
#define SHANGYOU_INLINE __forceinline
#define SHANGYOU_NOINLINE __declspec(noinline)
#define SHANGYOU_FLATTEN
#else
#define SHANGYOU_INLINE inline
#define SHANGYOU_NOINLINE
#define SHANGYOU_FLATTEN
#endif

#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#define SHANGYOU_BMI [[gnu::target("bmi,bmi2")]]
#define SHANGYOU_HAS_BMI (__builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))
#define SHANGYOU_AVX2 [[gnu::target("avx2,fma,bmi,bmi2")]]
#define SHANGYOU_HAS_AVX2 \
  (SHANGYOU_HAS_BMI && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#define SHANGYOU_AVX512 [[gnu::target("avx512f,avx512bw,avx512vl,avx512vnni,avx2,bmi,bmi2")]]
#define SHANGYOU_HAS_AVX512                                   \
  (SHANGYOU_HAS_AVX2 && __builtin_cpu_supports("avx512bw") && \
   __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vnni"))
#else
#define SHANGYOU_BMI
#define SHANGYOU_HAS_BMI false
#endif

namespace shangyou {

namespace detail {
template <class Work>
SHANGYOU_FLATTEN SHANGYOU_BMI auto run_flattened(Work work) {
  return work();
}
}  // namespace detail

// Calls a hot loop with all its calls inlined. On x86-64 that copy uses BMI2, and the processors
// from before 2013 that lack it make the plain call, which costs little to compile.
template <class Work>
auto run_hot(Work work) {
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
  if (!SHANGYOU_HAS_BMI) return work();
#endif
  return detail::run_flattened(work);
}

// Starts to load a cache line that will soon be read. Unless it is inlined, GCC drops a loop of
// these.
SHANGYOU_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
#endif
}

template <class Object>
SHANGYOU_INLINE void prefetch_whole(const Object& object) {
  constexpr std::size_t kLine = 64;
  const char* const bytes = reinterpret_cast<const char*>(&object);
  for (std::size_t at = 0; at < sizeof object; at += kLine) prefetch(bytes + at);
  prefetch(bytes + sizeof object - 1);
}

using Word = std::uint64_t;
using std::countr_zero;
using std::popcount;

constexpr Word bit(int index) { return Word{1} << index; }
constexpr Word lowest_bit(Word word) { return word & (0 - word); }
constexpr int highest_index(Word word) { return 63 - std::countl_zero(word); }

// Every bit at or below the highest set bit.
constexpr Word up_to_highest(Word word) { return word ? ~Word{0} >> std::countl_zero(word) : 0; }

// Folds a word into a hash whose high bits are the best mixed.
constexpr Word hash_step(Word hash, Word word) {
  return (std::rotl(hash, 29) ^ word) * 0x9E3779B97F4A7C15;
}

}  // namespace shangyou
