package dev.baton.sandbox.custom;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.baton.activities.custom.CustomJob;
import dev.baton.ledger.Attempts;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.workflows.RunId;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** A pipeline {@code p} whose job {@code work} runs the bean {@code mine}. */
@ExtendWith(SandboxExtension.class)
abstract class CustomCase {
  static final String SUNDAY = "2027-01-03";
  static final String DAY = "2027-01-04";
  static final RunId RUN = RunId.parse("p/2027-01-04T01:00");

  /** What the beans did, in order. */
  final List<Object> seen = new CopyOnWriteArrayList<>();

  Sandbox sandbox;
  volatile CustomJob mine;

  @BeforeEach
  void open(Sandbox opened) {
    sandbox = opened.bean("mine", (spec, context) -> mine.run(spec, context));
    define("");
  }

  /** The job's keys, each before a comma. */
  void define(String keys) {
    pipeline("work: { " + keys + " custom: { bean: mine } }");
  }

  void pipeline(String... jobs) {
    sandbox.file(
        "p.yaml",
        "name: p\nzone: UTC\nschedule: '0 1 * * *'\njobs:\n  " + String.join("\n  ", jobs));
  }

  Result run(CustomJob job) {
    mine = job;
    return sandbox.run("p", DAY);
  }

  List<Attempts.Outcome> outcomes() {
    return sandbox.ledger().attempts().of(RUN).stream().map(Attempts.Entry::outcome).toList();
  }

  /** Returns once the attempt is told to stop, as code that swallows the interrupt does. */
  static void outstay() {
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException swallowed) {
      // The point of it.
    }
  }

  static void await(CountDownLatch latch) {
    if (!Uninterruptibles.awaitUninterruptibly(latch, 1, TimeUnit.MINUTES)) {
      throw new AssertionError("Nobody came.");
    }
  }
}
