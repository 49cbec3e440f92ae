package dev.baton.activities.bigquery;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code baton.bigquery}.
 *
 * @param location where both datasets are, such as {@code US} or {@code asia-northeast1}
 * @param runDataset holds the tables of each run
 * @param publishedDataset holds the stable names
 * @param maxBytesBilled the cap for a query whose job sets none
 */
public record WarehouseSettings(
    String project,
    String location,
    String runDataset,
    String publishedDataset,
    Long maxBytesBilled) {
  private static final long ONE_TEBIBYTE = 1L << 40;

  public WarehouseSettings(
      @Nullable String project,
      @Nullable String location,
      @Nullable String runDataset,
      @Nullable String publishedDataset,
      @Nullable Long maxBytesBilled) {
    this.project = checked("project", project, "[a-z0-9.:-]+", "the id of a Google Cloud project");
    this.location =
        checked("location", location, "[\\w-]+", "the location of the datasets, such as US");
    this.runDataset = dataset("run-dataset", runDataset, "baton_runs");
    this.publishedDataset = dataset("published-dataset", publishedDataset, "baton");
    this.maxBytesBilled = Objects.requireNonNullElse(maxBytesBilled, ONE_TEBIBYTE);
    // BigQuery reads a cap of 0 as no cap.
    if (this.maxBytesBilled < 1) {
      throw new IllegalArgumentException(
          "Set baton.bigquery.max-bytes-billed to a number of bytes above 0.");
    }
  }

  /** The default datasets and cap. */
  public static WarehouseSettings of(String project, String location) {
    return new WarehouseSettings(project, location, null, null, null);
  }

  private static String dataset(String key, @Nullable String name, String byDefault) {
    return checked(
        key,
        Objects.requireNonNullElse(name, byDefault),
        "\\w+",
        "a dataset's name: letters, digits and _, without the project");
  }

  private static String checked(String key, @Nullable String value, String form, String meaning) {
    if (value == null || !value.matches(form)) {
      throw new IllegalArgumentException("Set baton.bigquery." + key + " to " + meaning + ".");
    }
    return value;
  }
}
