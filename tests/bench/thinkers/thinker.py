"""A Frogger bot that uses 30 ms of the processor in each frame, and stays put."""

import sys
import time

input()
print('{"ready": true}')
for frame in sys.stdin:
    end = time.thread_time() + 0.030
    while time.thread_time() < end:
        pass
    print('{"frogger": {"hop": "STAY"}}')
