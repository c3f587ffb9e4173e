/* Calls the library made from affine.mlir, on memory that the host can use. */
#include "libaffine.h"

#include <stdio.h>

int main(void) {
  _Alignas(16) float x[32], y[32];
  for (int i = 0; i < 32; ++i)
    x[i] = (float)i;
#ifdef DEVICE_ABI
  int status = affine_init() || affine(x, 10.0f, y, NULL);
#else
  int status = affine(x, 10.0f, y);
#endif
  printf("status %d: %g %g %g\n", status, y[0], y[9], y[31]);
#ifdef DEVICE_ABI
  status = affine(x + 1, 10.0f, y, NULL);
  printf("status %d: %s\n", status, affine_error());
  printf("status %d\n", affine(x, 10.0f, y, NULL));
#endif
  return 0;
}
