//===- ArrayTest.cpp - Reading and writing .npy files ---------------------===//

#include "autotune/Input/Array.h"
#include "test/Unit/Helpers.h"

using namespace autotune;
using llvm::cantFail;
using namespace std::string_literals;

static std::string makeFile(int version, const std::string &fields,
                            const std::string &data) {
  std::string header = "{" + fields + "}\n";
  std::string size(version == 1 ? 2 : 4, '\0');
  size[0] = static_cast<char>(header.size());
  return "\x93NUMPY"s + static_cast<char>(version) + '\0' + size + header +
         data;
}

TEST(Npy, ReadsEachVersionOrderAndEndianness) {
  for (int version : {1, 2, 3}) {
    Array array = cantFail(parseNpy(makeFile(
        version, "'descr': '>i2', 'fortran_order': True, 'shape': (2, 3)",
        "AaDdBbEeCcFf")));
    EXPECT_EQ(array.describeType(), "2x3xi16");
    EXPECT_EQ(array.bytes, "aAbBcCdDeEfF");
  }
}

TEST(Npy, ReadsBackWhatItWrites) {
  for (const Array &array :
       {Array{ElementType::BF16, {2}, "abcd"}, Array{ElementType::I1, {}, "\1"},
        Array{ElementType::F64, {0, 3}, ""}}) {
    std::string file;
    llvm::raw_string_ostream os(file);
    printNpy(array, os);
    Array read = cantFail(parseNpy(file));
    EXPECT_TRUE(adaptElementType(read, array.type));
    EXPECT_EQ(read.describeType(), array.describeType());
    EXPECT_EQ(read.bytes, array.bytes);
  }
}

TEST(Npy, SaysWhatIsWrong) {
  std::string fields = "'descr': '<f4', 'fortran_order': False, 'shape': (2,)";
  std::string file = makeFile(1, fields, "12345678");
  for (size_t size = 0; size < file.size(); ++size)
    EXPECT_NE(getError(parseNpy(file.substr(0, size))), "no error");
  EXPECT_TRUE(
      contains(getError(parseNpy(makeFile(1, fields, "1"))), "2xf32 needs 8"));
  EXPECT_TRUE(
      contains(getError(parseNpy(makeFile(4, fields, ""))), "version is 4"));
  EXPECT_TRUE(
      contains(getError(parseNpy(makeFile(1, "'descr': '<U8', " + fields, ""))),
               "'<U8' is not supported"));
}
