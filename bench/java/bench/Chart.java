package bench;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** Draws each speed-up that has a target, and each whole program, as a bar on a log scale. */
final class Chart {
  private static final int WIDTH = 990;
  private static final int LABEL_WIDTH = 570;
  private static final int TOP = 56;
  private static final int ROW_HEIGHT = 20;
  private static final int PIXELS_A_DOUBLING = 46;
  private static final double LEAST = 0.5;
  private static final double GREATEST = 128;

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  static String svg(List<Result> results) {
    List<Result> shown =
        results.stream()
            .filter(it -> target(it).isPresent() || it.row().ours().work() == Work.RUN)
            .toList();
    int bottom = TOP + shown.size() * ROW_HEIGHT;
    Chart chart = new Chart();
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'"
            + " font-family='sans-serif' font-size='12'>",
        WIDTH, bottom + 12);
    chart.box(0, 0, WIDTH, bottom + 12, "#fff");
    chart.text(
        12,
        20,
        "start",
        "The peer's time divided by ours, on a log scale."
            + " A black tick is the target; an orange bar misses a target or loses.");
    for (double ratio = LEAST; ratio <= GREATEST; ratio *= 2) {
      chart.box(x(ratio), TOP - 4, 1, bottom - TOP + 4, ratio == 1 ? "#777" : "#ddd");
      chart.text(x(ratio), TOP - 10, "middle", Target.times(ratio));
    }
    for (int i = 0; i < shown.size(); i++) {
      chart.bar(shown.get(i), TOP + i * ROW_HEIGHT);
    }
    return chart.svg + "</svg>\n";
  }

  private void bar(Result result, int y) {
    Row row = result.row();
    String label =
        "%s; %s, JDK %d, vs %s"
            .formatted(
                Report.work(row), row.ours().input().label, result.release(), row.peerLabel());
    text(LABEL_WIDTH - 8, y + 13, "end", label);
    int start = x(Math.min(1, result.ratio()));
    int end = x(Math.max(1, result.ratio()));
    boolean good = result.meetsTargets() && result.ratio() >= 1;
    box(start, y + 3, end - start, ROW_HEIGHT - 7, good ? "#2b7bba" : "#e08214");
    target(result).ifPresent(ratio -> box(x(ratio) - 1, y + 1, 2, ROW_HEIGHT - 3, "#000"));
    text(Math.max(end, x(target(result).orElse(1))) + 6, y + 13, "start", Report.ratio(result));
  }

  private static OptionalDouble target(Result result) {
    return result.row().targets().stream().flatMapToDouble(it -> it.ratio().stream()).findFirst();
  }

  private static int x(double ratio) {
    double doublings = Math.log(Math.min(GREATEST, Math.max(LEAST, ratio)) / LEAST) / Math.log(2);
    return LABEL_WIDTH + (int) Math.round(doublings * PIXELS_A_DOUBLING);
  }

  private void box(int x, int y, int width, int height, String colour) {
    add("<rect x='%d' y='%d' width='%d' height='%d' fill='%s'/>", x, y, width, height, colour);
  }

  private void text(int x, int y, String anchor, String text) {
    add("<text x='%d' y='%d' text-anchor='%s'>%s</text>", x, y, anchor, text);
  }

  private void add(String format, Object... values) {
    svg.append(String.format(Locale.ROOT, format, values)).append('\n');
  }
}
