// Explores depth first. It hands in its map when it is back home, and stops a race at the goal.
//
// To do better: reverse instead of turning round, and skip cells whose walls are all known.
import java.util.HashMap;
import java.util.Map;

class Bot {
  static final String[] SIDES = {"front", "right", "back", "left"};
  /** By cell, a bit for each open way: north, east, south and west. */
  static final Map<Integer, Integer> PASSAGES = new HashMap<>();
  static final Map<Integer, Integer> WAY_BACK = new HashMap<>();

  static String head(int turns) {
    return "'action': '" + new String[] {"FORWARD", "RIGHT", "RIGHT", "LEFT"}[turns & 3] + "'";
  }

  static String play(Json start, Json frame) {
    if (frame.whole("best_steps") > 0)
      return "'action': 'STOP'";
    int width = start.get("outline").whole("width");
    int here = frame.whole("y") * width + frame.whole("x");
    int dir = frame.whole("dir");
    for (int turns = 0; turns < 4; turns++)
      PASSAGES.merge(here, frame.whole(SIDES[turns]) << (dir + turns) % 4, (a, b) -> a | b);
    for (int turns = 0; turns < 4; turns++) {
      int way = (dir + turns) % 4;
      int there = here + new int[] {-width, 1, width, -1}[way];
      if (frame.whole(SIDES[turns]) == 0 || PASSAGES.containsKey(there))
        continue;
      WAY_BACK.put(there, (way + 2) % 4);
      return head(turns);
    }
    if (WAY_BACK.containsKey(here))
      return head(WAY_BACK.get(here) - dir);
    StringBuilder map = new StringBuilder();
    for (int cell = 0; cell < width * start.get("outline").whole("height"); cell++) {
      if (cell > 0 && cell % width == 0)
        map.append('-');
      map.append(Integer.toHexString(PASSAGES.getOrDefault(cell, 0)));
    }
    return "'action': 'GUESS', 'map': '" + map + "'";
  }

  public static void main(String[] arguments) {
    Arena.runBot("maze", Bot::play);
  }
}
