package dev.baton.sandbox.simulation;

import java.util.List;

/**
 * A partner's way to its bank. Its name is that of its pipeline too.
 *
 * @param maxPayouts in one file
 */
record Route(String name, String format, String delivery, boolean pgp, int maxPayouts) {
  static final List<Route> ALL =
      List.of(
          new Route("us", "nacha", "rename", false, 4),
          new Route("eu", "pain.001.001.09", "direct", false, 100),
          new Route("ca", "cpa005", "direct", false, 100),
          new Route("br", "cnab240", "rename", false, 100),
          new Route("au", "aba", "direct", false, 3),
          new Route("de", "pain.001.001.03", "rename", true, 100));

  static Route named(String name) {
    return ALL.stream()
        .filter(route -> route.name.equals(name))
        .findAny()
        .orElseThrow(() -> new IllegalArgumentException("No route is called " + name + "."));
  }

  /** Nine digits as this rail writes an account. */
  String account(long number) {
    if (format.startsWith("pain")) {
      String bban = "370400440" + number;
      int rest = (bban + "131400").chars().reduce(0, (sum, digit) -> (sum * 10 + digit - '0') % 97);
      return "DE%02d%s".formatted(98 - rest, bban);
    }
    return format.equals("cnab240") ? number + "-5" : String.valueOf(number);
  }
}
