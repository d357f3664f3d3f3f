// A Frogger bot that uses 30 ms of the processor in each frame, and stays put.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;

class Thinker {
  public static void main(String[] arguments) throws IOException {
    var clock = ManagementFactory.getThreadMXBean();
    var input = new BufferedReader(new InputStreamReader(System.in));
    input.readLine();
    System.out.println("{\"ready\": true}");
    while (input.readLine() != null) {
      long end = clock.getCurrentThreadCpuTime() + 30_000_000;
      while (clock.getCurrentThreadCpuTime() < end) {
      }
      System.out.println("{\"frogger\": {\"hop\": \"STAY\"}}");
    }
  }
}
