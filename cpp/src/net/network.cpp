// A network's arithmetic, once for each instruction set.

#include <atomic>

#include "shangyou/core/bits.hpp"
#include "shangyou/core/errors.hpp"
#include "shangyou/core/text.hpp"
#include "shangyou/net/network.hpp"

#if defined(SHANGYOU_AVX2)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

namespace shangyou::net {
namespace {

using Rows = std::span<const Row>;

struct Kernel {
  std::string_view name;
  // The first layer, by its blocks less one: to = from + the added rows - the removed ones,
  // wrapping round.
  std::array<void (*)(const Block* first, const Block* from, Rows added, Rows removed, Block* to),
             2>
      sum_rows;
  // The later layers.
  Outputs (*propagate)(const Head& head, const Block* sums, int blocks, int outputs);
  void (*affinities)(const Block* first, const Block* shared, int blocks,
                     std::span<const Sketch> sketches, float* to);
};

// The last layer is small enough for the compiler to vectorize.
SHANGYOU_INLINE Outputs output_layer(const Head& head, const std::int32_t* sums, int count) {
  std::int16_t hidden[kHidden];
  for (int unit = 0; unit < kHidden; ++unit) {
    const std::int32_t sum = sums[unit] >> kWeightShift;
    hidden[unit] = static_cast<std::int16_t>(
        std::clamp(std::max(sum, sum >> kLeakShift), -kMostHidden, kMostHidden));
  }
  Outputs outputs{};
  for (int index = 0; index < count; ++index) {
    std::int32_t sum = head.output_bias[index];
    for (int unit = 0; unit < kHidden; ++unit) sum += hidden[unit] * head.output[index][unit];
    outputs[index] = sum;
  }
  return outputs;
}

// So is this. The sums and the product wrap round.
SHANGYOU_INLINE void affinities_of(const Block* first, const Block* shared, int blocks,
                                   std::span<const Sketch> sketches, float* to) {
  for (const Sketch& sketch : sketches) {
    std::uint32_t product = 0;
    for (int block = 0; block < blocks; ++block)
      for (int lane = 0; lane < kBlock; ++lane) {
        int sum = 0;
        for (const std::size_t row : sketch) sum += first[row * blocks + block].lanes[lane];
        product += static_cast<std::int16_t>(sum) * shared[block].lanes[lane];
      }
    *to++ = static_cast<std::int32_t>(product) / float{kActivationOne * kActivationOne};
  }
}

template <int kBlocks>
void sum_rows_portable(const Block* first, const Block* from, Rows added, Rows removed, Block* to) {
  for (int block = 0; block < kBlocks; ++block) {
    Block sum = from[block];
    const auto apply = [&](Row row, int sign) {
      const Block& weights = first[row * kBlocks + block];
      for (int lane = 0; lane < kBlock; ++lane)
        sum.lanes[lane] = static_cast<std::int16_t>(sum.lanes[lane] + sign * weights.lanes[lane]);
    };
    for (const Row row : added) apply(row, 1);
    for (const Row row : removed) apply(row, -1);
    to[block] = sum;
  }
}

Outputs propagate_portable(const Head& head, const Block* sums, int blocks, int outputs) {
  std::int32_t hidden[kHidden];
  std::copy_n(head.hidden_bias, kHidden, hidden);
  for (int input = 0; input < blocks * kBlock; ++input) {
    const int active = std::min<int>(sums[input / kBlock].lanes[input % kBlock], kMostActivation);
    if (active <= 0) continue;
    for (int unit = 0; unit < kHidden; ++unit)
      hidden[unit] += active * head.hidden[input / 2][unit][input % 2];
  }
  return output_layer(head, hidden, outputs);
}

#if defined(SHANGYOU_AVX2)

// Sums in the lanes' own types, loaded by intrinsics, stay in registers. With __m256i and plain
// assignments, GCC copies them through memory in halves, and the next load stalls.
using Shorts [[gnu::vector_size(32)]] = std::uint16_t;
using Ints [[gnu::vector_size(32)]] = std::int32_t;

SHANGYOU_AVX2 SHANGYOU_INLINE __m256i load(const void* vectors, int index) {
  return _mm256_loadu_si256(static_cast<const __m256i*>(vectors) + index);
}

template <class Vector>
SHANGYOU_AVX2 SHANGYOU_INLINE void store(void* vectors, int index, Vector value) {
  _mm256_storeu_si256(static_cast<__m256i*>(vectors) + index, __m256i(value));
}

template <int kBlocks>
SHANGYOU_AVX2 void sum_rows_avx2(const Block* first, const Block* from, Rows added, Rows removed,
                                 Block* to) {
  constexpr int kVectors = kBlocks * sizeof(Block) / sizeof(Shorts);
  // A wide first layer outgrows the cache, so the waits for its rows are made to overlap.
  if constexpr (kBlocks > 1)
    for (const std::size_t row : added)
      for (int at = 0; at < kVectors; at += 4)
        prefetch(reinterpret_cast<const Shorts*>(first + row * kBlocks) + at);
  Shorts sum[kVectors];
#pragma GCC unroll 16
  for (int at = 0; at < kVectors; ++at) sum[at] = Shorts(load(from, at));
  for (const std::size_t row : added)
    for (int at = 0; at < kVectors; ++at) sum[at] += Shorts(load(first + row * kBlocks, at));
  for (const std::size_t row : removed)
    for (int at = 0; at < kVectors; ++at) sum[at] -= Shorts(load(first + row * kBlocks, at));
#pragma GCC unroll 16
  for (int at = 0; at < kVectors; ++at) store(to, at, sum[at]);
}

// Most activations are zero, so only the pairs that are not get multiplied.
SHANGYOU_AVX2 Outputs propagate_avx2(const Head& head, const Block* sums, int blocks, int outputs) {
  constexpr int kVectors = kHidden / 8, kPairs = kBlock / 2;
  const __m256i zero = _mm256_setzero_si256(), most = _mm256_set1_epi16(kMostActivation);
  Ints hidden[kVectors];
#pragma GCC unroll 8
  for (int at = 0; at < kVectors; ++at) hidden[at] = Ints(load(head.hidden_bias, at));
  for (int block = 0; block < blocks; ++block) {
    alignas(32) std::int32_t pairs[kPairs];
    Word nonzero = 0;
    for (int at = 0; at < kPairs / 8; ++at) {
      const __m256i active = _mm256_min_epi16(_mm256_max_epi16(load(sums + block, at), zero), most);
      store(pairs, at, active);
      const Word mask = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpgt_epi32(active, zero)));
      nonzero |= mask << 8 * at;
    }
    const auto* weights = head.hidden + block * kPairs;
    for (; nonzero; nonzero &= nonzero - 1) {
      const Word pair = _tzcnt_u64(nonzero);
      const __m256i active = _mm256_set1_epi32(pairs[pair]);
      for (int at = 0; at < kVectors; ++at)
        hidden[at] += Ints(_mm256_madd_epi16(active, load(weights[pair], at)));
    }
  }
  alignas(32) std::int32_t totals[kHidden];
#pragma GCC unroll 8
  for (int at = 0; at < kVectors; ++at) store(totals, at, hidden[at]);
  return output_layer(head, totals, outputs);
}

