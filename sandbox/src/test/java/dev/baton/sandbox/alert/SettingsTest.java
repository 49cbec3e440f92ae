package dev.baton.sandbox.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.workflows.Refusal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SandboxExtension.class)
class SettingsTest extends DeliveryCase {
  @Test
  void aWrongSettingIsNamedButNotQuoted() {
    String mail = "a.email.host=h a.email.from=a@b.c ";
    Map.ofEntries(
            Map.entry("a.slack=secret", "channels.a.slack must be an http or https URL"),
            Map.entry("a.slack=https://h/secret|", "channels.a.slack must be an http or https URL"),
            Map.entry("a.webhook=https://u:secret@h/", "no user name or password"),
            Map.entry("a.slack=${HOOK}", "channels.a.slack refers to a variable that is not set"),
            Map.entry("a.pagerduty=secret", "channels.a.pagerduty must be the 32-character key"),
            Map.entry("a.slack=URL a.webhook=URL", "channels.a needs exactly one of"),
            Map.entry(
                "a.webhook=URL a.headers.X=secret\n", "channels.a.headers has a name or a value"),
            Map.entry("log.webhook=URL", "Rename it"),
            Map.entry(mail, "channels.a.email.to must list"),
            Map.entry(mail + "a.email.to=nobody", "channels.a.email.to must be a mail address"),
            Map.entry(mail + "a.email.to=a@b.c a.email.password=secret", "both user and password"),
            Map.entry(SLACK + " routes[0].to=slakc", "Did you mean \"slack\"?"),
            Map.entry(SLACK + " routes[0].tiers=page", "routes[0].to must list"),
            Map.entry(PAGER + " routes[0].to=pager routes[0].tiers=feed", "feed to PagerDuty"))
        .forEach(
            (settings, says) ->
                assertThatThrownBy(() -> routing(settings), settings)
                    .isInstanceOf(Refusal.class)
                    .hasNoCause()
                    .hasMessageContaining(says)
                    .hasMessageNotContaining("secret"));
  }

  @Test
  void aMistypedKeyStopsTheWorkerWithoutQuotingItsValue(Sandbox sandbox) {
    sandbox.set("baton.alerts.channels.ops.slak", "https://hooks.example/secret");
    sandbox.set("logging.level.root", "off");

    assertThat(Throwables.getStackTraceAsString(catchThrowable(sandbox::worker)))
        .contains("There is no setting baton.alerts.channels.ops.slak")
        .doesNotContain("/secret");
  }

  @Test
  void withNoChannelAlertsReachTheLogAndThereIsAWarning() {
    worker();
    outbox.raise(halt("a"));
    tick();

    assertThat(logged()).containsExactly(RUN + ": a " + Event.HALTED.words() + ". It broke.");
    assertThat(routing().gap()).get().asString().contains("No alert channel");
    assertThat(routing(SLACK, "routes[0].to=slack routes[0].pipelines=p").gap()).isPresent();
    assertThat(routing(SLACK).gap()).isEmpty();
  }
}
