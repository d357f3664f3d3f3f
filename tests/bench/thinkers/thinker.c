// A Frogger bot that uses 30 ms of the processor in each frame, and stays put.
#include <stdio.h>
#include <time.h>

int main(void) {
  char* line = NULL;
  size_t capacity = 0;
  if (getline(&line, &capacity, stdin) > 0) puts("{\"ready\": true}");
  while (getline(&line, &capacity, stdin) > 0) {
    const clock_t end = clock() + CLOCKS_PER_SEC * 30 / 1000;
    while (clock() < end) {
    }
    puts("{\"frogger\": {\"hop\": \"STAY\"}}");
  }
  return 0;
}
