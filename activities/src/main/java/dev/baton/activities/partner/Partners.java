package dev.baton.activities.partner;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.setting.Section;
import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Names;
import dev.baton.workflows.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The partners in the worker's settings. */
public final class Partners {
  public static final String PREFIX = "baton.partners";

  private final Map<String, Partner> byName = new TreeMap<>();

  /**
   * Checks each partner's settings, and tries their keys and calendars.
   *
   * @param settings by partner, then by the rest of the key, such as {@code sftp.host}
   * @param earlierFaults those found while gathering the settings
   * @throws Refusal naming every fault
   */
  public Partners(
      Map<String, Map<String, String>> settings,
      Function<String, BusinessCalendar> calendars,
      List<String> earlierFaults) {
    List<String> faults = new ArrayList<>(earlierFaults);
    new TreeMap<>(settings)
        .forEach(
            (name, given) -> {
              String prefix = PREFIX + "." + name;
              if (!Form.NAME.fits(name)) {
                faults.add(prefix + " must have " + Form.NAME.expected() + ".");
              }
              byName.put(name, Partner.read(name, new Section(prefix, given, faults), calendars));
            });
    if (!faults.isEmpty()) {
      throw new Refusal(
          "The partners' settings need mending:\n"
              + String.join("\n", faults.stream().distinct().toList()));
    }
  }

  /** Halts the job if there is none. The name must be exact, since the ledger goes by it. */
  public Partner get(String name) {
    Partner partner = byName.get(name);
    if (partner == null) {
      throw JobFailure.halt(
          "The worker has no partner %s. %s"
              .formatted(
                  Names.quote(name),
                  Names.suggest(name, byName.keySet(), "Describe it under " + PREFIX + ".")));
    }
    return partner;
  }

  /** In order of name. */
  public List<Partner> all() {
    return List.copyOf(byName.values());
  }
}
