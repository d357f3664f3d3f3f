// A Mean Max bot that waits, and never flushes.
// Usage: meanmax_waiter [MS_TO_THINK [BYTES_TO_LOG]]
#include <unistd.h>

#include "meanmax_input.h"

int main(int argc, char** argv) {
  while (ReadTurn(NULL)) {
    if (argc > 1) usleep(1000 * atoi(argv[1]));
    if (argc > 2) fprintf(stderr, "%*s\n", atoi(argv[2]), "noise");
    printf("WAIT\nWAIT\nWAIT\n");
  }
  return 0;
}
