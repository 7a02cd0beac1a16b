// Written by bench/fit/bidding.py. Do not edit.
// clang-format off
#include "shangyou/climbing/bots/bidding_weights.hpp"

namespace shangyou::climbing::bidding {

const std::array<std::array<int, 5>, kRanks> kByCopies{{
    {0, -38, -61, -64, 8},  // 3
    {0, -32, -52, -54, 9},  // 4
    {0, -23, -41, -48, 13},  // 5
    {0, -20, -40, -41, 36},  // 6
    {0, -13, -33, -33, 21},  // 7
    {0, -12, -32, -33, 34},  // 8
    {0, -13, -29, -33, 30},  // 9
    {0, -15, -27, -29, 38},  // T
    {0, -9, -23, -18, 50},  // J
    {0, -7, -17, -7, 50},  // Q
    {0, 0, 3, 17, 63},  // K
    {0, 10, 30, 51, 103},  // A
    {0, 58, 102, 130, 200},  // 2
    {0, 146, 0, 0, 0},  // B
    {0, 212, 0, 0, 0},  // R
}};
const int kBase = 115, kRocketBonus = 19, kEachPlay = -23;

constexpr Thresholds kPointsTable[] = {
    {"", {-49, -19, 7}},
    {"p", {-77, -42, -11}},
    {"pp", {-121, -121, -121}},
    {"p1", {5, 5}},
    {"p2", {16}},
    {"1", {16, 42}},
    {"1p", {25, 25}},
    {"12", {121}},
    {"2", {76}},
    {"2p", {100}},
};
constinit const std::span<const Thresholds> kPointsThresholds = kPointsTable;

constexpr Thresholds kGrabTable[] = {
    {"", {-14}},
    {"p", {-23}},
    {"pp", {-94}},
    {"pc", {39}},
    {"pcg", {115}},
    {"c", {71}},
    {"cp", {85}},
    {"cpg", {141}},
    {"cg", {177}},
    {"cgp", {137}},
    {"cgg", {85}},
};
constinit const std::span<const Thresholds> kGrabThresholds = kGrabTable;

}  // namespace shangyou::climbing::bidding
