package dev.baton.sandbox.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTableTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "1|-20|0, INT64",
    "9007199254740993, INT64",
    "1|12.50|-0.5, NUMERIC",
    "TRUE|false, BOOL",
    "2027-01-04, DATE",
    "2027-01-04T01:00:00.5+09:00|2027-01-04 01:00:00 UTC|2027-01-04 01:00:00+09, TIMESTAMP",
    "2027-01-04T01:00:00+0900|2027-01-04 01:00:00 -05:00, TIMESTAMP",
    "1|007, STRING",
    "1| 2, STRING",
    "+81312345678, STRING",
    "-0, STRING",
    "1e5, STRING",
    "12345678901234567890, STRING",
    "0.1234567891, STRING",
    "2027-02-30, STRING",
    "2027-01-04 01:00:00, STRING",
    "2027-01-04T01:00:00.123456789Z, STRING",
  })
  void aTypeIsInferredOnlyIfItChangesNoValue(String values, CsvType type) throws IOException {
    assertThat(read("a\n" + values.replace('|', '\n')).columns().get(0).type()).isEqualTo(type);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name\n1,x\n1,\n",
        "\uFEFFid,name\r\n1,x\r\n1,",
        "\n id , name \n\n1,x\n,\n  \n1,\n\n",
        "id, name\n1, \"x\"\n1, \n",
        "id;name\r1;x\r1;\r",
        "id\tname\n1\tx\n1\t\n",
        "\"id\",\"name\"\n\"1\",\"x\"\n\"1\",\n",
        "id,name,,\n1,x,,\n1,,,\n"
      })
  void theWayAFileWasSavedMakesNoDifference(String text) throws IOException {
    CsvTable table = read(text);

    assertThat(table.describe()).isEqualTo("t: 2 rows of id:INT64, name:STRING");
    assertThat(table.rows()).containsExactly(List.of(1L, "x"), Arrays.asList(1L, null));
  }

  @Test
  void aDeclaredTypeWins() throws IOException {
    CsvTable table =
        read(
            """
            a:string(max),b:INT64,c:FLOAT64,d:ARRAY<DATE>,e:TIMESTAMP,f:JSON,g:NUMERIC,h
            12, 007 ,1e-3,"[""2027-01-04""]",2027-01-04T01:00+09:00,[1],5,""
            """);

    assertThat(table.rows().get(0))
        .containsExactly(
            "12",
            7L,
            0.001,
            List.of(LocalDate.of(2027, 1, 4)),
            Instant.parse("2027-01-03T16:00:00Z"),
            "[1]",
            new BigDecimal("5"),
            "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          a,b:INT64||"x|y",1|x,secret  ~ t.csv:5: b is INT64, so it must be a whole number
          a:TIMESTAMP|2027-01-04 01:00 ~ t.csv:2: a is TIMESTAMP, so it must be a time with its
          a:ARRAY<INT64>|secret        ~ t.csv:2: a is ARRAY<INT64>, so it must be a JSON list
          a,b|1,2|secret               ~ t.csv:3: the number of values is 1 here and 2 in the header
          Title|a,b|1,2                ~ t.csv:2: the number of values is 2 here and 1 in the header
          a,b|1,2|3,"secret|4,5        ~ t.csv:3: a quoted value is not closed
          a:MONEY|1                    ~ t.csv:1: the column a has the type "MONEY". Use one of
          a,A|1,2                      ~ t.csv:1: two columns are named A
          a,,c|1,2,3                   ~ t.csv:1: a column has no name
          |                            ~ t.csv is empty
          """)
  void anErrorNamesTheFileAndLineButNoValue(String text, String message) {
    assertThatThrownBy(() -> read(text.replace('|', '\n')))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("secret");
  }

  @Test
  void aFileInNoDatabaseOrInAnotherEncodingIsRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "a\né", StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> CsvDatabases.read(folder)).hasMessageContaining("DATABASE/t.csv");
    assertThatThrownBy(() -> CsvTable.read("t", file)).hasMessageContaining("is not UTF-8");
  }

  @Test
  void writtenTextIsNoFormulaAndNumbersStayNumbers() throws IOException {
    Path file = folder.resolve("out.csv");
    List<Object> row = Arrays.asList("=1+1", "@x", -1L, new BigDecimal("1E+2"), null, List.of(1L));

    CsvOutput.write(file, List.of("a", "b", "c", "d", "e", "f"), List.of(row));

    assertThat(file).hasContent("a,b,c,d,e,f\n'=1+1,'@x,-1,100,,[1]");
  }

  private CsvTable read(String text) throws IOException {
    return CsvTable.read("t", Files.writeString(folder.resolve("t.csv"), text));
  }
}
