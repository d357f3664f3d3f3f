// A Frogger bot for the json protocol that stays where it is and never flushes.
// With an argument, it logs that many bytes before each answer, then a line
// that counts its answers.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char** argv) {
  const size_t noise_size = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
  char* noise = memset(malloc(noise_size + 1), '.', noise_size);
  char* line = NULL;
  size_t capacity = 0;
  for (int frame = 0; getline(&line, &capacity, stdin) > 0; ++frame) {
    fwrite(noise, 1, noise_size, stderr);
    if (argc > 1) fprintf(stderr, "answer %d\n", frame);
    printf("%s\n", frame == 0 ? "{\"ready\": true}"
                              : "{\"frogger\": {\"hop\": \"STAY\"}}");
  }
  free(line);
  free(noise);
  return 0;
}
