package bench;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Draws speed-ups as bars on a log scale, one for each JDK beside each label. */
final class Chart {
  private static final int WIDTH = 900;
  private static final int LABEL_WIDTH = 420;
  private static final int TOP = 52;
  private static final int BAR_HEIGHT = 13;
  private static final int GAP = 9;
  private static final int PIXELS_A_DOUBLING = 80;
  private static final double LEAST = 0.5;
  private static final double GREATEST = 16;

  private final StringBuilder svg = new StringBuilder();

  private Chart() {}

  static String svg(Map<String, List<Result>> byLabel) {
    int bottom = TOP + byLabel.values().stream().mapToInt(it -> it.size() * BAR_HEIGHT + GAP).sum();
    Chart chart = new Chart();
    chart.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d'"
            + " font-family='sans-serif' font-size='12'>",
        WIDTH, bottom + GAP);
    chart.box(0, 0, WIDTH, bottom + GAP, "#fff");
    chart.text(
        12, 20, "start", "Times as fast as URLClassLoader, or as the peer named. Log scale.");
    for (double ratio = LEAST; ratio <= GREATEST; ratio *= 2) {
      chart.box(x(ratio), TOP - 4, 1, bottom - TOP, ratio == 1 ? "#777" : "#e4e4e4");
      chart.text(x(ratio), TOP - 10, "middle", Target.times(ratio));
    }
    int y = TOP;
    for (Map.Entry<String, List<Result>> line : byLabel.entrySet()) {
      chart.text(
          LABEL_WIDTH - 8, y + line.getValue().size() * BAR_HEIGHT / 2 + 4, "end", line.getKey());
      for (Result result : line.getValue()) {
        chart.bar(result, y);
        y += BAR_HEIGHT;
      }
      y += GAP;
    }
    return chart.svg + "</svg>\n";
  }

  private void bar(Result result, int y) {
    int start = x(Math.min(1, result.ratio()));
    int end = x(Math.max(1, result.ratio()));
    String colour = result.release() == 17 ? "#7fb2d9" : "#1f5f94";
    box(start, y, end - start, BAR_HEIGHT - 1, result.ratio() < 1 ? "#e08214" : colour);
    text(end + 5, y + 10, "start", Result.times(result.ratio()) + " on " + result.release());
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
