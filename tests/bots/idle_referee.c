// A referee that asks two seats for as many turns as its argument says.
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  static char line[1 << 16];
  for (int turns = argc > 1 ? atoi(argv[1]) : 1;
       fgets(line, sizeof line, stdin); --turns) {
    puts(turns > 0 ? "{\"ask\": [{\"seat\": 0, \"input\": \"1 2\\n\"}, "
                     "{\"seat\": 1, \"input\": \"3 4\\n\"}], "
                     "\"scores\": [0, 0], \"view\": {\"text\": \"idle\"}}"
                   : "{\"scores\": [1, 0], \"end\": {}}");
    fflush(stdout);
  }
}
