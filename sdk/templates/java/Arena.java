// Speaks the arena's json protocol.
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

class Arena {
  /**
   * Plays one match. `play` takes the game's start and a frame, and gives the members of the move,
   * in which ' stands for ". The game's .proto file names the fields.
   */
  static void runBot(String game, BiFunction<Json, Json, String> play) {
    Scanner input = new Scanner(System.in);
    Json start = Json.parse(input.nextLine()).get(game);
    System.out.println("{\"ready\": true}");
    while (input.hasNextLine()) {
      String move = play.apply(start, Json.parse(input.nextLine()).get(game));
      System.out.println(("{'" + game + "': {" + move + "}}").replace('\'', '"'));
    }
  }
}

/** JSON as the arena writes it. A list's members are named by their index. */
record Json(String text, Map<String, Json> members) {
  private static final Pattern TOKEN =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[{}\\[\\]]|[-+.\\w]+");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(....)|(.))");

  Json get(String name) {
    return members.get(name);
  }
  List<Json> items() {
    return List.copyOf(members.values());
  }
  double number(String name) {
    return Double.parseDouble(get(name).text);
  }
  int whole(String name) {
    return (int) number(name);
  }

  static Json parse(String line) {
    Iterator<String> tokens = TOKEN.matcher(line).results().map(MatchResult::group).iterator();
    return read(tokens.next(), tokens);
  }

  private static Json read(String first, Iterator<String> rest) {
    Map<String, Json> members = new LinkedHashMap<>();
    if (first.equals("{")) {
      for (String name; !(name = rest.next()).equals("}");)
        members.put(unquote(name), read(rest.next(), rest));
    } else if (first.equals("[")) {
      for (String next; !(next = rest.next()).equals("]");)
        members.put(String.valueOf(members.size()), read(next, rest));
    }
    return new Json(unquote(first), members);
  }

  private static String unquote(String token) {
    if (!token.startsWith("\""))
      return token;
    return ESCAPE.matcher(token.substring(1, token.length() - 1)).replaceAll(escape -> {
      String code = escape.group(1);
      return "\\"
          + (code == null ? escape.group(2) : Character.toString(Integer.parseInt(code, 16)));
    });
  }
}