SHANGYOU_AVX2 void affinities_avx2(const Block* first, const Block* shared, int blocks,
                                   std::span<const Sketch> sketches, float* to) {
  affinities_of(first, shared, blocks, sketches, to);
}

using WideShorts [[gnu::vector_size(64)]] = std::uint16_t;

SHANGYOU_AVX512 SHANGYOU_INLINE __m512i load_wide(const void* vectors, int index) {
  return _mm512_loadu_si512(static_cast<const __m512i*>(vectors) + index);
}

template <int kBlocks>
SHANGYOU_AVX512 void sum_rows_avx512(const Block* first, const Block* from, Rows added,
                                     Rows removed, Block* to) {
  constexpr int kVectors = kBlocks * sizeof(Block) / sizeof(WideShorts);
  WideShorts sum[kVectors];
#pragma GCC unroll 8
  for (int at = 0; at < kVectors; ++at) sum[at] = WideShorts(load_wide(from, at));
  for (const std::size_t row : added)
    for (int at = 0; at < kVectors; ++at)
      sum[at] += WideShorts(load_wide(first + row * kBlocks, at));
  for (const std::size_t row : removed)
    for (int at = 0; at < kVectors; ++at)
      sum[at] -= WideShorts(load_wide(first + row * kBlocks, at));
#pragma GCC unroll 8
  for (int at = 0; at < kVectors; ++at)
    _mm512_storeu_si512(reinterpret_cast<__m512i*>(to) + at, __m512i(sum[at]));
}

