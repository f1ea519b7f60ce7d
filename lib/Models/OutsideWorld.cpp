// The functions by which values enter a program. What they give or write is an
// input, whatever they are given.
#include "Models/Model.h"

using namespace llvm;

namespace launchlint {

static Value input(CallContext &Call) { return Call.input(); }

static Value extracted(CallContext &Call) { return Call.extracted(); }

/// The environment stays the same from call to call.
static Value environment(CallContext &Call) {
  const Term *Name = Call.value(0).T;
  const Term *Text =
      Name->is(Op::Address) ? Name->Place->root()->Text : nullptr;
  return Text ? Value{Call.property(Text, "getenv", SizeType, Text)}
              : Call.input();
}

/// Only a shift that reads from a stream.
static Value readFromStream(CallContext &Call) {
  return Call.type()->Name.ends_with("stream") ? Call.extracted() : Value();
}

ArrayRef<ModelRow> outsideWorldModels() {
  // clang-format off
  static constexpr ModelRow Rows[] = {
      {"getenv", environment, 1},
      {"getopt*", input}, {"sysconf", input}, {"getrusage", input},
      {"time", input}, {"gettimeofday", input}, {"clock_gettime", input},
      {"rand_r", input},
      {"std::*_engine::operator()", input},
      {"std::*_distribution::operator()", input},
      {"std::random_device::operator()", input},
      {"fopen", input}, {"popen", input}, {"open", input}, {"mmap", input},
      {"stat", input}, {"fstat", input}, {"access", input},
      {"ftell", input}, {"fseek", input}, {"feof", input}, {"ferror", input},
      {"fread", input}, {"fwrite", input}, {"read", input}, {"recv", input},
      {"fgets", input}, {"fgetc", input}, {"getc", input},
      {"scanf", input}, {"fscanf", input}, {"sscanf", extracted},
      {"atof", extracted}, {"strtod", extracted}, {"strtof", extracted},
      {"std::stod", extracted}, {"std::stof", extracted},
      {"getline", extracted},
      {"std::basic_*fstream::*", input},
      {"std::basic_*stringstream::*", extracted},
      {"std::basic_istream::*", extracted},
      {"std::basic_ios::*", extracted},
      {"std::operator>>", readFromStream, 2},
      {"std::filesystem::*", input},
      {"dlopen", input}, {"dlsym", input},
      {"MPI_*", input},
  };
  // clang-format on
  return Rows;
}

} // namespace launchlint
