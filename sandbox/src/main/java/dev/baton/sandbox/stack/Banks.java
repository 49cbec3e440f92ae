package dev.baton.sandbox.stack;

import dev.baton.activities.partner.Partners;
import dev.baton.bankfiles.BankFiles;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.PipelineFolder;
import dev.baton.definitions.spec.CompileSpec;
import dev.baton.definitions.spec.FileSpec;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.JobSpec;
import dev.baton.definitions.spec.ReceiveSpec;
import dev.baton.definitions.spec.SendSpec;
import dev.baton.sandbox.StandIns;
import dev.baton.sandbox.bank.Bank;
import dev.baton.sandbox.demo.Market;
import dev.baton.workflows.Refusal;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A simulated bank for each partner that a pipeline or {@code --bank} names. */
final class Banks {
  /** The format of a partner that only exchanges reports. */
  private static final String REPORTS = "csv";

  /** Nothing under {@code sftp} is listed, so no setting can lead a job to another server. */
  private static final String SETTABLE =
      "originator.* fileName currency zone calendar leadDays payFrom firstFileNumber"
          + " firstTraceNumber minimum limit spikeFactor silence.* shadow";

  private static final Pattern SETTING =
      Pattern.compile(
          "baton\\.partners\\.([\\w-]+)\\.(%s)"
              .formatted(SETTABLE.replace(".*", "\\.[A-Za-z]+").replace(' ', '|')));

  private final Map<String, String> formats = new TreeMap<>();
  private final Map<String, Map<String, String>> settings = new HashMap<>();

  /**
   * @param given formats by partner, from {@code --bank}
   * @param set all of {@code --set}
   * @throws Refusal if a partner that pays has no format, or an option is wrong
   */
  Banks(List<Pipeline> pipelines, Map<String, String> given, Map<String, String> set) {
    given.forEach(this::give);
    pipelines.stream().flatMap(it -> it.jobs().stream()).forEach(job -> need(job.spec()));
    set.forEach(this::set);
  }

  /** Opens them, and checks their settings as the worker will. */
  void open(StandIns standIns, PipelineFolder folder, PrintWriter out) {
    Map<String, Map<String, String>> all = new HashMap<>();
    formats.forEach(
        (partner, format) -> {
          Bank bank =
              format.equals(REPORTS)
                  ? standIns.reportPartner(partner)
                  : standIns.bank(partner, format);
          settings.getOrDefault(partner, Map.of()).forEach(bank::set);
          all.put(partner, bank.settings());
        });
    var unused = new Partners(all, folder::calendar, List.of());
    formats.forEach((partner, format) -> out.printf("%s is simulated (%s).%n", partner, format));
  }

  private void give(String partner, String format) {
    if (!Form.NAME.fits(partner)) {
      throw new Refusal(
          "--bank %s: the name must have %s.".formatted(partner, Form.NAME.expected()));
    }
    if (!format.equals(REPORTS) && !BankFiles.formats().contains(format)) {
      throw new Refusal("--bank %s=%s: %s".formatted(partner, format, choices()));
    }
    formats.put(partner, format);
  }

  private void need(JobSpec spec) {
    if (spec instanceof CompileSpec compile) {
      need(compile.partner(), true);
    } else if (spec instanceof FileSpec file) {
      need(file.partner(), file.format() == null);
    } else if (spec instanceof ReceiveSpec receive) {
      need(receive.partner(), receive.format() == null);
    } else if (spec instanceof SendSpec send) {
      need(send.partner(), false);
    }
  }

  private void need(String partner, boolean pays) {
    for (Market market : Market.values()) {
      if (market.partner().equals(partner)) {
        formats.putIfAbsent(partner, market.format());
      }
    }
    if (formats.computeIfAbsent(partner, it -> REPORTS).equals(REPORTS) && pays) {
      throw new Refusal(
          "A pipeline pays through %1$s. Give it a simulated bank with --bank %1$s=FORMAT: %2$s"
              .formatted(partner, choices()));
    }
  }

  private void set(String name, String value) {
    if (!name.toLowerCase(Locale.ROOT).matches("baton[._]partners\\P{Alnum}.*")) {
      return;
    }
    Matcher setting = SETTING.matcher(name);
    if (!setting.matches()) {
      throw new Refusal(
          "--set %s: the sandbox connects only to its own banks. After baton.partners.NAME. it takes: %s."
              .formatted(name, SETTABLE.replace(" ", ", ")));
    }
    if (!formats.containsKey(setting.group(1))) {
      throw new Refusal(
          "--set %s: neither a pipeline nor --bank names the partner %s."
              .formatted(name, setting.group(1)));
    }
    settings.computeIfAbsent(setting.group(1), it -> new HashMap<>()).put(setting.group(2), value);
  }

  private static String choices() {
    return "the formats are " + String.join(", ", BankFiles.formats()) + ".";
  }
}