// At this width it is quicker to multiply every pair than to branch on those that are zero. Four
// running sums hide the latency of each step.
SHANGYOU_AVX512 Outputs propagate_avx512(const Head& head, const Block* sums, int blocks,
                                         int outputs) {
  constexpr int kPairs = kBlock / 2, kSums = 4;
  const __m512i zero = _mm512_setzero_si512(), most = _mm512_set1_epi16(kMostActivation);
  __m512i low[kSums] = {load_wide(head.hidden_bias, 0), zero, zero, zero};
  __m512i high[kSums] = {load_wide(head.hidden_bias, 1), zero, zero, zero};
  for (int block = 0; block < blocks; ++block) {
    alignas(64) std::int32_t pairs[kPairs];
    for (int at = 0; at < kPairs / 16; ++at)
      _mm512_store_si512(
          pairs + 16 * at,
          _mm512_min_epi16(_mm512_max_epi16(load_wide(sums + block, at), zero), most));
    const auto* weights = head.hidden + block * kPairs;
#pragma GCC unroll 1
    for (int pair = 0; pair < kPairs; pair += kSums)
#pragma GCC unroll 4
      for (int at = 0; at < kSums; ++at) {
        const __m512i active = _mm512_set1_epi32(pairs[pair + at]);
        low[at] = _mm512_dpwssd_epi32(low[at], active, load_wide(weights[pair + at], 0));
        high[at] = _mm512_dpwssd_epi32(high[at], active, load_wide(weights[pair + at], 1));
      }
  }
  alignas(64) std::int32_t totals[kHidden];
#pragma GCC unroll 4
  for (int at = 1; at < kSums; ++at) {
    low[0] = _mm512_add_epi32(low[0], low[at]);
    high[0] = _mm512_add_epi32(high[0], high[at]);
  }
  _mm512_store_si512(totals, low[0]);
  _mm512_store_si512(totals + 16, high[0]);
  return output_layer(head, totals, outputs);
}

#elif defined(__aarch64__)

template <int kBlocks>
void sum_rows_neon(const Block* first, const Block* from, Rows added, Rows removed, Block* to) {
  constexpr int kVectors = kBlock / 8;
  for (int block = 0; block < kBlocks; ++block) {
    const auto load = [block](const Block* blocks, int at) {
      return vld1q_s16(&blocks[block].lanes[8 * at]);
    };
    int16x8_t sum[kVectors];
    for (int at = 0; at < kVectors; ++at) sum[at] = load(from, at);
    for (const Row row : added)
      for (int at = 0; at < kVectors; ++at)
        sum[at] = vaddq_s16(sum[at], load(first + row * kBlocks, at));
    for (const Row row : removed)
      for (int at = 0; at < kVectors; ++at)
        sum[at] = vsubq_s16(sum[at], load(first + row * kBlocks, at));
    for (int at = 0; at < kVectors; ++at) vst1q_s16(&to[block].lanes[8 * at], sum[at]);
  }
}

