#include "Text/Sketch.h"
#include <gtest/gtest.h>

namespace launchlint {
namespace {

bool affects(llvm::StringRef Earlier, llvm::StringRef Later) {
  return Sketch(Earlier).affects(Sketch(Later));
}

TEST(Sketch, KnowsAGuardThatCoversTheWholeFile) {
  for (const char *Text :
       {"#pragma once\nint a;",
        "// Note\n#ifndef A\n#define A\nint a;\n#endif\n",
        "#if !defined(A)\n#define A 1\n#if B\n#else\n#endif\n#endif"})
    EXPECT_TRUE(Sketch(Text).IsGuarded) << Text;
  for (const char *Text : {"int a;", "#ifndef A\n#define B\n#endif",
                           "#ifndef A\n#define A\n#endif\nint a;",
                           "#ifndef A\n#define A\n#else\nint a;\n#endif",
                           "#ifndef A\n#define A\n#endif\n#define B",
                           "#ifdef A\n#pragma once\n#endif"})
    EXPECT_FALSE(Sketch(Text).IsGuarded) << Text;
}

TEST(Sketch, OnlyPlainIncludesBeforeAnyCodeLead) {
  const Sketch Text("#ifndef G\n#define G\n#include <a/b.h>\n#if X\n#include "
                    "\"c.h\"\n#endif\n"
                    "#include \"d.h\"\n#pragma pack(1)\n#include "
                    "\"e.h\"\n#include_next <f>\n#endif\n");
  std::string Leading, Others;
  for (const Sketch::Inclusion &Each : Text.Includes)
    (Each.IsLeading ? Leading : Others) += Each.Name.str() + ";";
  EXPECT_EQ(Leading, "a/b.h;d.h;");
  EXPECT_EQ(Others, "c.h;e.h;;");
}

TEST(Sketch, ADeclarationAffectsAFileThatNamesIt) {
  for (const char *Text :
       {"int name;", "struct name final {};", "enum Kind { other, name };",
        "template <class T = A<B>> __device__ T name(T x) { return x; }",
        "typedef struct { int x; } name;", "typedef void (*name)(int);",
        "extern \"C\" { API(1) void name(); }", "using std::name;",
        "using namespace any;", "#define name 1"})
    EXPECT_TRUE(affects(Text, "int x = name;")) << Text;
}

TEST(Sketch, AMereUseDoesNot) {
  for (const char *Text :
       {"int other = name;", "struct Other : name { int name; };",
        "void other(name name) { int name; }",
        "template <class name> struct Other;", "void Other::name() {}",
        "namespace own { int name; }"})
    EXPECT_FALSE(affects(Text, "int x = name;")) << Text;
  EXPECT_TRUE(affects("namespace own { int name; }", "int x = own::name;"));
}

TEST(Sketch, ALaterMacroMustStayLater) {
  EXPECT_TRUE(affects("#ifdef WIDE\n#endif", "#define WIDE"));
}

} // namespace
} // namespace launchlint
