package dev.baton.sandbox.bigquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.api.services.bigquery.model.Table;
import com.google.api.services.bigquery.model.TableFieldSchema;
import com.google.zetasql.Analyzer;
import com.google.zetasql.AnalyzerOptions;
import com.google.zetasql.LanguageOptions;
import com.google.zetasql.PreparedExpression;
import com.google.zetasql.SimpleCatalog;
import com.google.zetasql.SimpleColumn;
import com.google.zetasql.SimpleTable;
import com.google.zetasql.SqlException;
import com.google.zetasql.StructType.StructField;
import com.google.zetasql.Type;
import com.google.zetasql.TypeFactory;
import com.google.zetasql.Value;
import com.google.zetasql.ZetaSQLBuiltinFunctionOptions;
import com.google.zetasql.ZetaSQLOptions.ProductMode;
import com.google.zetasql.ZetaSQLType.TypeKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;

/**
 * Google's own implementation of GoogleSQL, over the tables that a stand-in holds. It is a native
 * library: where that cannot load, the test is skipped, unless {@code CI} is {@code true}.
 */
public final class ZetaSql {
  private static final Map<String, String> KINDS =
      Map.of("INTEGER", "INT64", "FLOAT", "DOUBLE", "BOOLEAN", "BOOL");

  private final AnalyzerOptions options = new AnalyzerOptions();
  private final SimpleCatalog catalog = new SimpleCatalog("bigquery");

  private ZetaSql(BigQueryStandIn bigQuery) {
    LanguageOptions language = new LanguageOptions().enableMaximumLanguageFeatures();
    language.setProductMode(ProductMode.PRODUCT_EXTERNAL);
    language.setSupportsAllStatementKinds();
    language.enableReservableKeyword("QUALIFY");
    options.setLanguageOptions(language);
    options.setDefaultTimezone("UTC");
    options.addQueryParameter("as_of", TypeFactory.createSimpleType(TypeKind.TYPE_TIMESTAMP));
    options.addQueryParameter("business_date", TypeFactory.createSimpleType(TypeKind.TYPE_DATE));
    options.addQueryParameter("since", TypeFactory.createSimpleType(TypeKind.TYPE_TIMESTAMP));
    options.addQueryParameter("partner", TypeFactory.createSimpleType(TypeKind.TYPE_STRING));
    options.addQueryParameter("currency", TypeFactory.createSimpleType(TypeKind.TYPE_STRING));
    catalog.addZetaSQLFunctionsAndTypes(new ZetaSQLBuiltinFunctionOptions(language));
    bigQuery.tables().values().forEach(this::add);
  }

  public static ZetaSql over(BigQueryStandIn bigQuery) {
    try {
      Analyzer.extractTableNamesFromStatement("SELECT 1");
    } catch (LinkageError | ServiceConfigurationError e) {
      if ("true".equals(System.getenv("CI"))) {
        throw new AssertionError("ZetaSQL's native library must load in CI.", e);
      }
      abort("ZetaSQL's native library does not load on this machine: " + e);
    }
    return new ZetaSql(bigQuery);
  }

  /** Analyzes every statement that the stand-in has received, and returns them. */
  public static List<String> assertAllGoogleSql(BigQueryStandIn bigQuery) {
    ZetaSql zetaSql = over(bigQuery);
    List<String> statements =
        bigQuery.jobs().stream().filter(job -> !job.isLoad()).map(ReceivedJob::sql).toList();
    assertThat(statements)
        .isNotEmpty()
        .allSatisfy(sql -> assertThat(zetaSql.fault(sql)).as(sql).isEmpty());
    return statements;
  }

  /** What the analyzer finds wrong with a statement. */
  public Optional<String> fault(String sql) {
    try {
      Analyzer.analyzeStatement(sql, options, catalog);
      return Optional.empty();
    } catch (SqlException e) {
      return Optional.of(e.getMessage());
    }
  }

  /** Runs an expression that names no table, in the reference implementation. */
  Value evaluate(String expression) {
    try (var prepared = new PreparedExpression(expression)) {
      prepared.prepare(options);
      return prepared.execute();
    }
  }

  /** BigQuery takes a path in one pair of backticks or in several, with or without the project. */
  private void add(Table table) {
    String dataset = table.getTableReference().getDatasetId();
    String name = table.getTableReference().getTableId();
    List<SimpleColumn> columns =
        table.getSchema().getFields().stream()
            .map(column -> new SimpleColumn(name, column.getName(), type(column)))
            .toList();
    for (SimpleCatalog parent : List.of(catalog, child(catalog, BigQueryStandIn.PROJECT))) {
      child(parent, dataset).addSimpleTable(new SimpleTable(name, columns));
    }
    for (String prefix : List.of("", BigQueryStandIn.PROJECT + ".")) {
      catalog.addSimpleTable(new SimpleTable(prefix + dataset + "." + name, columns));
    }
  }

  private static SimpleCatalog child(SimpleCatalog parent, String name) {
    SimpleCatalog child = parent.getCatalog(name);
    return child != null ? child : parent.addNewSimpleCatalog(name);
  }

  private static Type type(TableFieldSchema column) {
    Type type =
        column.getFields() == null
            ? TypeFactory.createSimpleType(
                TypeKind.valueOf("TYPE_" + KINDS.getOrDefault(column.getType(), column.getType())))
            : TypeFactory.createStructType(
                column.getFields().stream()
                    .map(field -> new StructField(field.getName(), type(field)))
                    .toList());
    return Columns.isRepeated(column) ? TypeFactory.createArrayType(type) : type;
  }
}
