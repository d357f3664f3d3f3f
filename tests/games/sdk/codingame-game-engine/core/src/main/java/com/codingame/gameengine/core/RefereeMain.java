package com.codingame.gameengine.core;

import com.codingame.game.Referee;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** Speaks the blocks. Like the real one, it reads ahead, and closes its input at the end. */
public final class RefereeMain {
  private static final Scanner IN = new Scanner(System.in);
  private static final PrintStream OUT = System.out;

  public static void main(String[] arguments) {
    Referee.play(read());
    IN.close();
  }

  public static List<String> read() {
    String header = IN.nextLine();
    if (!header.startsWith("[["))
      throw new IllegalStateException("no header");
    List<String> lines = new ArrayList<>();
    for (int left = Integer.parseInt(header.replaceAll("\\D", "")); left > 0; --left)
      lines.add(IN.nextLine());
    return lines;
  }

  public static void write(String name, Object... lines) {
    OUT.println("[[" + name + "] " + lines.length + "]");
    for (Object line : lines) OUT.println(line);
  }
}
