package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.baton.sandbox.Result;
import io.temporal.api.common.v1.Payload;
import io.temporal.client.WorkflowOptions;
import io.temporal.common.converter.RawValue;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What people type into the Temporal UI. */
class BadInputTest extends ConductorCase {
  @BeforeEach
  void define() {
    pipeline("report: { CALL(report) }");
  }

  @Test
  void badInputFailsAtOnceAndSaysWhatToType() {
    String example = "{\"pipeline\": \"nightly\"";
    assertThat(start()).refused("no input", example);
    assertThat(typed("\"p\"")).refused("not a JSON object", example);
    assertThat(typed("[]")).refused("not a JSON object", example);
    assertThat(typed("{}")).refused("\"pipeline\" must be", example);
    assertThat(typed("{pipeline: p")).refused("not JSON", example);
    assertThat(start(new byte[] {1, 2})).refused("not JSON", example);
    assertThat(start(Map.of("pipeline", "p"), DAY)).refused("more than one input");
    assertThat(typed("{\"pipeline\": \"p\", \"date\": \"x\"}")).refused("\"date\" is not one of");
    assertThat(typed("{\"pipeline\": \"p\", \"at\": true}")).refused("\"at\" must be");
    assertThat(typed("{\"pipeline\": \"p\", \"at\": \"\"}")).refused("\"at\" must be");
    assertThat(typed("{\"pipeline\": \"p\", \"at\": \"a\\u0000b\"}")).refused();
    assertThat(typed("{\"pipeline\": \"p\", \"at\": \"last night\"}")).refused("last night");
    assertThat(typed("{\"pipeline\": \"p\", \"at\": \"2027-01-05\"}")).refused("2027-01-04T01:00");
    assertThat(typed("{\"pipeline\": \"p\", \"redo\": true}")).refused("\"redo\" must be a list");
    assertThat(typed("{\"pipeline\": \"p\", \"redo\": [\"reprot\"]}"))
        .refused("Did you mean \"report\"?");
    assertThat(typed("{\"pipeline\": \"p\", \"redo\": [\"p\"], \"only\": [\"p\"]}"))
        .refused("not both");
    assertThat(typed("{\"pipeline\": \"q\"}")).refused("\"q\"");
    assertThat(typed("{\"pipeline\": \"" + "p".repeat(5000) + "\"}")).refused("longer than 200");

    assertThat(called()).isEmpty();
    assertThat(sandbox.ledger().runs().latest("p")).isEmpty();
  }

  @Test
  void harmlessVariationsAreUnderstood() {
    assertThat(typed("{\"pipeline\": \" p \", \"at\": 1799024400, \"redo\": null, \"only\": []}"))
        .succeeded()
        .says(RUN.toString());
    assertThat(typed("{\"pipeline\": \"p\", \"at\": null, \"redo\": \"report\"}"))
        .succeeded()
        .says("1 job done now");
  }

  @Test
  void aBrokenPipelineIsRefusedWithItsFaultsAndDoesNotStopTheOthers() {
    pipeline("broken", "", "a: { needs: [b], CALL(a) }");

    assertThat(sandbox.run("broken", null)).refused("broken.yaml:3");
    assertThat(sandbox.run("p", DAY)).succeeded();
  }

  @Test
  void aPipelineCannotReadTheWorkersOwnConnections() {
    pipeline("a: { http: { url: '${service.url}/a?x=${BATON_LEDGER_URL}' } }");

    assertThat(sandbox.run("p", DAY)).halted("a").says("the worker's own");
    assertThat(called()).isEmpty();
  }

  private Result typed(String text) {
    return start(
        new RawValue(
            Payload.newBuilder()
                .putMetadata("encoding", ByteString.copyFromUtf8("json/plain"))
                .setData(ByteString.copyFromUtf8(text))
                .build()));
  }

  private Result start(Object... inputs) {
    return sandbox.await(sandbox.starter().start(WorkflowOptions.newBuilder(), inputs));
  }
}
