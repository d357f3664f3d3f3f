// Player 1 wanders, always taking the way that it has tried least. Player 2 never launches.
//
// To do better: head for the ingots, each a $ in the frame's map, and then bring in player 2.
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

class Bot {
  static final Map<String, Integer> TRIES = new HashMap<>();

  static String play(Json start, Json frame) {
    Json player = frame.get("players").items().get(0);
    String place = player.whole("x") + " " + player.whole("y") + player.get("heading").text();
    String letter = player.get("legal")
                        .items()
                        .stream()
                        .map(Json::text)
                        .filter(way -> !way.equals("WAIT"))
                        .min(Comparator.comparingInt(way -> TRIES.getOrDefault(place + way, 0)))
                        .orElse("WAIT");
    TRIES.merge(place + letter, 1, Integer::sum);
    return "'player1': '" + letter + "', 'player2': 'WAIT'";
  }

  public static void main(String[] arguments) {
    Arena.runBot("cluclu", Bot::play);
  }
}
