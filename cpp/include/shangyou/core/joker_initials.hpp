#pragma once

#include <string>
#include <string_view>

namespace shangyou {

// BJ is the big joker beside the small or little one (SJ, LJ), and the black joker beside the red
// or colour one (RJ, CJ). This learns which from the texts of one position or record.
//
// The texts need not be cards alone. Those called `folded` are the text of a FoldedText.
class JokerInitials {
 public:
  void note(std::string_view folded);

  // Do the texts so far say which joker BJ is?
  bool settled() const { return joker_for("BJ"); }

  // Writes B or R, and a space, over the initials of each joker. Does nothing until it is settled.
  void spell_out(std::string& folded) const;
  // The same for text as it was typed.
  std::string spelt_out(std::string_view text) const;

  // Makes some joker of the words BJ and RJ, for a first look while other texts are to come.
  static void presume(std::string& folded);

 private:
  // B or R, or 0 if these letters are to be read as they would be anywhere else.
  char joker_for(std::string_view initials) const;

  bool has_bj_ = false, has_lj_ = false, has_sj_ = false, has_cj_ = false;
  // At the end of a word, or side by side. Elsewhere, as in RJ98 and BJ76, they are jokers and
  // jacks.
  bool has_plain_bj_ = false, has_plain_rj_ = false;
  bool has_suit_first_ = false;  // as in S3, beside which SJ and CJ are jacks
};

}  // namespace shangyou
