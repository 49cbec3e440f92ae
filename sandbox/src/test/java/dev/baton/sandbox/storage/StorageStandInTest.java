package dev.baton.sandbox.storage;

import static dev.baton.sandbox.storage.StorageStandIn.BUCKET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.storage.BlobInfo;
import com.google.cloud.storage.Storage.BlobListOption;
import com.google.cloud.storage.Storage.BlobWriteOption;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StorageStandInTest {
  @TempDir Path folder;

  @Test
  void objectAppearsWholeWhenItsUploadEnds() throws IOException {
    var bytes = new byte[700_000];
    new Random(1).nextBytes(bytes);
    String name = "a b/c+d:e";
    try (var storage = new StorageStandIn(folder)) {
      var client = storage.client();
      var upload = client.writer(BlobInfo.newBuilder(BUCKET, name).build());
      upload.setChunkSize(256 * 1024);
      upload.write(ByteBuffer.wrap(bytes));
      assertThat(storage.objects()).isEmpty();

      upload.close();

      assertThat(folder.resolve(BUCKET).resolve(name)).hasBinaryContent(bytes);
      assertThat(client.readAllBytes(BUCKET, name)).isEqualTo(bytes);
      assertThat(client.list(BUCKET, BlobListOption.prefix("a b/")).iterateAll()).hasSize(1);
      assertThat(client.list(BUCKET, BlobListOption.prefix("b")).iterateAll()).isEmpty();
      assertThat(client.delete(BUCKET, name)).isTrue();
      assertThat(client.get(BUCKET, name)).isNull();
    }
  }

  @Test
  void refusesAnUnknownBucketAndASecondCreation() throws IOException {
    try (var storage = new StorageStandIn(folder)) {
      var client = storage.client();
      var object = BlobInfo.newBuilder(BUCKET, "once").build();
      client.writer(object, BlobWriteOption.doesNotExist()).close();

      assertThatThrownBy(() -> client.writer(object, BlobWriteOption.doesNotExist()).close())
          .hasMessageContaining("pre-conditions");
      assertThatThrownBy(() -> client.writer(BlobInfo.newBuilder("other", "x").build()).close())
          .hasMessageContaining("bucket does not exist");
    }
  }
}
