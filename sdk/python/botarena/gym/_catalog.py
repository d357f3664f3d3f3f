"""The environments, by id."""

from botarena.gym._driving import MeanMax, Micromouse
from botarena.gym._tasks import Frogger, Leapfrog, MazeRace, Task

TASKS: dict[str, type[Task]] = {
    "botarena/Frogger-v0": Frogger,
    "botarena/Leapfrog-v0": Leapfrog,
    "botarena/MazeRace-v0": MazeRace,
    "botarena/MeanMax-v0": MeanMax,
    "botarena/Micromouse-v0": Micromouse,
}
