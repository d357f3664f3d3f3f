import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Plays one match after another in one JVM. Games keep state in static fields,
 * so each match gets the classes of the engine and the game afresh.
 */
public final class WarmReferee {
  private static final String MAIN = "com.codingame.gameengine.core.RefereeMain";
  /** Libraries keep nothing of a match, so they are loaded and compiled once. */
  private static final Pattern LIBRARY =
      Pattern.compile("(com/google|org/apache|org/aopalliance|javax|jakarta|kotlin)/.*");

  /** The one argument is the jar of the engine and the game, which is on the class path too. */
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    Map<String, byte[]> classes = readClasses(arguments[0]);
    PrintStream output =
        new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16),
            false, "UTF-8");
    LineInput input = new LineInput(System.in, output);
    while (input.awaitMatch()) {
      // The engine takes these two, and leaves the game streams that lead nowhere.
      System.setIn(input);
      System.setOut(output);
      ClassLoader loader = new FreshLoader(classes);
      Thread.currentThread().setContextClassLoader(loader);
      try {
        loader.loadClass(MAIN)
            .getMethod("main", String[].class)
            .invoke(null, (Object) new String[0]);
      } finally {
        output.flush();
      }
    }
  }

  private static Map<String, byte[]> readClasses(String path) throws IOException {
    Map<String, byte[]> classes = new HashMap<>();
    try (ZipFile jar = new ZipFile(path)) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (!name.endsWith(".class") || LIBRARY.matcher(name).matches())
          continue;
        classes.put(name.replaceFirst("\\.class$", "").replace('/', '.'),
            jar.getInputStream(entry).readAllBytes());
      }
    }
    return classes;
  }

  /** Defines its own copy of each class that it is given, and takes the rest from its parent. */
  private static final class FreshLoader extends ClassLoader {
    private final Map<String, byte[]> classes;

    FreshLoader(Map<String, byte[]> classes) {
      this.classes = classes;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      byte[] code = classes.get(name);
      if (code == null)
        return super.loadClass(name, resolve);
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, code, 0, code.length);
    }
  }

  /**
   * Hands out one line at a time, so that no match reads ahead into the next. It cannot be closed.
   */
  private static final class LineInput extends InputStream {
    private final BufferedReader lines;
    private final PrintStream output;
    private ByteBuffer line = ByteBuffer.allocate(0);

    LineInput(InputStream source, PrintStream output) {
      this.lines = new BufferedReader(new InputStreamReader(source, StandardCharsets.UTF_8));
      this.output = output;
    }

    /** Skips what the last match left unread. False at the end of the input. */
    boolean awaitMatch() throws IOException {
      for (String next; (next = nextLine()) != null;) {
        if (next.startsWith("[[INIT]"))
          return true;
      }
      return false;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (!line.hasRemaining() && nextLine() == null)
        return -1;
      int count = Math.min(length, line.remaining());
      line.get(into, offset, count);
      return count;
    }

    private String nextLine() throws IOException {
      output.flush();
      String next = lines.readLine();
      if (next != null)
        line = StandardCharsets.UTF_8.encode(next + "\n");
      return next;
    }
  }
}