Outputs propagate_neon(const Head& head, const Block* sums, int blocks, int outputs) {
  constexpr int kVectors = kHidden / 4, kPairs = kBlock / 2;
  int32x4_t hidden[kVectors];
  for (int at = 0; at < kVectors; ++at) hidden[at] = vld1q_s32(head.hidden_bias + 4 * at);
  for (int block = 0; block < blocks; ++block) {
    std::int16_t active[kBlock];
    for (int lane = 0; lane < kBlock; lane += 8) {
      const int16x8_t sum = vld1q_s16(&sums[block].lanes[lane]);
      vst1q_s16(active + lane,
                vminq_s16(vmaxq_s16(sum, vdupq_n_s16(0)), vdupq_n_s16(kMostActivation)));
    }
    for (int pair = 0; pair < kPairs; ++pair) {
      const std::int16_t even = active[2 * pair], odd = active[2 * pair + 1];
      if (!(even | odd)) continue;
      for (int at = 0; at < kVectors; ++at) {
        const int16x4x2_t weights = vld2_s16(head.hidden[block * kPairs + pair][4 * at]);
        hidden[at] =
            vmlal_n_s16(vmlal_n_s16(hidden[at], weights.val[0], even), weights.val[1], odd);
      }
    }
  }
  std::int32_t totals[kHidden];
  for (int at = 0; at < kVectors; ++at) vst1q_s32(totals + 4 * at, hidden[at]);
  return output_layer(head, totals, outputs);
}

#endif

// Never freed, since a thread may still be playing at exit.
const std::vector<Kernel>& kernels() {
  static const auto* available = [] {
    std::vector<Kernel> found;
#if defined(SHANGYOU_AVX2)
    if (SHANGYOU_HAS_AVX512)
      found.push_back(
          {"avx512", {sum_rows_avx512<1>, sum_rows_avx512<2>}, propagate_avx512, affinities_avx2});
    if (SHANGYOU_HAS_AVX2)
      found.push_back(
          {"avx2", {sum_rows_avx2<1>, sum_rows_avx2<2>}, propagate_avx2, affinities_avx2});
#elif defined(__aarch64__)
    found.push_back({"neon", {sum_rows_neon<1>, sum_rows_neon<2>}, propagate_neon, affinities_of});
#endif
    found.push_back({"portable",
                     {sum_rows_portable<1>, sum_rows_portable<2>},
                     propagate_portable,
                     affinities_of});
    return new std::vector(found);
  }();
  return *available;
}

std::atomic<const Kernel*>& current_kernel() {
  static std::atomic<const Kernel*> kernel = &kernels().front();
  return kernel;
}

}  // namespace

Accumulator Network::accumulate(const Input& input) const {
  static constexpr Accumulator kZero{};
  return summed(kZero, input.rows(), {});
}

Accumulator Network::changed(const Accumulator& shared, const Change& change) const {
  return summed(shared, change.added.rows(), change.removed.rows());
}

Accumulator Network::summed(const Accumulator& from, Rows added, Rows removed) const {
  Accumulator sums;
  current_kernel().load()->sum_rows[blocks() - 1](first_.data(), from.data(), added, removed,
                                                  sums.data());
  return sums;
}

Outputs Network::evaluate(const Accumulator& shared, int head, const Change& change) const {
  return current_kernel().load()->propagate(heads_[head], changed(shared, change).data(), blocks(),
                                            dimensions_.outputs);
}

Outputs Network::evaluate(const Input& input) const {
  return current_kernel().load()->propagate(heads_[input.head], accumulate(input).data(), blocks(),
                                            dimensions_.outputs);
}

void Network::affinities(const Accumulator& shared, std::span<const Sketch> sketches,
                         float* to) const {
  current_kernel().load()->affinities(first_.data(), shared.data(), blocks(), sketches, to);
}

std::vector<std::string_view> kernel_names() {
  std::vector<std::string_view> names;
  for (const Kernel& kernel : kernels()) names.push_back(kernel.name);
  return names;
}

void use_kernel(std::string_view name) {
  const auto found = std::ranges::find(kernels(), name, &Kernel::name);
  if (found == kernels().end())
    throw Error("not_a_choice", "this processor's {argument}s are {choices}, not {value!q}",
                "kernel", kernel_names(), name);
  current_kernel() = &*found;
}

}  // namespace shangyou::net
