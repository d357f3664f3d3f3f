// Heads for the middle, always into the open cell that it has visited least.
//
// To do better: remember the walls and flood the maze, then send ackReset and drive the best route.
import java.util.Scanner;
import java.util.TreeMap;

class Bot {
  // North, east, south and west.
  static final int[] EAST = {0, 1, 0, -1};
  static final int[] NORTH = {1, 0, -1, 0};
  static final String[] SIDES = {"wallFront", "wallRight", "wallBack", "wallLeft"};

  static final Scanner INPUT = new Scanner(System.in);
  static final int WIDTH = Integer.parseInt(ask("mazeWidth"));
  static final int HEIGHT = Integer.parseInt(ask("mazeHeight"));

  static String ask(String command) {
    System.out.println(command);
    return INPUT.nextLine();
  }

  static int offMiddle(int x, int y) {
    return Math.abs(2 * x + 1 - WIDTH) / 2 + Math.abs(2 * y + 1 - HEIGHT) / 2;
  }

  public static void main(String[] arguments) {
    int[][] visits = new int[WIDTH][HEIGHT];
    for (int x = 0, y = 0, heading = 0; offMiddle(x, y) > 0;) {
      visits[x][y]++;
      System.out.println("setColor " + x + " " + y + " g");
      TreeMap<Integer, Integer> turnsByCost = new TreeMap<>();
      for (int turns = 0; turns < 4; turns++) {
        if (ask(SIDES[turns]).equals("true"))
          continue;
        int toX = x + EAST[(heading + turns) % 4];
        int toY = y + NORTH[(heading + turns) % 4];
        turnsByCost.putIfAbsent(1000 * visits[toX][toY] + offMiddle(toX, toY), turns);
      }
      int turns = turnsByCost.firstEntry().getValue();
      if (turns == 3)
        ask("turnLeft");
      for (int i = 0; i < turns % 3; i++) ask("turnRight");
      ask("moveForward");
      heading = (heading + turns) % 4;
      x += EAST[heading];
      y += NORTH[heading];
    }
  }
}
