// Reads Mean Max's codingame protocol, for the C bots of the tests.
#pragma once

#include <stdio.h>
#include <stdlib.h>

// Reads one turn's input, and copies it to `copy` unless that is null. Returns
// 0 at the end of the input.
static int ReadTurn(FILE* copy) {
  const int count_line = 7;
  int lines = count_line;
  char line[256];
  for (int number = 1; number <= lines; ++number) {
    if (!fgets(line, sizeof line, stdin)) return 0;
    if (number == count_line) lines += atoi(line);
    if (copy) fputs(line, copy);
  }
  return 1;
}
