// Answers every line with the same word.
#include <stdio.h>

int main(void) {
  char line[256];
  while (fgets(line, sizeof line, stdin)) {
    puts("WAIT");
    fflush(stdout);
  }
}
