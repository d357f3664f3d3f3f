package com.codingame.game;

import static com.codingame.gameengine.core.RefereeMain.read;
import static com.codingame.gameengine.core.RefereeMain.write;

import com.google.gson.Gson;
import java.util.List;
import java.util.Map;

/** Three lots of ten times the league. A seat scores whatever it bids. */
public final class Referee {
  /** It is wrong in a second match, unless the class is loaded afresh. */
  private static final int[] SCORES = new int[2];

  public static void play(List<String> init) {
    int value = 10 * Integer.getInteger("league.level");
    for (int lot = 0; lot < 3; ++lot) {
      for (int seat = 0; seat < 2; ++seat) {
        read();
        if (seat == 0)
          show(lot);
        write("NEXT_PLAYER_INPUT", value);
        write("NEXT_PLAYER_INFO", seat, 1, 60_000);
        List<String> answer = read();
        if (answer.contains("boom"))
          throw new IllegalStateException("boom");
        boolean isBid = !answer.isEmpty() && answer.get(0).matches("\\d{1,3}");
        SCORES[seat] = isBid ? SCORES[seat] + Integer.parseInt(answer.get(0)) : -1;
      }
    }
    show(3);
    write("METADATA",
        new Gson().toJson(Map.of("jvm", ProcessHandle.current().pid(), "init", init.get(1))));
    write("SCORES", "0 " + SCORES[0], "1 " + SCORES[1]);
  }

  private static void show(int lot) {
    write("VIEW", "KEY_FRAME " + lot, "{\"lot\":" + lot + "}");
    write("SUMMARY", "lot " + (lot + 1) + ": $0 has " + SCORES[0]);
  }
}
