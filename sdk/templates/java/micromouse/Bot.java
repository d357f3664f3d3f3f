// Drives from the middle of one cell to the next, always into the one that it has visited least.
//
// To do better: remember the walls, keep the speed up between cells, then RESTART and race.
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

class Bot {
  static final int CELL_MM = 180;

  record Cell(int x, int y) {
    double eastOf(Json mouse) {
      return (x + 0.5) * CELL_MM - mouse.number("x");
    }
    double southOf(Json mouse) {
      return (y + 0.5) * CELL_MM - mouse.number("y");
    }
  }

  static final Map<Cell, Integer> VISITS = new HashMap<>();
  static Cell target;

  static Cell nextCell(Json frame, Json goal) {
    VISITS.merge(target, 1, Integer::sum);
    TreeMap<Integer, Cell> byCost = new TreeMap<>();
    Json mouse = frame.get("mouse");
    Cell step = new Cell(
        (int) Math.round(mouse.number("heading_x")), (int) Math.round(mouse.number("heading_y")));
    for (String side : new String[] {"front", "right", "back", "left"}) {
      Cell cell = new Cell(target.x + step.x, target.y + step.y);
      int distance = Math.abs(cell.x - goal.whole("x")) + Math.abs(cell.y - goal.whole("y"));
      if (frame.get("ranges").number(side) >= CELL_MM)
        byCost.putIfAbsent(1000 * VISITS.getOrDefault(cell, 0) + distance, cell);
      step = new Cell(-step.y, step.x);
    }
    return byCost.firstEntry().getValue();
  }

  static long power(double wanted) {
    return Math.round(Math.max(-255, Math.min(wanted, 255)));
  }

  static String play(Json start, Json frame) {
    if (frame.get("race").get("complete").text().equals("true"))
      return "'action': 'STOP'";
    Json mouse = frame.get("mouse");
    if (target == null)
      target = new Cell(0, start.get("outline").whole("height") - 1);
    if (Math.hypot(target.eastOf(mouse), target.southOf(mouse)) < 25)
      target = nextCell(frame, start.get("outline").get("goals").items().get(0));
    double east = target.eastOf(mouse), south = target.southOf(mouse);
    double headingX = mouse.number("heading_x"), headingY = mouse.number("heading_y");
    double left = mouse.number("left_speed"), right = mouse.number("right_speed");
    double ahead = east * headingX + south * headingY;
    double angle = Math.atan2(south * headingX - east * headingY, ahead);
    // Each power pulls towards the target, and is damped by the speed that it has made.
    double forward = Math.min((Math.abs(angle) < 0.2 ? 8 * ahead : 0) - 0.3 * (left + right), 255);
    double turn = 500 * angle - 0.25 * (left - right);
    return "'action': 'DRIVE', 'left': " + power(forward + turn)
        + ", 'right': " + power(forward - turn);
  }

  public static void main(String[] arguments) {
    Arena.runBot("micromouse", Bot::play);
  }
}
