import java.util.Scanner;

class Player {
  public static void main(String[] arguments) {
    for (Scanner in = new Scanner(System.in); in.hasNextLine(); in.nextLine())
      System.out.println(1);
  }
}
