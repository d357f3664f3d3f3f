// A Mean Max bot in one file, for uploading. It drives at the nearest wreck and
// allows for its own speed. With THROTTLE 0 it stands still.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef THROTTLE
#define THROTTLE 300
#endif
#ifndef THINK_US
#define THINK_US 0
#endif

enum { kId, kType, kPlayer, kMass, kRadius, kX, kY, kVx, kVy, kFields = 11 };
enum { kReaper = 0, kWreck = 4 };

// Ends the program at the end of the input.
static long Next(void) {
  char word[32];
  if (scanf("%31s", word) != 1) exit(0);
  return strtol(word, NULL, 10);
}

static void PlayTurn(void) {
  for (int i = 0; i < 6; ++i) Next();
  long x = 0, y = 0, vx = 0, vy = 0, to_x = 0, to_y = 0, nearest = -1;
  for (long things = Next(); things > 0; --things) {
    long thing[kFields];
    for (int i = 0; i < kFields; ++i) thing[i] = Next();
    const long dx = thing[kX] - x, dy = thing[kY] - y;
    if (thing[kType] == kReaper && thing[kPlayer] == 0) {
      x = thing[kX], y = thing[kY], vx = thing[kVx], vy = thing[kVy];
    } else if (thing[kType] == kWreck &&
               (nearest < 0 || dx * dx + dy * dy < nearest)) {
      nearest = dx * dx + dy * dy, to_x = thing[kX], to_y = thing[kY];
    }
  }
  if (THINK_US > 0) usleep(THINK_US);
  printf("%ld %ld %d\nWAIT\nWAIT\n", to_x - vx, to_y - vy, THROTTLE);
  fflush(stdout);
}

int main(void) {
  for (;;) PlayTurn();
}
