// Waits in a safe zone until it can dash straight across all five lanes.
//
// To do better: stop or hop sideways between vehicles, and plan with all of the start's traffic.
class Bot {
  /** How far west a lane has travelled after `time` frames. */
  static int shift(int lane, int time) {
    return new int[] {2 * time, -(time / 2), time, time / 2, -2 * time}[lane - 1];
  }

  static String play(Json start, Json frame) {
    Json frog = frame.get("frog");
    int time = frame.whole("time");
    int step = frog.whole("crossings") % 2 == 0 ? -1 : 1;
    for (int hops = 1, lane = frog.whole("row") + step; lane >= 1 && lane <= 5;
         hops++, lane += step) {
      int source = frog.whole("column") + shift(lane, time + hops) - shift(lane, time);
      if (!frame.get("lanes").items().get(lane - 1).text().startsWith(" ", source))
        return "'hop': 'STAY'";
    }
    return step < 0 ? "'hop': 'UP'" : "'hop': 'DOWN'";
  }

  public static void main(String[] arguments) {
    Arena.runBot("frogger", Bot::play);
  }
}
