// A Mean Max bot that answers each turn with three lines of a file, and falls
// silent when they run out. It copies all that it is sent to another.
// Usage: meanmax_reciter ANSWERS COPY
#include "meanmax_input.h"

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  FILE* answers = fopen(argv[1], "r");
  FILE* copy = fopen(argv[2], "w");
  char line[1024];
  while (ReadTurn(copy)) {
    fflush(copy);
    for (int i = 0; i < 3 && fgets(line, sizeof line, answers); ++i) {
      fputs(line, stdout);
    }
  }
  return 0;
}
