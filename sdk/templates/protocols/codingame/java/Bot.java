// The reaper drives to the nearest wreck, and the destroyer to the tanker nearest the reaper.
//
// To do better: prefer wrecks that are full or overlap, avoid crowds, and put the doof to work.
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Scanner;

class Bot {
  static final int REAPER = 0;
  static final int TANKER = 3;
  static final int WRECK = 4;

  record Unit(int kind, int player, int x, int y, int vx, int vy) {}

  static Unit readUnit(String line) {
    String[] words = line.split(" ");
    int[] numbers = new int[words.length];
    for (int i = 0; i < words.length; i++) numbers[i] = (int) Double.parseDouble(words[i]);
    return new Unit(numbers[1], numbers[2], numbers[5], numbers[6], numbers[7], numbers[8]);
  }

  static String driveToNearest(int kind, List<Unit> units, Unit reaper) {
    // Aiming against the reaper's drift keeps it from overshooting.
    return units.stream()
        .filter(unit -> unit.kind == kind)
        .min(Comparator.comparingDouble(unit -> Math.hypot(unit.x - reaper.x, unit.y - reaper.y)))
        .map(goal -> (goal.x - reaper.vx) + " " + (goal.y - reaper.vy) + " 300")
        .orElse("WAIT");
  }

  public static void main(String[] arguments) {
    Scanner input = new Scanner(System.in);
    while (input.hasNextLine()) {
      for (int i = 0; i < 6; i++) input.nextLine(); // The three scores, and the three rages.
      List<Unit> units = new ArrayList<>();
      for (int left = Integer.parseInt(input.nextLine()); left > 0; left--)
        units.add(readUnit(input.nextLine()));
      Unit reaper =
          units.stream().filter(unit -> unit.kind == REAPER && unit.player == 0).findAny().get();
      System.out.println(driveToNearest(WRECK, units, reaper));
      System.out.println(driveToNearest(TANKER, units, reaper));
      System.out.println("WAIT");
    }
  }
}
