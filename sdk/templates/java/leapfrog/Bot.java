// Looks ahead for a dead end, which is enough for small teams only.
//
// To do better: find what the dead ends have in common, and never make one.
import java.util.Map;
import java.util.TreeMap;

class Bot {
  static final int MOVES_AHEAD = 16;

  /** A kind of move: the stones before and after it, and which of them the frog leaves. */
  record Step(String before, String after, int mover) {}

  static final Step[] STEPS = {new Step(">_", "_>", 1), new Step("><_", "_<>", 1),
      new Step("_<", "<_", 2), new Step("_><", "<>_", 3)};

  /** The stones whose frogs may move, and the row after each move. */
  static TreeMap<Integer, String> moves(String stones) {
    TreeMap<Integer, String> moves = new TreeMap<>();
    for (Step step : STEPS) {
      int at = stones.indexOf(step.before);
      if (at >= 0)
        moves.put(at + step.mover, stones.replace(step.before, step.after));
    }
    return moves;
  }

  /** Whether there are `count` more moves, or the teams change sides before that. */
  static boolean canGoOn(String stones, int count) {
    return count == 0 || stones.matches("<*_>*")
        || moves(stones).values().stream().anyMatch(row -> canGoOn(row, count - 1));
  }

  static String play(Json start, Json frame) {
    TreeMap<Integer, String> choices = moves(frame.get("stones").text());
    for (Map.Entry<Integer, String> choice : choices.entrySet()) {
      if (canGoOn(choice.getValue(), MOVES_AHEAD))
        return "'stone': " + choice.getKey();
    }
    return "'stone': " + choices.firstKey();
  }

  public static void main(String[] arguments) {
    Arena.runBot("leapfrog", Bot::play);
  }
}
