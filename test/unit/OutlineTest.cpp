#include "Text/Outline.h"
#include "Text/Chevrons.h"
#include <gtest/gtest.h>

namespace launchlint {
namespace {

TEST(Chevrons, AreJoinedWithoutMovingAnyOtherByte) {
  const std::string Spaced = "k << <a, b >> >(p);";
  const std::string Joined = joinChevrons(Spaced).value_or("");
  EXPECT_NE(Joined.find("<<<"), std::string::npos);
  EXPECT_NE(Joined.find(">>>"), std::string::npos);
  EXPECT_EQ(Joined.find("a, b"), Spaced.find("a, b"));
  EXPECT_EQ(Joined.find("(p)"), Spaced.find("(p)"));
}

TEST(Chevrons, OtherAnglesAreLeftAlone) {
  EXPECT_FALSE(joinChevrons("A<B<C<int>> > x;"));
  EXPECT_FALSE(joinChevrons("friend S &operator<< <T>(S &, A<B<C<T>> > x);"));
}

TEST(Includes, TellQuotedFromAngledAndComputed) {
  const Outline Text("#include \"a.h\"\n  #  include <b/c.h>\n#include "
                     "NAME\n/*\n#include <no>\n*/");
  const std::vector<Include> &Found = Text.Includes;
  ASSERT_EQ(Found.size(), 3U);
  EXPECT_TRUE(Found[0].Name == "a.h" && Found[0].IsQuoted);
  EXPECT_TRUE(Found[1].Name == "b/c.h" && !Found[1].IsQuoted);
  EXPECT_TRUE(Found[2].Name.empty());
}

TEST(Mentions, AreClassified) {
  using enum Word::Role;
  const auto RoleIn = [](llvm::StringRef Source) {
    const Outline Text(Source);
    const auto Found = llvm::find(Text.Words, "step");
    return Found == Text.Words.end() ? std::nullopt : std::optional(Found->Is);
  };
  EXPECT_EQ(RoleIn("void step(int n) {}"), Definition);
  EXPECT_EQ(RoleIn("void step(int n);"), Declaration);
  EXPECT_EQ(RoleIn("int f() { return step(1); }"), Use);
  EXPECT_EQ(RoleIn("int n = a ? step(1) : 2;"), Use);
  EXPECT_EQ(RoleIn("int t[] = {1, 2, 0x3, step, 4};"), Use);
  EXPECT_EQ(RoleIn("const dim3 step(16, 16);"), Constant);
  EXPECT_EQ(RoleIn("std::step(1);"), Standard);
  EXPECT_EQ(RoleIn("/* step(1); */ f(\"step\");"), std::nullopt);
}

TEST(Outline, KnowsWhatIsCalled) {
  const Outline Text("a.f(); b->template g<int>(); c.field < 3; // d.no()\n"
                     "at::zeros(1); std::min(1, 2); s = \"e.no()\";");
  EXPECT_EQ(Text.Members, (llvm::DenseSet<llvm::StringRef>{"f", "g"}));
  EXPECT_EQ(Text.Qualified, llvm::DenseSet<llvm::StringRef>{"zeros"});
}

TEST(Outline, CodeIsDeadOnlyIfNoMacroCanChangeThat) {
  const auto IsDead = [](const std::string &Directives) {
    return Outline(Directives + "\nx\n#endif").isDead(Directives.size() + 1);
  };
  for (const char *Dead : {"#if 0", "#if (false)", "#if F(1, 2) && 0", "#if !1",
                           "#if 1 || A\n#else", "#if 2 > 1\n#elif A"})
    EXPECT_TRUE(IsDead(Dead)) << Dead;
  for (const char *Live : {"#if A", "#if 0 || A", "#if 0\n#else", "#if 0 + A",
                           "#if 0 && A ? 0 : 1", "#ifndef A", "#if", "#if (("})
    EXPECT_FALSE(IsDead(Live)) << Live;
}

} // namespace
} // namespace launchlint
